# What the main build lists is read from there, or is all that a folder holds.

# The words of `name = ...` in a makefile.
function(normpack_make_variable result file name)
  file(READ "${PROJECT_SOURCE_DIR}/${file}" text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
  string(REPLACE "\\\n" "" text "\n${text}")
  if(NOT text MATCHES "\n${name} =([^\n]*)")
    message(FATAL_ERROR "${file} does not set ${name}")
  endif()
  string(REGEX MATCHALL "[^ \t]+" words "${CMAKE_MATCH_1}")
  set(${result} ${words} PARENT_SCOPE)
endfunction()

function(normpack_sources_in result)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB sources RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Leaves a file alone that has this text already, so that nothing is rebuilt.
function(normpack_generate path text)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${path}" CONTENT "@text@" @ONLY)
endfunction()

normpack_make_variable(all_plugins plugins/plugins.am plugin_names)
