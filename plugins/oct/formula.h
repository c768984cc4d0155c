/* The octahedral map with the standard quantizer. */
#include <kit/kernels.h>
#include <kit/octahedron.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) { return octahedron_encode(n); }

SIMD_INLINE v3 decode(NO_STATE, v3 p) { return octahedron_decode(p); }

BUILTIN_BLOCKS_AND_KERNELS(oct, KERNELS_UNORM | KERNELS_PRECISE | KERNELS_UNPACK | KERNELS_BOUNDED);
