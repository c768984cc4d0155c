#include "lighting.h"

#include <stdlib.h>

#include <tools/base/support.h>

/* All that lighting needs besides the normal. Colours are linear. */
typedef struct surfel {
    normal ray; /* from the camera, in the world */
    vector albedo;
    float gloss; /* 0 is matte */
    float sunlight, skylight;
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
    return (gbuffer){width,
                     height,
                     axes,
                     to_sun,
                     allocate(width * height, sizeof(normal)),
                     allocate(width * height, sizeof(surfel))};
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

gbuffer map_gbuffer(const dataset *map, size_t width, size_t height) {
    /* Whichever way the map faces becomes the way to the camera. */
    const frame axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, map->facing < 0 ? 1 : -1}};
    gbuffer view = blank_gbuffer(axes, direction_of((vector){-0.55f, 0.7f, -0.45f}), width, height);
    for (size_t i = 0; i < width * height; i++) {
        const size_t x = i % width * map->width / width, y = i / width * map->height / height;
        view.normals[i] = map->normals[y * map->width + x];
        view.surfels[i] = (surfel){{0, 0, 1}, {0.4f, 0.4f, 0.42f}, 0.5f, 1, 0.3f};
    }
    return view;
}

void free_gbuffer(gbuffer *view) {
    free(view->normals);
    free(view->surfels);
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
    const vector reflection = along(scaled(surroundings(mirrored), fresnel),
                                    highlight * at->sunlight, (vector){1, 0.96f, 0.88f});
    return along(diffuse, at->gloss, reflection);
}

/* As displayed, with a gamma of 2. `stored` is what the G-buffer gives back for pixel `i`. */
static vector shade(const gbuffer *view, size_t i, normal stored) {
    const surfel *at = &view->surfels[i];
    const vector light =
        has_direction(view->normals[i])
            ? radiance(at, to_world(&view->axes, direction_of(stored)), view->to_sun)
            : sky(at->ray);
    return (vector){sqrtf(saturated(light.x)), sqrtf(saturated(light.y)),
                    sqrtf(saturated(light.z))};
}

static normal *through(const gbuffer *view, const npk_codec *codec) {
    normal *decoded = allocate(view->width * view->height, sizeof *decoded);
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
    free(decoded);
    return drawn;
}
