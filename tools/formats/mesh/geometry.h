/* A mesh in memory, for its picture: its triangles, and where its scene places them. */
#ifndef NORMPACK_FORMATS_GEOMETRY_H
#define NORMPACK_FORMATS_GEOMETRY_H

#include <tools/formats/io/input.h>

enum { MOST_TRIANGLES = 10000000, MOST_VERTICES = 3 * MOST_TRIANGLES };

/* In doubles, since a survey's coordinates may be far from the origin. */
typedef struct {
    double at[3];
} position;

static inline normal as_normal(position from) {
    return (normal){(float)from.at[0], (float)from.at[1], (float)from.at[2]};
}

static inline position as_position(normal from) { return (position){{from.x, from.y, from.z}}; }

/* Three rows, each ending in its translation. */
typedef struct {
    double rows[3][4];
} transform;

#define NO_TRANSFORM ((transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

/* Indices of vertices, which may be out of range. */
typedef struct {
    uint32_t corners[3];
} triangle;

/* Triangles that a scene may show several times. */
typedef struct {
    size_t first, count;
} shape;

typedef struct {
    shape shown;
    transform to_world;
} placement;

typedef struct {
    const char *path;
    position *positions;
    normal *normals; /* as stored, in their own mesh's space */
    triangle *triangles;
    placement *placements;
    size_t vertex_count, triangle_count, placement_count;
    size_t placed_triangles;
    bool is_z_up; /* by its format's custom; else y is up */
} geometry;

void free_geometry(geometry *mesh);

/* `inner`, and then `outer`. */
transform combined(const transform *outer, const transform *inner);

/* ---- For the readers */

void keep_vertex(geometry *mesh, normal n, position place);
void keep_triangle(geometry *mesh, triangle added);
void place_shape(geometry *mesh, shape shown, transform to_world);

#endif
