#include "atlas.h"

#include "data-uri.h"
#include <tools/render/globe.h>
#include <tools/render/spread.h>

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

/* A codec's pattern changes little with its width, so rare sizes are left out. */
static json_t *globes_json(const drawn_list *list, const frame *view, size_t room) {
    json_t *globes = json_array();
    for (size_t i = 0, bytes = 0; i < list->count && bytes < room; i++) {
        show_progress(i, list->count, "mapping the sphere");
        const drawn_form *who = &list->forms[i];
        const bool is_leading = i < list->leading;
        if (!is_leading && stored_bits(who->form->codec) % 8)
            continue;
        const double top_deg = heat_top_of(who, 16);
        json_t *near = data_uri(draw_hemisphere(who->form->codec, view, +1, top_deg));
        json_t *far = data_uri(draw_hemisphere(who->form->codec, view, -1, top_deg));
        bytes += json_string_length(near) + json_string_length(far);
        json_t *globe = json_pack("{s[oo],sf,sb}", "pictures", near, far, "top_deg", top_deg,
                                  "is_leading", is_leading);
        json_object_update_new(globe, drawn_form_json(who->form, false));
        json_array_append_new(globes, globe);
    }
    return globes;
}

json_t *atlas_json(const comparison *all, const drawn_list *list, size_t room) {
    const frame view = view_along(all->data.origin == DATA_SCENE ? 2 : heading_of(&all->data).axis);
    return json_pack("{so,so,s[oo],so,so,so}",                                 //
                     "right", axis_json(view.right), "up", axis_json(view.up), //
                     "sides", density_json(&all->data, &view, +1),
                     density_json(&all->data, &view, -1),                           //
                     "density_colours", colours_json(density_stops, DENSITY_STOPS), //
                     "heat_colours", colours_json(heat_stops, HEAT_STOPS),          //
                     "globes", globes_json(list, &view, room));
}
