/* Which triangle of a mesh each pixel shows, from a camera that frames it. */
#ifndef NORMPACK_RENDER_RASTER_H
#define NORMPACK_RENDER_RASTER_H

#include <tools/formats/mesh/geometry.h>
#include <tools/measure/vector.h>

enum { RASTER_SIDE = 800, RASTER_AREA = RASTER_SIDE * RASTER_SIDE };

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
