# How our sources are compiled, whatever the parent project's flags.
include(CheckCCompilerFlag)

# These come after the parent's. Link-time optimization would mix our code with its own. The first
# spares clang a warning.
set(exact_flags -ffp-contract=off -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  list(APPEND exact_flags -fno-single-precision-constant)
  if(cpus MATCHES "x86_64|i386")
    list(APPEND exact_flags -mfpmath=sse)
  endif()
  # gcc spills wide vectors to a stack that Windows aligns to only 16 bytes.
  if(WIN32 AND cpus STREQUAL x86_64)
    list(APPEND exact_flags -Wa,-muse-unaligned-vector-move)
  endif()
endif()
if(cpus STREQUAL i386)
  list(APPEND exact_flags -msse2)
endif()
set(NORMPACK_WARNINGS -w CACHE STRING "Warning flags for normpack's own sources")

# clang-cl takes gcc's flags only with a prefix.
function(normpack_flag_text result)
  if(CMAKE_C_COMPILER_FRONTEND_VARIANT STREQUAL MSVC)
    list(TRANSFORM ARGN PREPEND /clang:)
  endif()
  list(JOIN ARGN " " flags)
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

function(normpack_compile target)
  normpack_flag_text(flags ${exact_flags} ${NORMPACK_WARNINGS} -ffunction-sections -fdata-sections)
  # As one group, or CMake would drop a flag that the parent also has, further to the left.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2> "SHELL:${flags}")
  target_compile_definitions(${target} PRIVATE
    HAVE_CONFIG_H NPK_EXACT_FLAGS _GNU_SOURCE _USE_MATH_DEFINES _CRT_SECURE_NO_WARNINGS)
  target_include_directories(${target} BEFORE PRIVATE
    "${PROJECT_BINARY_DIR}/generated" "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${target} PUBLIC normpack_headers)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_EXTENSIONS ON C_VISIBILITY_PRESET hidden UNITY_BUILD OFF
    INTERPROCEDURAL_OPTIMIZATION OFF)
  if(NORMPACK_COMPACT)
    target_compile_definitions(${target} PRIVATE NPKI_COMPACT)
    normpack_flag_text(flags -Oz)
    target_compile_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:SHELL:${flags}>")
  endif()
  if(NOT cpus STREQUAL wasm)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(NOT WIN32)
    target_link_libraries(${target} PRIVATE m)
  endif()
  # Linked with -ffast-math or -Ofast, a library turns on flush-to-zero in whoever loads it.
  if(NOT MSVC)
    target_link_options(${target} PRIVATE "SHELL:-O2 -fno-fast-math -fno-unsafe-math-optimizations")
  endif()
  if(MINGW)
    target_link_options(${target} PRIVATE -static-libgcc) # one DLL fewer to ship
  endif()
endfunction()

# Compiles `source` again for each instruction set. A universal macOS build compiles each file for
# each processor, hence the #ifdef and -Xarch.
function(normpack_add_vector_code target source)
  string(REGEX REPLACE "\\.[ch]$" "" stem "${source}")
  foreach(cpu IN LISTS cpus)
    foreach(isa IN LISTS ${cpu}_isas)
      if(NOT isa IN_LIST isas)
        continue()
      endif()
      normpack_make_variable(flags build-aux/simd.am ${isa}_flags)
      if(isa STREQUAL avx512) # zig turns the wide registers off unless it is told otherwise
        check_c_compiler_flag(-mevex512 NORMPACK_HAS_EVEX512)
        if(NORMPACK_HAS_EVEX512)
          list(APPEND flags -mevex512)
        endif()
      endif()
      if(cpus MATCHES ";")
        list(TRANSFORM flags REPLACE "^-m" "-Xarch_${cpu};-m")
      endif()
      set(wrapper generated/${stem}.${isa}.c)
      normpack_generate(${wrapper} "#ifdef __${cpu}__\n#include <${source}>\n#endif\n")
      target_sources(${target} PRIVATE "${PROJECT_BINARY_DIR}/${wrapper}")
      normpack_flag_text(flags ${flags})
      set_property(SOURCE "${PROJECT_BINARY_DIR}/${wrapper}" PROPERTY COMPILE_FLAGS "${flags}")
    endforeach()
  endforeach()
endfunction()

# What configure writes in the main build.
function(normpack_write_configured_h)
  set(text "#define PACKAGE_VERSION \"${PROJECT_VERSION}\"\n")
  file(TO_CMAKE_PATH "${NORMPACK_CONFIG}" config)
  string(APPEND text "#define NPK_INSTALLED_CONFIG \"${config}\"\n")
  foreach(cpu IN LISTS cpus)
    if(isas AND ${cpu}_isas)
      list(JOIN ${cpu}_isas ") X(name, " calls)
      string(APPEND text "#ifdef __${cpu}__\n"
                         "#define SIMD_VECTOR_ISAS(X, name) X(name, ${calls})\n#endif\n")
    endif()
  endforeach()
  normpack_generate(generated/configured.h "${text}")
endfunction()
