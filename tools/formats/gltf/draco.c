/* KHR_draco_mesh_compression. The stream's own count of points is the true one: the accessors of
 * many real files declare another. */
#include "gltf.h"

#ifdef HAVE_DRACO
#include <stdlib.h>

#include "draco-stream.h"
#include <tools/formats/mesh/relay.h>

typedef struct {
    byte_span compressed;
    size_t ids[ATTRIBUTE_COUNT]; /* ABSENT for those that are not wanted from the stream */
    bool is_normalized[ATTRIBUTE_COUNT];
} draco_job;

static void decode_in_child(const void *context) {
    const draco_job *job = context;
    const char *problem;
    const draco_stream *stream =
        decode_draco(job->compressed.bytes, job->compressed.size, &problem);
    mesh_arrays arrays = {.count = stream ? draco_point_count(stream) : 0};
    for (attribute which = 0; stream && which < ATTRIBUTE_COUNT; which++) {
        if (job->ids[which] == ABSENT)
            continue;
        arrays.values[which] =
            draco_values(stream, job->ids[which], axes_of(which), job->is_normalized[which]);
        if (!arrays.values[which])
            problem = "it lacks an attribute that the primitive names";
    }
    if (arrays.values[POSITIONS])
        arrays.triangles = (triangle *)draco_triangles(stream, &arrays.triangle_count);
    send_string(problem);
    send_arrays(&arrays);
}

mesh_arrays read_draco(gltf_file *gltf, const json_t *primitive, const mesh_model *mesh) {
    const json_t *draco = gltf_extension(primitive, DRACO);
    const size_t view = gltf_number(gltf, draco, "bufferView", REQUIRED);
    draco_job job = {.compressed = gltf_view(gltf, view)};
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++) {
        const size_t accessor = gltf_attribute(gltf, primitive, which);
        const bool is_read = is_wanted(mesh, which) && accessor != ABSENT;
        job.ids[which] = is_read ? gltf_attribute(gltf, draco, which) : ABSENT;
        job.is_normalized[which] = is_read && is_normalized(gltf, accessor, which);
    }
    block_list sent = run_library("Draco", gltf->path, job.compressed.size, decode_in_child, &job);
    const char *problem = take_block(&sent);
    if (problem)
        refuse(gltf->path, "libdraco cannot decode view %zu: %s", view, problem);
    const mesh_arrays arrays = take_arrays(&sent);
    free(sent.blocks);
    return arrays;
}
#else
/* A file that can do without the extension has the same data in its accessors. */
mesh_arrays read_draco(gltf_file *gltf, const json_t *primitive, const mesh_model *mesh) {
    const json_t *normals = gltf_item(gltf, "accessors", gltf_attribute(gltf, primitive, NORMALS));
    if (!json_object_get(normals, "bufferView"))
        refuse_without(mesh->path, "libdraco", "meshes with " DRACO);
    return (mesh_arrays){0};
}
#endif
