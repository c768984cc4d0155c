/* The one model of a mesh, which every reader fills: parts, each with normals, and with tangents,
 * positions and triangles on request. Normals stay in their mesh's own space, and none is ever
 * computed. Stored codes rest on their order, so it never changes: docs/reference/meshes.md. */
#ifndef NORMPACK_FORMATS_MESH_H
#define NORMPACK_FORMATS_MESH_H

#include "geometry.h"

#define NO_NORMALS_PROBLEM "the mesh has no normals; export it with them"
#define DAMAGED_MESH "the mesh is truncated or damaged: "

enum { LARGEST_MESH_GIB = 2 }; /* of a file that must fit in memory */

/* How many parts have some trait, and the first of them. */
typedef struct {
    size_t count;
    char first[200];
} part_tally;

typedef struct {
    const char *path;
    bool file_order, wants_tangents;
    geometry *geometry; /* NULL unless positions and triangles are wanted */

    /* For a reader to set, if it has cause. */
    part_tally without_normals, with_morphs;
    const char *why_without_normals;

    const normal_source *source;
    normal_queue queue;
    size_t parts;
    part_tally without_tangents;
    uint64_t vertices, part_start;
    size_t shape_start;
} mesh_model;

typedef void mesh_reader(mesh_model *mesh);
mesh_reader read_fbx, read_gltf, read_obj, read_ply, read_stl;

/* Passes the normals or frames on as they are read, and keeps nothing. */
void stream_mesh(mesh_reader *read, const normal_source *source, const sink *to);
/* Keeps the triangles, for free_geometry. */
geometry load_geometry(mesh_reader *read, const char *path);

/* ---- For the readers: add a part's vertices and triangles in any order, and then end it. */

/* Returns the vertex's index in its part. What is not wanted may be left zero. */
static inline size_t add_vertex(mesh_model *mesh, tangent_frame frame, position place) {
    if (mesh->geometry)
        keep_vertex(mesh->geometry, frame.n, place);
    else if (mesh->wants_tangents)
        queue_frame(&mesh->queue, frame);
    else
        queue_normal(&mesh->queue, frame.n);
    return (size_t)(mesh->vertices++ - mesh->part_start);
}

/* A polygon, which becomes a fan of triangles. Zero it, then add each corner in turn. */
typedef struct {
    uint64_t first, last;
    size_t corners;
} polygon;

void add_corner(mesh_model *mesh, polygon *face, size_t vertex);

/* Fills in the part's `first` and `count`, and lists it. */
void end_part(mesh_model *mesh, mesh_part *part);
/* Lists a part that shares the vertices of an earlier one. */
void list_part(mesh_model *mesh, const mesh_part *part);
/* The triangles since the last call, for place_shape. */
shape end_shape(mesh_model *mesh);
void tally_part(part_tally *tally, const char *name);

/* A warning that is not repeated when the file is read again for its triangles. */
#define warn_about_mesh(mesh, ...)                                                                 \
    ((mesh)->geometry ? (void)0 : warn_about((mesh)->path, __VA_ARGS__))

#endif
