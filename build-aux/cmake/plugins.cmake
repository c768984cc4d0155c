# Each of `plugins`, in one archive to link in and, with the loader, as a file to load.
add_library(normpack_plugins STATIC)
normpack_compile(normpack_plugins)
target_compile_definitions(normpack_plugins PRIVATE NPK_LINKED)
target_include_directories(normpack_plugins INTERFACE "${PROJECT_BINARY_DIR}/linked")
set_target_properties(normpack_plugins PROPERTIES OUTPUT_NAME normpack-plugins)

set(normpack_PLUGIN_DIR "${PROJECT_BINARY_DIR}/lib/normpack" CACHE INTERNAL "")
if(NORMPACK_LOADER)
  add_custom_target(normpack_modules ALL)
endif()

set(declarations "")
set(calls "")
foreach(name IN LISTS plugins)
  set(folder plugins/${name})
  string(APPEND declarations "NPK_DECLARE_PLUGIN(${name});\n")
  string(APPEND calls "npk_plugin_${name}(), ")
  if(NORMPACK_GOLDEN AND EXISTS "${PROJECT_SOURCE_DIR}/${folder}/golden.inc")
    set_property(SOURCE ${folder}/scheme.c APPEND PROPERTY COMPILE_DEFINITIONS
      "BUILTIN_GOLDEN=\"${folder}/golden.inc\"")
  endif()
  if(EXISTS "${PROJECT_SOURCE_DIR}/${folder}/${name}.glsl")
    normpack_embed_shaders(${folder}/${name}.glsl)
    set_property(SOURCE ${folder}/scheme.c APPEND PROPERTY COMPILE_DEFINITIONS
      "BUILTIN_SHADER=\"${folder}/${name}.glsl.inc\"")
  endif()
  target_sources(normpack_plugins PRIVATE ${folder}/scheme.c)
  normpack_add_vector_code(normpack_plugins ${folder}/formula.h)

  # Its own scheme.c holds the entry point, and the archive lends it the vector code.
  if(NORMPACK_LOADER)
    add_library(normpack_module_${name} MODULE ${folder}/scheme.c)
    normpack_compile(normpack_module_${name})
    target_link_libraries(normpack_module_${name} PRIVATE normpack_plugins)
    set_target_properties(normpack_module_${name} PROPERTIES
      OUTPUT_NAME ${name} PREFIX "" DEBUG_POSTFIX ""
      LIBRARY_OUTPUT_DIRECTORY "$<1:${normpack_PLUGIN_DIR}>") # the same for every configuration
    add_dependencies(normpack_modules normpack_module_${name})
  endif()
endforeach()
if(NOT plugins)
  normpack_generate(generated/no-plugins.c "extern int npki_no_plugins;\n")
  target_sources(normpack_plugins PRIVATE "${PROJECT_BINARY_DIR}/generated/no-plugins.c")
endif()

configure_file(build-aux/linked.h.in linked/normpack/linked.h @ONLY)

# The default INI, less the sections of the codecs that were left out.
if(NORMPACK_LOADER)
  file(READ conf/normpack.ini ini)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS conf/normpack.ini)
  string(REGEX REPLACE "\nplugin_dir = [^\n]*" "\nplugin_dir = ." ini "${ini}")
  foreach(name IN LISTS all_plugins)
    if(NOT name IN_LIST plugins)
      string(REGEX REPLACE "\n(;[^\n]*\n)*\\[[^\n]*\nplugin = ${name}\\.so\n([^\n]+\n)*" "" ini "${ini}")
    endif()
  endforeach()
  normpack_generate(lib/normpack/normpack.ini "${ini}")
endif()
