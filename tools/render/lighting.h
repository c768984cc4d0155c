/* A small deferred renderer, whose normals pass through a codec. */
#ifndef NORMPACK_RENDER_LIGHTING_H
#define NORMPACK_RENDER_LIGHTING_H

#include <tools/measure/errors.h>
#include <tools/measure/scene.h>

#include "picture.h"
#include "raster.h"

typedef struct {
    size_t width, height;
    frame axes;
    normal to_sun;   /* in the world */
    normal *normals; /* in view space; without direction where there is no surface */
    struct surfel *surfels;
    /* For a mesh, whose corners pass through the codec before they are interpolated; else NULL. */
    const raster *mesh;
    fragment *fragments;
} gbuffer;

gbuffer scene_gbuffer(camera eye, size_t width, size_t height);
/* The first of some normal maps, seen head on, with these texels: its own, or as they were stored.
 * At another size than the map's, each pixel is the nearest texel. */
gbuffer map_gbuffer(const dataset *map, const normal *texels, size_t width, size_t height);
/* Likewise a mesh, which must outlive it. */
gbuffer mesh_gbuffer(const raster *mesh, size_t width, size_t height);
/* A gently curved panel of glossy paint under strip lights, whose normals lie around `middle`. */
gbuffer panel_gbuffer(normal middle, size_t width, size_t height);
void free_gbuffer(gbuffer *view);

/* With `codec` NULL, the exact normals. */
picture draw_lit(const gbuffer *view, const npk_codec *codec);
/* How far the lit picture is from the exact one, times `gain`. */
picture draw_difference(const gbuffer *view, const npk_codec *codec, float gain);
picture draw_errors(const gbuffer *view, const npk_codec *codec, double top_deg);

#endif
