/* The user's mesh, read and rasterized in a child process, so that no file can cost the report. */
#ifndef NORMPACK_RENDER_MESH_RASTER_H
#define NORMPACK_RENDER_MESH_RASTER_H

#include "raster.h"

typedef struct {
    char problem[300]; /* why the mesh is not drawn; empty if it is */
    raster drawn;
} mesh_raster;

/* Of a file whose format IS_MESH. Never NULL. */
mesh_raster *rasterize_file(const char *path, bool flip_y);
void free_mesh_raster(mesh_raster *taken);

#endif
