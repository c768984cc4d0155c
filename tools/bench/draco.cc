#include <draco/compression/attributes/normal_compression_utils.h>

#include "peers.h"

/* Draco's quantizer is a header, so it is inlined here as it is in Draco's own encoder. */
void draco_pack(const void *context) {
    const batch *b = static_cast<const batch *>(context);
    draco::OctahedronToolBox toolbox;
    toolbox.SetQuantizationBits(static_cast<int32_t>(4 * b->code_stride));
    int32_t *levels = static_cast<int32_t *>(b->codes);
    for (size_t i = 0; i < b->count; i++)
        toolbox.FloatVectorToQuantizedOctahedralCoords(b->normals + 3 * i, levels + 2 * i,
                                                       levels + 2 * i + 1);
}
