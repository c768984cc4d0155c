/* Which instruction sets this machine and build can run. */
#include <kit/simd/simd.h>

#include "pipeline.h"

#define DECLARE(name, isa) extern const npki_pipeline name##_##isa;
#define ADDRESS(name, isa) &name##_##isa,
SIMD_VARIANTS(DECLARE, npki_pipeline)
static const npki_pipeline *const built[] = {SIMD_VARIANTS(ADDRESS, npki_pipeline) NULL};

const npki_pipeline *npki_pipeline_for(uint32_t isas) {
    const npki_pipeline *const *best = built;
    while (best[1] && !((*best)->isa & isas))
        best++;
    return *best;
}

uint32_t npk_isas(void) {
    uint32_t isas = 0;
    for (size_t i = 0; built[i]; i++)
        isas |= built[i]->isa;
#if defined(__x86_64__)
    __builtin_cpu_init(); /* a host may call from a constructor */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        isas &= ~NPK_ISA_AVX2;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl"))
        isas &= ~NPK_ISA_AVX512;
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
