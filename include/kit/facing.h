/* Between the host's frame and a codec's own. `axis` is the host's coordinate that becomes z, and
 * `mirror` is the sign bit or 0. */
#ifndef NORMPACK_KIT_FACING_H
#define NORMPACK_KIT_FACING_H

#include <kit/simd/simd.h>

SIMD_INLINE v3 to_codec_frame(v3 n, uint32_t axis, uint32_t mirror) {
    n = axis == 2 ? n : axis == 1 ? (v3){n.z, n.x, n.y} : (v3){n.y, n.z, n.x};
    return (v3){n.x, n.y, vf_flip(n.z, vu_splat(mirror))};
}

SIMD_INLINE v3 to_host_frame(v3 n, uint32_t axis, uint32_t mirror) {
    n.z = vf_flip(n.z, vu_splat(mirror));
    return axis == 2 ? n : axis == 1 ? (v3){n.y, n.z, n.x} : (v3){n.z, n.x, n.y};
}

#endif
