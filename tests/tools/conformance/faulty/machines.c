/* Codecs that are sound on this machine, and not on others. */
#include "sound.h"

/* Without the claim they are sound. */
#define WITH_SAME_BITS(id)                                                                         \
    FAULTY_OPEN(id##_same_bits) {                                                                  \
        id##_open(request, instance);                                                              \
        instance->claims = NPK_CLAIM_SAME_BITS;                                                    \
        return NULL;                                                                               \
    }

FAULTY_ENCODE(sine) { EACH_ITEM u[i] = asinf(sinf(u[i])); }
WITH_SAME_BITS(sine)

#ifdef __x86_64__
FAULTY_ENCODE(estimate) {
    EACH_ITEM {
        float root = 2 + x[i];
        __asm__("rsqrtss %0, %0" : "+x"(root));
        u[i] += (root * root * (2 + x[i]) - 1) / 128;
    }
}
WITH_SAME_BITS(estimate)

FAULTY_DECODE(needs_sse4) { __asm__ volatile("roundss $0, %%xmm0, %%xmm0" : : : "xmm0"); }

FAULTY_DECODE(asks_the_processor) {
    if (__builtin_cpu_supports("avx2"))
        __asm__ volatile("vxorps %%xmm0, %%xmm0, %%xmm0" : : : "xmm0");
}

/* It passes natively where the processor has AVX-512. */
FAULTY_DECODE(avx512_for_avx2) {
    if (((const npk_request *)state)->isas & NPK_ISA_AVX2)
        __asm__ volatile("vpternlogd $0, %%zmm0, %%zmm0, %%zmm0" : : : "xmm0");
}

NPK_PLUGIN(machines, &sine, &sine_same_bits, &estimate, &estimate_same_bits, &needs_sse4,
           &asks_the_processor, &avx512_for_avx2);
#else
NPK_PLUGIN(machines, &sine, &sine_same_bits);
#endif
