/* Where a dataset's normals lie on the sphere. */
#ifndef NORMPACK_RENDER_SPREAD_H
#define NORMPACK_RENDER_SPREAD_H

#include <tools/measure/dataset.h>
#include <tools/measure/vector.h>

/* The axis that they gather around: z, unless it is clearly another. */
typedef struct {
    size_t axis; /* 0, 1 or 2 for x, y or z */
    int side;    /* +1 or -1 */
} heading;

heading heading_of(const dataset *data);

/* What is to the right, what is up and what comes towards the eye, looking back along an axis. */
frame view_along(size_t axis);

/* A direction that as many of them are near as any. */
normal commonest_direction(const dataset *data);

#endif
