#include "gallery.h"

#include <stdlib.h>
#include <string.h>

#include "globe.h"
#include "lighting.h"
#include "spread.h"

enum { MOST_BYTES = 7000000, LONGEST_MAP_SIDE = 768, LEAST_WIDTH = 32 };

/* Releases the picture. */
static json_t *data_uri(picture drawn) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static const char prefix[] = "data:image/png;base64,";
    size_t size;
    uint8_t *png = encode_png(&size, &drawn.pixels->red, picture_size(&drawn), sizeof(pixel));
    char *text = allocate(sizeof prefix + (size + 2) / 3 * 4, 1), *end = stpcpy(text, prefix);
    for (size_t i = 0; i < size; i += 3) {
        uint8_t bytes[3] = {0};
        const size_t count = size - i < 3 ? size - i : 3;
        memcpy(bytes, png + i, count);
        const int group = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
        for (size_t digit = 0; digit < 4; digit++)
            *end++ = (char)(digit > count ? '=' : digits[group >> (18 - 6 * digit) & 63]);
    }
    json_t *uri = json_string(text);
    free(text);
    free(png);
    free(drawn.pixels);
    return uri;
}

static json_t *row_at(json_t *report, size_t index) {
    return json_array_get(json_object_get(report, "codecs"), index);
}

static json_t *heat_json(double top_deg) {
    json_t *stops = json_array();
    for (size_t i = 0; i < HEAT_STOPS; i++) {
        const pixel stop = heat_stops[i];
        json_t *colour = json_sprintf("#%02x%02x%02x", stop.red, stop.green, stop.blue);
        json_array_append_new(stops, json_pack("{so,sf}", "colour", colour, "degrees",
                                               heat_stop_degrees(i, top_deg)));
    }
    return stops;
}

/* Returns the bytes that they take. */
static size_t add_globes(json_t *report, const lineup *field) {
    const double top_deg = heat_top_for(main_class_bits(field));
    json_object_set_new(report, "heat", heat_json(top_deg));
    size_t bytes = 0;
    for (size_t i = 0; i < field->count; i++) {
        show_progress(i, field->count, "mapping the sphere");
        const frame view = view_along(2);
        json_t *above = data_uri(draw_hemisphere(field->contenders[i].codec, &view, +1, top_deg));
        json_t *below = data_uri(draw_hemisphere(field->contenders[i].codec, &view, -1, top_deg));
        bytes += json_string_length(above) + json_string_length(below);
        json_object_set_new(row_at(report, i), "hemispheres", json_pack("[oo]", above, below));
    }
    return bytes;
}

/* The user's image if there is one, and else the scene. */
static gbuffer gbuffer_for(const comparison *all, double scale) {
    const dataset *map = &all->data;
    if (!map->width)
        return scene_gbuffer(all->eye, (size_t)(scale * SCENE_WIDTH),
                             (size_t)(scale * SCENE_HEIGHT));
    scale *= fmin(1, LONGEST_MAP_SIDE / fmax((double)map->width, (double)map->height));
    return map_gbuffer(map, (size_t)ceil(scale * (double)map->width),
                       (size_t)ceil(scale * (double)map->height));
}

static json_t *lit_by(const comparison *all, const contender *one, const gbuffer *view) {
    const bool turns = one->picked && !all->data.width;
    npk_codec *turned = turns ? open_facing(one->spec, -1) : NULL;
    json_t *uri = data_uri(draw_lit(view, turned ? turned : one->codec));
    npk_codec_close(turned);
    return uri;
}

/* Returns the bytes that they take; or gives up, and returns a forecast of more than `room`. */
static size_t add_lit(json_t *report, const comparison *all, const gbuffer *view, size_t room) {
    json_t *exact = data_uri(draw_lit(view, NULL));
    json_object_set_new(report, "exact", exact);
    json_object_set_new(report, "aspect", json_real((double)view->width / (double)view->height));
    const size_t count = all->field.count;
    size_t bytes = json_string_length(exact);
    for (size_t i = 0; i < count; i++) {
        if (bytes / (i + 1) * (count + 1) > room)
            return bytes / (i + 1) * (count + 1);
        show_progress(i, count, "lighting");
        json_t *lit = lit_by(all, &all->field.contenders[i], view);
        json_object_set_new(row_at(report, i), "lit", lit);
        bytes += json_string_length(lit);
    }
    return bytes;
}

void add_pictures(json_t *report, const comparison *all) {
    const size_t globes = add_globes(report, &all->field);
    const size_t room = globes < MOST_BYTES / 2 ? MOST_BYTES - globes : MOST_BYTES / 2;
    for (double scale = 1; scale > 0;) {
        const bool smallest = scale * SCENE_WIDTH <= LEAST_WIDTH;
        gbuffer view = gbuffer_for(all, scale);
        const size_t bytes = add_lit(report, all, &view, smallest ? SIZE_MAX : room);
        free_gbuffer(&view);
        if (smallest || bytes <= room)
            break;
        scale *= 0.9 * sqrt((double)room / (double)bytes);
    }
}
