/* The octahedral map with the standard quantizer. */
#include <kit/octahedron.h>

SIMD_INLINE v3 encode(const void *state, v3 n) {
    (void)state;
    return octahedron_encode(n);
}

SIMD_INLINE v3 decode(const void *state, v3 p) {
    (void)state;
    return octahedron_decode(p);
}

BUILTIN_KERNELS(oct, 2);
