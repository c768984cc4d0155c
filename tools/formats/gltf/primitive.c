/* The arrays of one primitive, each from an extension or else from its accessor. */
#include "gltf.h"

#include <stdlib.h>

const char *const attribute_names[] = {"NORMAL", "TANGENT", "POSITION"};

size_t gltf_attribute(const gltf_file *gltf, const json_t *object, attribute which) {
    return gltf_number(gltf, json_object_get(object, "attributes"), attribute_names[which], ABSENT);
}

size_t direction_accessor(const gltf_file *gltf, const json_t *primitive, attribute which) {
    const json_t *frames = gltf_extension(primitive, PACKED_FRAMES);
    if (!frames)
        return gltf_attribute(gltf, primitive, which);
    return which == TANGENTS && !json_object_get(frames, "tangentBits")
               ? ABSENT
               : gltf_number(gltf, json_object_get(primitive, "attributes"), FRAME_ATTRIBUTE,
                             REQUIRED);
}

static void read_triangles(mesh_arrays *arrays, gltf_file *gltf, const json_t *primitive) {
    const size_t mode = gltf_number(gltf, primitive, "mode", TRIANGLES);
    const size_t accessor = gltf_number(gltf, primitive, "indices", ABSENT);
    const size_t count = accessor == ABSENT ? arrays->count : accessor_count(gltf, accessor);
    if (mode < TRIANGLES || mode > TRIANGLE_FAN || !count)
        return;
    uint32_t *indices = accessor == ABSENT ? NULL : read_indices(gltf, accessor);
    arrays->triangles = allocate(mode == TRIANGLES ? count / 3 : count, sizeof(triangle));
    for (uint32_t i = 2; i < count; i += mode == TRIANGLES ? 3 : 1) {
        const uint32_t first = mode == TRIANGLE_FAN ? 0 : i - 2;
        arrays->triangles[arrays->triangle_count++] =
            indices ? (triangle){{indices[first], indices[i - 1], indices[i]}}
                    : (triangle){{first, i - 1, i}};
    }
    free(indices);
}

mesh_arrays read_primitive(gltf_file *gltf, const json_t *primitive, const mesh_model *mesh) {
    const bool has_frames = gltf_extension(primitive, PACKED_FRAMES),
               has_draco = gltf_extension(primitive, DRACO);
    if (has_frames && has_draco)
        refuse(gltf->path,
               "a primitive has both " PACKED_FRAMES " and " DRACO ", which exclude each other");
    mesh_arrays arrays = has_frames  ? read_frames(gltf, primitive, mesh)
                         : has_draco ? read_draco(gltf, primitive, mesh)
                                     : (mesh_arrays){0};
    if (!arrays.count)
        arrays.count = accessor_count(gltf, gltf_attribute(gltf, primitive, NORMALS));
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++) {
        const size_t accessor = gltf_attribute(gltf, primitive, which);
        if (arrays.values[which] || !is_wanted(mesh, which) || accessor == ABSENT)
            continue;
        if (accessor_count(gltf, accessor) != arrays.count)
            refuse(gltf->path,
                   "the mesh is damaged: accessor %zu, a %s, has %zu elements for %zu vertices",
                   accessor, attribute_names[which], accessor_count(gltf, accessor), arrays.count);
        arrays.values[which] = read_attribute(gltf, accessor, which);
    }
    if (mesh->geometry && !arrays.triangles)
        read_triangles(&arrays, gltf, primitive);
    return arrays;
}
