#include "gallery.h"

#include <stdlib.h>
#include <string.h>

#include <tools/formats/formats.h>
#include <tools/measure/shipped.h>
#include <tools/render/lighting.h>
#include <tools/render/mesh-raster.h>
#include <tools/render/spread.h>

#include "data-uri.h"

enum { LONGEST_MAP_SIDE = 768, PANEL_WIDTH = 840, PANEL_HEIGHT = 210 };
static const double least_scale = 1.0 / 16;

typedef struct {
    const comparison *all;
    const raster *mesh; /* NULL unless that is drawn */
    normal panel_middle;
} studio;

typedef struct {
    gbuffer subject, panel;
} stage;

static size_t shrunk(size_t side, double scale) { return (size_t)ceil(scale * (double)side); }

static bool shows_map(const dataset *data) { return data->file_count && data->files->width; }

/* The user's first mesh or map if there is one, and else the scene. */
static gbuffer subject_of(const studio *in, double scale) {
    const dataset *map = &in->all->data;
    if (in->mesh)
        return mesh_gbuffer(in->mesh, shrunk(in->mesh->width, scale),
                            shrunk(in->mesh->height, scale));
    if (!shows_map(map))
        return scene_gbuffer(in->all->eye, shrunk(SCENE_WIDTH, scale), shrunk(SCENE_HEIGHT, scale));
    const size_t width = map->files->width, height = map->files->height;
    scale *= fmin(1, LONGEST_MAP_SIDE / fmax((double)width, (double)height));
    return map_gbuffer(map, map->normals, shrunk(width, scale), shrunk(height, scale));
}

static size_t bytes_of(const json_t *value) {
    size_t bytes = 0;
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)value, key, member) bytes += 32 + json_string_length(member);
    return bytes;
}

/* With `codec` NULL, from the exact normals. */
static json_t *lit_json(const stage *on, const npk_codec *codec, const npk_codec *for_subject) {
    return json_pack("{so,so}", "subject", data_uri(draw_lit(&on->subject, for_subject)), "panel",
                     data_uri(draw_lit(&on->panel, codec)));
}

/* A texel's error depends on its block, so the map is compressed at its own size. */
static json_t *lit_in_blocks_json(const dataset *map, const stage *on, const npk_codec *codec) {
    const size_t width = on->panel.width, height = on->panel.height;
    normal *texels = allocate(map->files->count, sizeof *texels);
    round_trip_in_bc5(codec, texels, map->normals, map->files->width, map->files->height);
    stage stored = {map_gbuffer(map, texels, on->subject.width, on->subject.height), on->panel};
    texels = stored.panel.normals = resize(texels, width * height, sizeof *texels);
    round_trip_in_bc5(codec, texels, on->panel.normals, (uint32_t)width, (uint32_t)height);
    json_t *drawn = lit_json(&stored, NULL, NULL);
    free_gbuffer(&stored.subject);
    free(texels);
    return drawn;
}

static json_t *pictures_json(const studio *in, const stage *on, drawn_form who) {
    /* Where the scene only stands in for the user's normals, each codec is turned to its camera. */
    const dataset *data = &in->all->data;
    const form *own = who.form;
    const bool turns = !in->mesh && !shows_map(data) && data->origin != DATA_SCENE;
    char *turned_spec = spec_facing(own->spec, (facing){2, -1});
    npk_codec *turned = turns ? try_codec(turned_spec) : NULL;
    free(turned_spec);
    json_t *drawn = own->is_in_blocks ? lit_in_blocks_json(data, on, own->codec)
                                      : lit_json(on, own->codec, turned ? turned : own->codec);
    npk_codec_close(turned);
    json_object_update_new(drawn, drawn_form_json(own, own->is_in_blocks));
    if (in->mesh) {
        /* Lower than the sphere's, which shows the largest of many errors. */
        const double top_deg = heat_top_of(&who, 4);
        json_object_set_new(drawn, "top_deg", json_real(top_deg));
        json_object_set_new(drawn, "errors",
                            data_uri(draw_errors(&on->subject, own->codec, top_deg)));
    }
    return drawn;
}

