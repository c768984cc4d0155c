#include "geometry.h"

#include <stdlib.h>

static void require_within(const geometry *mesh, size_t count, size_t most, const char *what) {
    if (count > most)
        refuse(mesh->path, "it has more than %zu million %s", most / 1000000, what);
}

void keep_vertex(geometry *mesh, normal n, position place) {
    require_within(mesh, mesh->vertex_count + 1, MOST_VERTICES, "vertices");
    mesh->normals = grow(mesh->normals, mesh->vertex_count, sizeof n);
    mesh->positions = grow(mesh->positions, mesh->vertex_count, sizeof place);
    mesh->normals[mesh->vertex_count] = n;
    mesh->positions[mesh->vertex_count++] = place;
}

void keep_triangle(geometry *mesh, triangle added) {
    require_within(mesh, mesh->triangle_count + 1, MOST_TRIANGLES, "triangles");
    mesh->triangles = grow(mesh->triangles, mesh->triangle_count, sizeof added);
    mesh->triangles[mesh->triangle_count++] = added;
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

void free_geometry(geometry *mesh) {
    free(mesh->positions);
    free(mesh->normals);
    free(mesh->triangles);
    free(mesh->placements);
}
