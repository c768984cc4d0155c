/* Which instruction sets the processor and the system allow. */
#ifndef NORMPACK_OS_CPU_H
#define NORMPACK_OS_CPU_H

#include <normpack/plugin.h>

#if defined(__x86_64__)
#include <cpuid.h>

/* __builtin_cpu_supports needs a run-time library that Microsoft's linker does not bring. */
static inline uint32_t npki_missing_isas(void) {
    const unsigned basics = bit_OSXSAVE | bit_AVX | bit_FMA, avx_state = 0x06, avx512_state = 0xE6;
    const unsigned avx512 = bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL;
    unsigned unused, basic, extended, saved;
    __cpuid(1, unused, unused, basic, unused);
    if ((basic & basics) != basics)
        return NPK_ISA_AVX2 | NPK_ISA_AVX512;
    __cpuid_count(7, 0, unused, extended, unused, unused); /* AVX implies this leaf */
    __asm__("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
    return (extended & bit_AVX2 && (saved & avx_state) == avx_state ? 0 : NPK_ISA_AVX2) |
           ((extended & avx512) == avx512 && (saved & avx512_state) == avx512_state
                ? 0
                : NPK_ISA_AVX512);
}
#else
/* Every AArch64 has NEON, and an engine without SIMD128 refuses the whole module. */
static inline uint32_t npki_missing_isas(void) { return 0; }
#endif

#endif
