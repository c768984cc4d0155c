#include "lighting.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>

#include "spread.h"

/* All that lighting needs besides the normal. Colours are linear. */
typedef struct surfel {
    normal ray; /* from the camera, in the world */
    vector albedo;
    float gloss; /* 0 is matte */
    float sunlight, skylight;
    bool is_indoors; /* where it mirrors strip lights, and not the sky */
} surfel;

static surfel surfel_of(scene_pixel from) {
    surfel made = {
        .ray = from.ray, .sunlight = sunlight_at(from.seen), .skylight = skylight_at(from.seen)};
    if (from.seen.surface == SURFACE_SPHERE) {
        made.albedo = (vector){0.015f, 0.13f, 0.17f};
        made.gloss = 1;
    } else if (from.seen.surface == SURFACE_FLOOR) {
        made.albedo = (vector){0.44f, 0.44f, 0.45f};
    } else {
        made.albedo = (vector){0.58f, 0.43f, 0.29f};
    }
    return made;
}

static gbuffer blank_gbuffer(frame axes, normal to_sun, size_t width, size_t height) {
    return (gbuffer){.width = width,
                     .height = height,
                     .axes = axes,
                     .to_sun = to_sun,
                     .normals = allocate(width * height, sizeof(normal)),
                     .surfels = allocate(width * height, sizeof(surfel))};
}

gbuffer scene_gbuffer(camera eye, size_t width, size_t height) {
    gbuffer view = blank_gbuffer(frame_of(eye), TO_SUN, width, height);
    scene_pixel *pixels = cast_scene(eye, width, height);
    for (size_t i = 0; i < width * height; i++) {
        view.normals[i] = to_view(&view.axes, pixels[i].seen.normal);
        view.surfels[i] = surfel_of(pixels[i]);
    }
    free(pixels);
    return view;
}

#define FROM_UPPER_LEFT direction_of((vector){-0.55f, 0.7f, -0.45f})

/* The axes of normals that `view` sees, in a world whose z leads away from the camera. */
static frame axes_seen_by(frame view) {
    return (frame){{view.right.x, view.up.x, -view.forward.x},
                   {view.right.y, view.up.y, -view.forward.y},
                   {view.right.z, view.up.z, -view.forward.z}};
}

/* Of the pixel in a picture of another size that lies nearest to pixel `i`. */
static size_t nearest_index(const gbuffer *view, size_t i, size_t width, size_t height) {
    return i / view->width * height / view->height * width + i % view->width * width / view->width;
}

/* From the middle of the picture, in halves of its longer side. */
static vector place_of(const gbuffer *view, size_t i) {
    const size_t row = i / view->width,
                 side = view->width > view->height ? view->width : view->height;
    return scaled((vector){(float)(2 * (i % view->width) + 1) - (float)view->width,
                           (float)view->height - (float)(2 * row + 1), 0},
                  1 / (float)side);
}

gbuffer map_gbuffer(const dataset *map, const normal *texels, size_t width, size_t height) {
    /* Whichever way the map faces becomes the way to the camera. */
    const heading faces = heading_of(map);
    frame seen = view_along(faces.axis);
    seen.forward = scaled(seen.forward, (float)faces.side);
    gbuffer view = blank_gbuffer(axes_seen_by(seen), FROM_UPPER_LEFT, width, height);
    for (size_t i = 0; i < width * height; i++) {
        view.normals[i] = texels[nearest_index(&view, i, map->files->width, map->files->height)];
        view.surfels[i] = (surfel){{0, 0, 1}, {0.4f, 0.4f, 0.42f}, 0.5f, 1, 0.3f, false};
    }
    return view;
}

/* With `codec` NULL, from the exact corners. */
static void interpolate(normal *normals, const gbuffer *view, const npk_codec *codec) {
    const raster *mesh = view->mesh;
    normal(*corners)[3] = allocate(mesh->facet_count, sizeof *corners);
    for (size_t i = 0; i < mesh->facet_count; i++)
        memcpy(corners[i], mesh->facets[i].corners, sizeof *corners);
    if (codec)
        round_trip(codec, (normal *)corners, (normal *)corners, 3 * mesh->facet_count, NULL);
    for (size_t i = 0; i < view->width * view->height; i++) {
        const fragment at = view->fragments[i];
        if (!at.facet)
            continue;
        const normal *own = corners[at.facet - 1];
        const vector sum = along(scaled(own[0], 1 - at.second - at.third), at.second, own[1]);
        normals[i] = to_view(&mesh->facets[at.facet - 1].to_camera, along(sum, at.third, own[2]));
    }
    free(corners);
}

gbuffer mesh_gbuffer(const raster *mesh, size_t width, size_t height) {
    const normal to_sun = direction_of((vector){-0.45f, 0.55f, -0.7f});
    gbuffer view = blank_gbuffer(view_along(2), to_sun, width, height);
    view.mesh = mesh;
    view.fragments = allocate(width * height, sizeof *view.fragments);
    for (size_t i = 0; i < width * height; i++) {
        view.fragments[i] = mesh->fragments[nearest_index(&view, i, mesh->width, mesh->height)];
        /* Rays that fan out move a reflection across a flat face, and so show its error. */
        const normal ray = direction_of(along((vector){0, 0, 1}, 0.25f, place_of(&view, i)));
        view.surfels[i] = (surfel){ray, {0.36f, 0.2f, 0.08f}, 1, 1, 0.5f, false};
    }
    interpolate(view.normals, &view, NULL);
    return view;
}

