#include "draco-peer.h"

#include <draco/compression/attributes/normal_compression_utils.h>

namespace {

draco::OctahedronToolBox toolbox(uint32_t width) {
    draco::OctahedronToolBox box;
    box.SetQuantizationBits(int32_t(width));
    return box;
}

int32_t s_of(uint32_t code, uint32_t width) { return int32_t(code & ((1u << width) - 1)); }
int32_t t_of(uint32_t code, uint32_t width) { return int32_t(code >> width); }
uint32_t code_of(int32_t s, int32_t t, uint32_t width) {
    return uint32_t(s) | uint32_t(t) << width;
}

} // namespace

uint32_t draco_pack(normal n, uint32_t width) {
    const float xyz[] = {n.x, n.y, n.z};
    int32_t s, t;
    toolbox(width).FloatVectorToQuantizedOctahedralCoords(xyz, &s, &t);
    return code_of(s, t, width);
}

normal draco_unpack(uint32_t code, uint32_t width) {
    float xyz[3];
    toolbox(width).QuantizedOctahedralCoordsToUnitVector(s_of(code, width), t_of(code, width), xyz);
    return {xyz[0], xyz[1], xyz[2]};
}

uint32_t draco_canonical(uint32_t code, uint32_t width) {
    int32_t s, t;
    toolbox(width).CanonicalizeOctahedralCoords(s_of(code, width), t_of(code, width), &s, &t);
    return code_of(s, t, width);
}
