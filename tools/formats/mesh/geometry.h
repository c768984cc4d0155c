/* A mesh's triangles and where they stand, which only its picture needs. A reader stops the command
 * at a bad file or a limit, and assimp may crash or hang, so call them in a child process. */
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

/* Three rows, each ending in its translation. */
typedef struct {
    double rows[3][4];
} transform;

#define NO_TRANSFORM ((transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

typedef struct {
    size_t position, normal;
} corner;

/* Its indices may be out of range. */
typedef struct {
    uint32_t positions[3], normals[3];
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
    size_t position_count, normal_count, triangle_count, placement_count;
    size_t placed_triangles;
    bool is_z_up; /* by its format's custom; else y is up */
} geometry;

/* Of a file whose format IS_MESH. */
geometry read_geometry(const char *path);
void free_geometry(geometry *mesh);

/* `inner`, and then `outer`. */
transform combined(const transform *outer, const transform *inner);

/* ---- For the readers */

void add_position(geometry *mesh, position added);
void add_normal(geometry *mesh, normal added);
void add_triangle(geometry *mesh, corner a, corner b, corner c);
void place_shape(geometry *mesh, shape shown, transform to_world);

/* A polygon, which becomes a fan. Zero it, then add each corner in turn. */
typedef struct {
    corner first, last;
    size_t corners;
} polygon;

void add_corner(geometry *mesh, polygon *face, corner added);

/* Those of formats without a scene place nothing. */
typedef void geometry_reader(geometry *mesh);
geometry_reader read_gltf_geometry, read_obj_geometry, read_ply_geometry, read_stl_geometry,
    read_assimp_geometry;

#endif
