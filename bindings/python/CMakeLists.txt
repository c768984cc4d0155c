# What the wheel carries in normpack/lib: the codecs, and the libraries as one file. That has a
# name of its own and binds to itself, so another normpack in the process cannot stand in for it.
cmake_minimum_required(VERSION 3.18...3.31)
project(normpack_python LANGUAGES C)

# With a static inih the wheel needs none installed, but not every system's fits a shared library.
find_library(STATIC_INIH libinih.a)
if(STATIC_INIH)
  include(CheckCSourceCompiles)
  include(CMakePushCheckState)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_FLAGS -fPIC)
  set(CMAKE_REQUIRED_LINK_OPTIONS -shared)
  set(CMAKE_REQUIRED_LIBRARIES "${STATIC_INIH}")
  check_c_source_compiles("int ini_parse(void); int main(void) { return ini_parse(); }" INIH_FITS)
  cmake_pop_check_state()
  if(INIH_FITS)
    set(NORMPACK_INIH_LIBRARY "${STATIC_INIH}" CACHE FILEPATH "")
  endif()
endif()

set(BUILD_SHARED_LIBS ON)
add_subdirectory(../.. normpack EXCLUDE_FROM_ALL)

add_library(bundle MODULE $<TARGET_OBJECTS:normpack> $<TARGET_OBJECTS:normpack_shader>
  $<TARGET_OBJECTS:normpack_texture>)
add_dependencies(bundle normpack normpack_shader normpack_texture normpack_modules)
target_link_libraries(bundle PRIVATE $<TARGET_PROPERTY:normpack,LINK_LIBRARIES>
  $<$<BOOL:${NORMPACK_ASTC}>:${NORMPACK_ASTCENC_LIBRARY}>)
target_link_options(bundle PRIVATE $<TARGET_PROPERTY:normpack,LINK_OPTIONS>
  $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic,--exclude-libs,ALL>)
set_target_properties(bundle PROPERTIES PREFIX "" OUTPUT_NAME normpack-python LINKER_LANGUAGE C)

install(TARGETS bundle DESTINATION lib)
if(NOT NORMPACK_INI)
  message(WARNING "Built without inih, the package has every codec but reads no INI file.")
  set(without_ini PATTERN normpack.ini EXCLUDE)
endif()
install(DIRECTORY "${normpack_PLUGIN_DIR}/" DESTINATION lib/plugins ${without_ini})