gbuffer panel_gbuffer(normal middle, size_t width, size_t height) {
    const frame nearest = view_along(fabsf(middle.y) > 0.7f ? 1 : 2);
    const normal up = direction_of(along(nearest.up, -dot(nearest.up, middle), middle));
    const frame seen = {cross(up, middle), up, middle};
    gbuffer view = blank_gbuffer(axes_seen_by(seen), FROM_UPPER_LEFT, width, height);
    for (size_t i = 0; i < width * height; i++) {
        const vector at = place_of(&view, i);
        const float swell = 0.07f * sinf(3.2f * at.x + 2 * at.y);
        const vector tilted = {0.36f * at.x + swell, 0.5f * at.y + 0.7f * swell, 1};
        view.normals[i] = to_world(&seen, direction_of(tilted));
        view.surfels[i] = (surfel){.ray = direction_of(along((vector){0, 0, 1}, 0.2f, at)),
                                   .albedo = {0.004f, 0.02f, 0.07f},
                                   .gloss = 1,
                                   .skylight = 3,
                                   .is_indoors = true};
    }
    return view;
}

void free_gbuffer(gbuffer *view) {
    free(view->normals);
    free(view->surfels);
    free(view->fragments);
}

/* value^(2^doublings) */
static float sharpened(float value, int doublings) {
    if (value < 0.25f) /* next to nothing, by way of slow denormals */
        return 0;
    double power = value;
    while (doublings--)
        power *= power;
    return power < 1e-6 ? 0 : (float)power;
}

static vector sky(normal towards) {
    return mixed((vector){0.72f, 0.80f, 0.90f}, (vector){0.14f, 0.32f, 0.72f},
                 saturated(1.6f * towards.y));
}

/* What a glossy surface mirrors. Its crisp horizon shows a wrong normal as a ragged line. */
static vector surroundings(normal towards) {
    return mixed((vector){0.16f, 0.14f, 0.12f}, sky(towards), saturated(0.5f + 24 * towards.y));
}

/* Long tubes with a glow around each, as where car bodies are inspected. */
static vector strip_lights(normal towards) {
    const float place = 4.5f * (towards.y + 0.12f * towards.x);
    const float gap = 2 * fabsf(place - roundf(place)), glow = (1 - gap) * (1 - gap);
    return along(scaled((vector){0.25f, 0.7f, 1.5f}, glow), saturated(4 - 16 * gap),
                 (vector){6, 5.6f, 4.8f});
}

static vector radiance(const surfel *at, normal n, normal to_sun) {
    const float lambert = saturated(dot(n, to_sun)) * at->sunlight;
    const vector diffuse = scaled(at->albedo, 0.24f * at->skylight + 1.25f * lambert);
    if (at->gloss == 0)
        return diffuse;
    const float facing = -dot(at->ray, n), grazing = 1 - saturated(facing);
    const normal mirrored = along(at->ray, 2 * facing, n);
    const float fresnel = 0.14f + 0.7f * grazing * grazing * grazing * grazing;
    const float glint = dot(mirrored, to_sun);
    const float highlight = 0.25f * sharpened(glint, 4) + 1.5f * sharpened(glint, 7);
    const vector around = at->is_indoors ? strip_lights(mirrored) : surroundings(mirrored);
    const vector reflection =
        along(scaled(around, fresnel), highlight * at->sunlight, (vector){1, 0.96f, 0.88f});
    return along(diffuse, at->gloss, reflection);
}

#define BACKDROP ((vector){0.2f, 0.22f, 0.25f}) /* of a mesh, as displayed */

/* As displayed, with a gamma of 2. `stored` is what the G-buffer gives back for pixel `i`. */
static vector shade(const gbuffer *view, size_t i, normal stored) {
    const surfel *at = &view->surfels[i];
    if (view->mesh && !view->fragments[i].facet)
        return BACKDROP;
    const vector light =
        has_direction(view->normals[i])
            ? radiance(at, to_world(&view->axes, direction_of(stored)), view->to_sun)
            : sky(at->ray);
    return (vector){sqrtf(saturated(light.x)), sqrtf(saturated(light.y)),
                    sqrtf(saturated(light.z))};
}

static normal *through(const gbuffer *view, const npk_codec *codec) {
    normal *decoded = allocate(view->width * view->height, sizeof *decoded);
    if (view->mesh)
        interpolate(decoded, view, codec);
    else
        round_trip(codec, decoded, view->normals, view->width * view->height, NULL);
    return decoded;
}

picture draw_lit(const gbuffer *view, const npk_codec *codec) {
    picture drawn = blank_picture(view->width, view->height);
    normal *decoded = codec ? through(view, codec) : NULL;
    for (size_t i = 0; i < view->width * view->height; i++)
        drawn.pixels[i] = pixel_of(shade(view, i, decoded ? decoded[i] : view->normals[i]));
    free(decoded);
    return drawn;
}

picture draw_difference(const gbuffer *view, const npk_codec *codec, float gain) {
    picture drawn = blank_picture(view->width, view->height);
    normal *decoded = through(view, codec);
    for (size_t i = 0; i < view->width * view->height; i++) {
        const vector gap = minus(shade(view, i, decoded[i]), shade(view, i, view->normals[i]));
        drawn.pixels[i] =
            pixel_of(scaled((vector){fabsf(gap.x), fabsf(gap.y), fabsf(gap.z)}, gain));
    }
    free(decoded);
    return drawn;
}

picture draw_errors(const gbuffer *view, const npk_codec *codec, double top_deg) {
    picture drawn = blank_picture(view->width, view->height);
    normal *decoded = through(view, codec);
    for (size_t i = 0; i < view->width * view->height; i++)
        if (has_direction(view->normals[i]))
            drawn.pixels[i] = heat_of(error_degrees(view->normals[i], decoded[i]), top_deg);
        else if (view->mesh)
            drawn.pixels[i] = pixel_of(BACKDROP);
    free(decoded);
    return drawn;
}
