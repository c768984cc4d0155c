/* Which triangle of a mesh each pixel shows, in two views from opposite sides. A codec that holds
 * only half the sphere can look right in one. */
#ifndef NORMPACK_RENDER_RASTER_H
#define NORMPACK_RENDER_RASTER_H

#include <tools/formats/mesh/geometry.h>
#include <tools/measure/vector.h>

enum { VIEW_SIDE = 560, RASTER_AREA = 2 * VIEW_SIDE * VIEW_SIDE };

/* A triangle that can be seen. */
typedef struct {
    normal corners[3]; /* of unit length, in its mesh's space, where a codec gets them */
    frame to_camera;   /* for to_view: from there to the scene's view space */
} facet;

typedef struct {
    uint32_t facet;      /* from 1; 0 where there is none */
    float second, third; /* the weights of those corners */
} fragment;

/* It has no pointers, so that a child process can fill it in. */
typedef struct {
    size_t width, height, facet_count, triangle_count;
    fragment fragments[RASTER_AREA]; /* rows from the top */
    facet facets[RASTER_AREA];
} raster;

/* Fills in a zeroed raster, or returns why there is nothing to show. Triangles with a bad position,
 * normal or index are left out. */
const char *rasterize(raster *into, const geometry *mesh);

#endif
