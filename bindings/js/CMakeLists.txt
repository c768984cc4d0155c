# The package's WebAssembly modules. build.mjs configures this with SIMD and without.
cmake_minimum_required(VERSION 3.18...3.31)
project(normpack_js C)

add_subdirectory(../.. normpack EXCLUDE_FROM_ALL)

# The libraries are built for size, but in these files a few kilobytes buy much speed.
foreach(stem core/pipeline/pipeline libs/texture/kernels/kernels)
  set_property(SOURCE "${normpack_BINARY_DIR}/generated/${stem}-tmpl.simd128.c"
    TARGET_DIRECTORY normpack APPEND PROPERTY COMPILE_OPTIONS -O2 -UNPKI_COMPACT)
endforeach()

# add_module(NAME SOURCE LIBRARY EXPORT...)
function(add_module name source library)
  add_executable(${name} wasm/codecs.c wasm/math.c wasm/${source})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_compile_options(${name} PRIVATE -Oz)
  target_link_libraries(${name} ${library} normpack::plugins)
  list(APPEND ARGN malloc free npk_codec_open npk_codec_close)
  list(TRANSFORM ARGN PREPEND LINKER:--export=)
  # With the stack first, an overflow traps and overwrites nothing.
  target_link_options(${name} PRIVATE ${ARGN} -s -mexec-model=reactor
    LINKER:--stack-first,-z,stack-size=262144,--compress-relocations)
endfunction()

foreach(name vertex viewer)
  add_module(${name} vertex.c normpack::shader
    npk_registry_name npk_codec_spec npk_codec_code_size npk_codec_spare_code
    npk_pack npk_unpack npk_pack_with_spare npk_unpack_with_spare
    npk_frame_open npk_frame_close npk_frame_code_size npk_frame_pack npk_frame_unpack
    npk_shader_free)
endforeach()
target_compile_definitions(viewer PRIVATE FOR_VIEWERS)

add_module(texture texture.c normpack::texture
  npk_texture_close npk_texture_levels npk_texture_size npk_texture_decompress)
