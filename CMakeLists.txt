# The libraries and plugins, for add_subdirectory and FetchContent. docs/reference/install.md has
# the options and the targets. Autotools is the main build, and the only one for the command.
cmake_minimum_required(VERSION 3.18...3.31)

file(STRINGS configure.ac version REGEX "^AC_INIT")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(normpack VERSION ${version} LANGUAGES C)

include(CMakeDependentOption)
include(build-aux/cmake/lists.cmake)
include(build-aux/cmake/platform.cmake)
include(build-aux/cmake/inih.cmake)
include(build-aux/cmake/compile.cmake)
include(build-aux/cmake/embed.cmake)

option(NORMPACK_INI "Read INI files, with inih" ${has_inih})
option(NORMPACK_LOADER "Load plugins at run time" ${has_loader})
option(NORMPACK_SIMD "Build vector code" ON)
string(COMPARE EQUAL "${cpus}" wasm is_for_the_web)
option(NORMPACK_COMPACT "Put size before speed" ${is_for_the_web})
cmake_dependent_option(NORMPACK_GOLDEN "Keep the codecs' golden vectors" OFF NORMPACK_COMPACT ON)
set(NORMPACK_PLUGINS "${all_plugins}" CACHE STRING "The codecs to build")
set(NORMPACK_CONFIG "" CACHE STRING "The INI file of a host that names none")

if(NORMPACK_INI AND NOT has_inih)
  message(FATAL_ERROR "NORMPACK_INI needs inih. Install it, set NORMPACK_INIH_DIR to the folder "
                      "with its ini.c, or set NORMPACK_INI=OFF.")
elseif(NORMPACK_LOADER AND NOT has_loader)
  message(FATAL_ERROR "normpack cannot load plugins on this system; set NORMPACK_LOADER=OFF.")
endif()
string(REGEX MATCHALL "[^;, ]+" plugins "${NORMPACK_PLUGINS}")
list(REMOVE_DUPLICATES plugins)
foreach(name IN LISTS plugins)
  if(NOT name IN_LIST all_plugins)
    list(JOIN all_plugins ", " known)
    message(FATAL_ERROR "NORMPACK_PLUGINS names ${name}, but the codecs are ${known}.")
  endif()
endforeach()
if(NOT NORMPACK_SIMD)
  set(isas)
endif()
normpack_write_configured_h()

add_library(normpack_headers INTERFACE)
target_include_directories(normpack_headers INTERFACE include)

# ---- The host API

normpack_sources_in(sources core/pipeline core/registry core/frame)
if(NORMPACK_INI)
  list(FILTER sources EXCLUDE REGEX "/ini-absent\\.c$")
else()
  list(FILTER sources EXCLUDE REGEX "/ini\\.c$")
endif()
if(NOT NORMPACK_LOADER)
  set(loader_sources core/os/loader-absent.c)
endif()
add_library(normpack ${sources} ${system_sources} ${loader_sources})
normpack_compile(normpack)
foreach(source IN LISTS sources)
  if(source MATCHES "-tmpl\\.c$")
    normpack_add_vector_code(normpack "${source}")
  endif()
endforeach()
if(cpus STREQUAL wasm AND isas)
  target_compile_definitions(normpack PRIVATE NPKI_VECTOR_ONLY)
endif()
if(NORMPACK_INI)
  normpack_use_inih(normpack)
endif()
if(NORMPACK_LOADER)
  target_link_libraries(normpack PRIVATE ${CMAKE_DL_LIBS})
endif()

# ---- Shader text

normpack_sources_in(sources libs/shader libs/shader/*)
file(GLOB shaders RELATIVE "${PROJECT_SOURCE_DIR}" libs/shader/*.glsl)
normpack_embed_shaders(${shaders})
add_library(normpack_shader ${sources})
normpack_compile(normpack_shader)
target_link_libraries(normpack_shader PUBLIC normpack)
set_target_properties(normpack_shader PROPERTIES OUTPUT_NAME normpack-shader)

include(build-aux/cmake/texture.cmake)

if(BUILD_SHARED_LIBS)
  set_target_properties(normpack normpack_shader normpack_texture PROPERTIES
    DEFINE_SYMBOL NPK_API_EXPORTS SOVERSION 1)
else()
  add_library(normpack::normpack_static ALIAS normpack)
  add_library(normpack::shader_static ALIAS normpack_shader)
  add_library(normpack::texture_static ALIAS normpack_texture)
endif()

include(build-aux/cmake/plugins.cmake)

add_library(normpack::normpack ALIAS normpack)
foreach(name shader texture plugins headers)
  add_library(normpack::${name} ALIAS normpack_${name})
endforeach()

list(JOIN isas " " isas)
message(STATUS "normpack ${PROJECT_VERSION}: NORMPACK_INI=${NORMPACK_INI}, "
               "NORMPACK_LOADER=${NORMPACK_LOADER}, instruction sets: scalar ${isas}")
