# A parent project with hostile flags, and the programs that run.sh runs on each platform.
cmake_minimum_required(VERSION 3.25)
project(platforms C)
set(top "${PROJECT_SOURCE_DIR}/../..")

set(NORMPACK_GOLDEN ON CACHE BOOL "")
block()
  add_compile_options(-ffast-math -ffp-contract=fast)
  add_link_options(-ffast-math)
  set(CMAKE_REQUIRED_LINK_OPTIONS -shared) # as if left from a check
  add_subdirectory("${top}" normpack)
endblock()

add_compile_options(-O1 -Wall -Wextra -Werror)
include_directories("${top}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/normpack") # beside any DLLs
link_libraries(normpack::normpack normpack::plugins)
if(NOT WIN32)
  link_libraries(m)
endif()

add_executable(golden golden.c "${top}/tools/base/digest.c" "${top}/tools/base/sphere.c")
add_executable(texts texts.c)
target_link_libraries(texts normpack::shader)
add_executable(speed EXCLUDE_FROM_ALL speed.c)
target_link_options(speed PRIVATE -mexec-model=reactor)
if(NORMPACK_INI AND NORMPACK_LOADER)
  add_executable(loading loading.c)
else()
  add_executable(absent absent.c)
endif()
