/* Which instruction sets this machine and build can run. */
#include "pipeline.h"

uint32_t npk_isas(void) {
    uint32_t isas = NPK_ISA_SCALAR;
#if defined(__x86_64__)
    __builtin_cpu_init(); /* a host may call from a constructor */
    isas |= NPK_ISA_SSE2;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        isas |= NPK_ISA_AVX2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        isas |= NPK_ISA_AVX512;
#elif defined(__aarch64__)
    isas |= NPK_ISA_NEON;
#endif
    return isas;
}

const char *npk_isa_name(uint32_t isa) {
    static const char *const names[] = {"scalar", "sse2", "avx2", "avx512", "neon"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (isa == 1u << i)
            return names[i];
    return NULL;
}
