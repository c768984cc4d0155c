/* The user's mesh, read and rasterized in a child process, so that no file can cost the report. */
#ifndef NORMPACK_REPORT_PORTRAIT_H
#define NORMPACK_REPORT_PORTRAIT_H

#include "raster.h"

typedef struct {
    char problem[300]; /* why the mesh is not drawn; empty if it is */
    raster drawn;
} portrait;

/* Of a file whose format IS_MESH. Never NULL. */
portrait *take_portrait(const char *path, bool flip_y);
void free_portrait(portrait *taken);

#endif
