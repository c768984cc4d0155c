#include "mesh.h"

void add_corner(mesh_model *mesh, polygon *face, size_t vertex) {
    const uint64_t added = mesh->part_start + vertex;
    if (face->corners == 0)
        face->first = added;
    if (face->corners++ >= 2 && mesh->geometry)
        keep_triangle(mesh->geometry,
                      (triangle){{(uint32_t)face->first, (uint32_t)face->last, (uint32_t)added}});
    face->last = added;
}

void tally_part(part_tally *tally, const char *name) {
    if (!tally->count++)
        snprintf(tally->first, sizeof tally->first, "%s", name ? name : "");
}

void list_part(mesh_model *mesh, const mesh_part *part) {
    mesh->parts++;
    if (part->lacks_tangents)
        tally_part(&mesh->without_tangents, part->name);
    if (mesh->source)
        send_part(mesh->source, part);
}

void end_part(mesh_model *mesh, mesh_part *part) {
    part->first = mesh->part_start;
    part->count = mesh->vertices - mesh->part_start;
    mesh->part_start = mesh->vertices;
    if (part->count)
        list_part(mesh, part);
}

shape end_shape(mesh_model *mesh) {
    const size_t first = mesh->shape_start;
    mesh->shape_start = mesh->geometry ? mesh->geometry->triangle_count : 0;
    return (shape){first, mesh->shape_start - first};
}

static void warn_of_omissions(const mesh_model *mesh) {
    const char *why = mesh->why_without_normals;
    if (mesh->without_normals.count)
        warn_about(mesh->path,
                   "leaving out %zu of %zu parts, which have no normals; the first is \"%s\"%s%s",
                   mesh->without_normals.count, mesh->without_normals.count + mesh->parts,
                   mesh->without_normals.first, why ? "; " : "", why ? why : "");
    if (mesh->without_tangents.count)
        warn_about(mesh->path,
                   "there are no tangents in %zu of %zu parts, which --index marks; the first is "
                   "\"%s\"",
                   mesh->without_tangents.count, mesh->parts, mesh->without_tangents.first);
    if (mesh->with_morphs.count)
        warn_about(mesh->path,
                   "leaving out the morph targets of %zu of %zu parts; the first is \"%s\"",
                   mesh->with_morphs.count, mesh->parts, mesh->with_morphs.first);
}

void stream_mesh(mesh_reader *read, const normal_source *source, const sink *to) {
    mesh_model mesh = {.path = source->path,
                       .file_order = source->file_order,
                       .wants_tangents = source->floats == FRAME_FLOATS,
                       .source = source,
                       .queue.to = to};
    to->begin(to->context, (image_size){0, 0});
    read(&mesh);
    if (!mesh.parts)
        refuse(mesh.path, "%s",
               mesh.why_without_normals ? mesh.why_without_normals : NO_NORMALS_PROBLEM);
    if (mesh.without_tangents.count == mesh.parts)
        refuse(mesh.path,
               "the mesh has no tangents; export it with them, or leave out --tangent-bits");
    flush_normals(&mesh.queue);
    warn_of_omissions(&mesh);
}

geometry load_geometry(mesh_reader *read, const char *path) {
    geometry kept = {.path = path};
    read(&(mesh_model){.path = path, .geometry = &kept});
    if (!kept.placement_count) /* it has no scene */
        place_shape(&kept, (shape){0, kept.triangle_count}, NO_TRANSFORM);
    return kept;
}
