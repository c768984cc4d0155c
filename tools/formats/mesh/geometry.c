#include "geometry.h"

#include <stdlib.h>

static void require_within(const geometry *mesh, size_t count, size_t most, const char *what) {
    if (count > most)
        refuse(mesh->path, "it has more than %zu million %s", most / 1000000, what);
}

void add_position(geometry *mesh, position added) {
    require_within(mesh, mesh->position_count + 1, MOST_VERTICES, "vertices");
    mesh->positions = grow(mesh->positions, mesh->position_count, sizeof added);
    mesh->positions[mesh->position_count++] = added;
}

void add_normal(geometry *mesh, normal added) {
    require_within(mesh, mesh->normal_count + 1, MOST_VERTICES, "normals");
    mesh->normals = grow(mesh->normals, mesh->normal_count, sizeof added);
    mesh->normals[mesh->normal_count++] = added;
}

static uint32_t narrowed(size_t index) { return index < UINT32_MAX ? (uint32_t)index : UINT32_MAX; }

void add_triangle(geometry *mesh, corner a, corner b, corner c) {
    require_within(mesh, mesh->triangle_count + 1, MOST_TRIANGLES, "triangles");
    mesh->triangles = grow(mesh->triangles, mesh->triangle_count, sizeof *mesh->triangles);
    mesh->triangles[mesh->triangle_count++] =
        (triangle){{narrowed(a.position), narrowed(b.position), narrowed(c.position)},
                   {narrowed(a.normal), narrowed(b.normal), narrowed(c.normal)}};
}

void add_corner(geometry *mesh, polygon *face, corner added) {
    if (face->corners == 0)
        face->first = added;
    if (face->corners++ >= 2)
        add_triangle(mesh, face->first, face->last, added);
    face->last = added;
}

void place_shape(geometry *mesh, shape shown, transform to_world) {
    if (!shown.count)
        return;
    require_within(mesh, mesh->placed_triangles += shown.count, MOST_TRIANGLES, "triangles");
    mesh->placements = grow(mesh->placements, mesh->placement_count, sizeof *mesh->placements);
    mesh->placements[mesh->placement_count++] = (placement){shown, to_world};
}

transform combined(const transform *outer, const transform *inner) {
    transform both = {0};
    for (size_t row = 0; row < 3; row++) {
        both.rows[row][3] = outer->rows[row][3];
        for (size_t column = 0; column < 4; column++)
            for (size_t k = 0; k < 3; k++)
                both.rows[row][column] += outer->rows[row][k] * inner->rows[k][column];
    }
    return both;
}

geometry read_geometry(const char *path) {
    geometry mesh = {.path = path};
    geometry_reader *reader = has_extension(path, ".gltf .glb") ? read_gltf_geometry
                              : has_extension(path, ".obj")     ? read_obj_geometry
                              : has_extension(path, ".ply")     ? read_ply_geometry
                              : has_extension(path, ".stl")     ? read_stl_geometry
                                                                : read_assimp_geometry;
    reader(&mesh);
    if (!mesh.placement_count)
        place_shape(&mesh, (shape){0, mesh.triangle_count}, NO_TRANSFORM);
    return mesh;
}

void free_geometry(geometry *mesh) {
    free(mesh->positions);
    free(mesh->normals);
    free(mesh->triangles);
    free(mesh->placements);
}
