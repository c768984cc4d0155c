#include "atlas.h"

#include "data-uri.h"
#include "globe.h"
#include "spread.h"

static json_t *colours_json(const pixel *stops, size_t count) {
    json_t *colours = json_array();
    for (const pixel *stop = stops; stop < stops + count; stop++)
        json_array_append_new(colours,
                              json_sprintf("#%02x%02x%02x", stop->red, stop->green, stop->blue));
    return colours;
}

/* Such as "+x", of an axis. */
static json_t *axis_json(vector axis) {
    return json_sprintf("%s%c", axis.x + axis.y + axis.z < 0 ? "\u2212" : "+",
                        axis.x != 0   ? 'x'
                        : axis.y != 0 ? 'y'
                                      : 'z');
}

static json_t *density_json(const dataset *data, const frame *view, int side) {
    double share;
    json_t *uri = data_uri(draw_density(&share, data, view, side));
    return json_pack("{so,so,sf}", "pole", axis_json(scaled(view->forward, (float)side)), "picture",
                     uri, "share", share);
}

static json_t *errors_json(const lineup *field, const frame *view, double top_deg, size_t room) {
    json_t *pairs = json_array();
    for (size_t i = 0, bytes = 0; i < field->count && bytes < room; i++) {
        show_progress(i, field->count, "mapping the sphere");
        json_t *near = data_uri(draw_hemisphere(field->contenders[i].codec, view, +1, top_deg));
        json_t *far = data_uri(draw_hemisphere(field->contenders[i].codec, view, -1, top_deg));
        bytes += json_string_length(near) + json_string_length(far);
        json_array_append_new(pairs, json_pack("[oo]", near, far));
    }
    return pairs;
}

json_t *atlas_json(const comparison *all, size_t room) {
    const frame view = view_along(heading_of(&all->data).axis);
    const double top_deg = heat_top_for(main_class_bits(&all->field));
    return json_pack("{so,so,s[oo],so,so,sf,so}",                              //
                     "right", axis_json(view.right), "up", axis_json(view.up), //
                     "sides", density_json(&all->data, &view, +1),
                     density_json(&all->data, &view, -1),                           //
                     "density_colours", colours_json(density_stops, DENSITY_STOPS), //
                     "heat_colours", colours_json(heat_stops, HEAT_STOPS),          //
                     "top_deg", top_deg,                                            //
                     "errors", errors_json(&all->field, &view, top_deg, room));
}
