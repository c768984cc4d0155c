/* NORMPACK_frames, our own extension, which docs/reference/gltf.md specifies. */
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

#include <normpack/frame.h>

#include <tools/base/catalog.h>

/* A file only names its codec, so it gets one of the INI's, and never a plugin by its path. */
static const npk_codec *named_codec(gltf_file *gltf, const char *spec) {
    if (gltf->codec && strcmp(npk_codec_spec(gltf->codec), spec) == 0)
        return gltf->codec;
    npk_codec_close(gltf->codec);
    npk_registry *registry = open_config();
    npk_error error;
    if (npk_codec_open(&gltf->codec, registry, spec, &error) != NPK_OK)
        refuse(gltf->path, "cannot open the codec of its " PACKED_FRAMES ": %s", error.message);
    npk_registry_close(registry);
    return gltf->codec;
}

mesh_arrays read_frames(gltf_file *gltf, const json_t *primitive, const mesh_model *mesh) {
    const json_t *extension = gltf_extension(primitive, PACKED_FRAMES);
    const npk_codec *codec = named_codec(gltf, gltf_text(extension, "codec"));
    const size_t accessor = direction_accessor(gltf, primitive, NORMALS);
    const elements codes = locate_codes(gltf, accessor);
    mesh_arrays arrays = {.count = accessor_count(gltf, accessor)};
    arrays.values[NORMALS] = allocate(arrays.count, 3 * sizeof(float));
    const size_t bits = gltf_number(gltf, extension, "tangentBits", ABSENT);
    if (bits == ABSENT) {
        npk_unpack(codec, arrays.values[NORMALS], 0, codes.first, codes.stride, arrays.count);
        return arrays;
    }
    npk_frame *frame;
    npk_error error;
    if (npk_frame_open(&frame, codec, bits < UINT32_MAX ? (uint32_t)bits : 0, &error) != NPK_OK)
        refuse(gltf->path, "its " PACKED_FRAMES " is damaged: %s", error.message);
    float *tangents = allocate(arrays.count, 4 * sizeof(float));
    npk_frame_unpack(frame, arrays.values[NORMALS], 0, tangents, 0, codes.first, codes.stride,
                     arrays.count);
    npk_frame_close(frame);
    if (mesh->wants_tangents)
        arrays.values[TANGENTS] = tangents;
    else
        free(tangents);
    return arrays;
}
