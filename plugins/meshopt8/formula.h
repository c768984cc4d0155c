/* meshoptimizer's octahedral filter with int8 lanes, as a viewer sees it: the filter's decoder
 * rounds the normal to three int8, so the code nearest in the square is often not the best. */
#include <kit/octahedron.h>

SIMD_INLINE vf rounded_to_int8(vf coordinate) { return vf_from_int(vf_round(coordinate * 127.0f)); }

/* No code comes within 0.0003 of a tie, so every decoder with float precision rounds alike. */
SIMD_INLINE v3 decode_through_int8(v3 p) {
    const v3 n = octahedron_decode(p);
    const v3 whole = {rounded_to_int8(n.x), rounded_to_int8(n.y), rounded_to_int8(n.z)};
    /* Dividing keeps the axes exact. */
    const vf length = vf_sqrt(v3_length2(whole));
    return (v3){whole.x / length, whole.y / length, whole.z / length};
}

#define GRID_DECODE decode_through_int8
#include <kit/engine.h>

SIMD_INLINE v3 encode(NO_STATE, v3 n) { return octahedron_encode(n); }

SIMD_INLINE v3 decode(NO_STATE, v3 p) { return decode_through_int8(p); }

/* A search wider than the four surrounding codes leaves the largest error as it is. */
SIMD_INLINE vu quantize(const void *state, v3 n, v3 p) {
    return join_signed(state, from_centre(state, grid_nearest(state, n, p)));
}

SIMD_INLINE v3 dequantize(const void *state, vu code) { return signed_components(state, code); }

BUILTIN_BLOCKS_WITH_QUANTIZER(meshopt8, 2);
