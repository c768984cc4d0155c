/* Which instruction sets this machine and build can run. */
#include <kit/simd/simd.h>

#include "pipeline.h"
#include <core/os/cpu.h>

/* Where no machine without the vector instructions can run the program, scalar code is only bulk.
 */
#ifdef NPKI_VECTOR_ONLY
#define VARIANTS SIMD_VECTOR_ISAS
#else
#define VARIANTS SIMD_VARIANTS
#endif

#define DECLARE(name, isa) extern const npki_pipeline name##_##isa;
#define ADDRESS(name, isa) &name##_##isa,
VARIANTS(DECLARE, npki_pipeline)
static const npki_pipeline *const built[] = {VARIANTS(ADDRESS, npki_pipeline) NULL};

const npki_pipeline *npki_pipeline_for(uint32_t isas) {
    const npki_pipeline *const *best = built;
    while (best[1] && !((*best)->isa & isas))
        best++;
    return *best;
}

uint32_t npk_isas(void) {
    uint32_t isas = NPK_ISA_SCALAR;
    for (size_t i = 0; built[i]; i++)
        isas |= built[i]->isa;
    return isas & ~npki_missing_isas();
}

const char *npk_isa_name(uint32_t isa) {
    static const char *const names[] = {"scalar", "sse2", "avx2", "avx512", "neon", "simd128"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (isa == 1u << i)
            return names[i];
    return NULL;
}