/* Sets `bytes` to what all the forms take. If that is more than `room` it is a forecast, and
 * only those that fit are drawn; or as few as it took to tell, unless `scale` is the least. */
static json_t *try_album(size_t *bytes, const studio *in, const drawn_form *wanted, size_t count,
                         double size, double scale, size_t room) {
    /* A noisy subject must not cost the panel its bands, so that shrinks by less. */
    const double for_subject = size * scale, for_panel = size * sqrt(scale);
    stage on = {subject_of(in, for_subject),
                panel_gbuffer(in->panel_middle, shrunk(PANEL_WIDTH, for_panel),
                              shrunk(PANEL_HEIGHT, for_panel))};
    json_t *exact = lit_json(&on, NULL, NULL), *forms = json_array();
    size_t used = *bytes = bytes_of(exact);
    for (size_t i = 0; i < count; i++) {
        *bytes = used / (i + 1) * (count + 1);
        if (*bytes > room && scale > least_scale)
            break;
        show_progress(i, count, "lighting");
        json_t *drawn = pictures_json(in, &on, wanted[i]);
        json_array_append_new(forms, drawn);
        if ((*bytes = used += bytes_of(drawn)) > room) {
            json_array_remove(forms, i);
            break;
        }
    }
    json_t *album = json_pack("{so,so,sf}", "exact", exact, "forms", forms, "aspect",
                              (double)on.subject.width / (double)on.subject.height);
    free_gbuffer(&on.subject);
    free_gbuffer(&on.panel);
    return album;
}

/* Pictures of one size, with the exact ones to hold them against. Takes their bytes from `room`. */
static json_t *album_of(const studio *in, const drawn_form *wanted, size_t count, double size,
                        size_t *room) {
    double scale = 1;
    for (size_t bytes;; scale *= 0.93 * sqrt((double)*room / (double)bytes)) {
        json_t *album = try_album(&bytes, in, wanted, count, size, fmax(scale, least_scale), *room);
        if (bytes <= *room || scale <= least_scale) {
            *room -= bytes < *room ? bytes : *room;
            return album;
        }
        json_decref(album);
    }
}

static json_t *albums_json(const studio *in, const drawn_list *list, size_t room) {
    /* A picture of half the size takes about a third of the bytes. */
    const size_t large = list->leading, small = list->count - large;
    const size_t for_small = room / (3 * (large + 1) + small + 1) * small;
    room -= for_small;
    json_t *albums = json_pack("[o]", album_of(in, list->forms, large, 1, &room));
    room += for_small;
    if (small)
        json_array_append_new(albums, album_of(in, list->forms + large, small, 0.5, &room));
    return albums;
}

json_t *gallery_json(const comparison *all, const drawn_list *list, size_t room) {
    const dataset *data = &all->data;
    show_progress(0, 1, "reading triangles");
    const char *path = data->file_count ? data->files->path : NULL;
    mesh_raster *taken =
        path && format_of(path)->traits & IS_MESH ? rasterize_file(path, data->flip_y) : NULL;
    const char *problem = taken && *taken->problem ? taken->problem : NULL;
    const studio in = {all, taken && !problem ? &taken->drawn : NULL,
                       data->origin == DATA_SPHERE ? direction_of((vector){0.4f, 0.3f, 0.8f})
                                                   : commonest_direction(data)};
    json_t *gallery = json_pack("{ss,so,sI,s[fff],so}", //
                                "subject",
                                in.mesh           ? "mesh"
                                : shows_map(data) ? "map"
                                                  : "scene",                                      //
                                "problem", json_text(problem),                                    //
                                "triangles", (json_int_t)(in.mesh ? in.mesh->triangle_count : 0), //
                                "panel_middle", (double)in.panel_middle.x,
                                (double)in.panel_middle.y, (double)in.panel_middle.z, //
                                "albums", albums_json(&in, list, room));
    free_mesh_raster(taken);
    return gallery;
}
