#include "gallery.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/catalog.h>
#include <tools/formats/formats.h>

#include "data-uri.h"
#include "lighting.h"
#include "portrait.h"
#include "spread.h"

enum { LONGEST_MAP_SIDE = 768, PANEL_WIDTH = 840, PANEL_HEIGHT = 210 };
static const double least_scale = 1.0 / 16;

typedef struct {
    const comparison *all;
    const raster *mesh; /* NULL unless that is drawn */
    normal panel_middle;
} studio;

typedef struct {
    const char *name;
    npk_codec *codec;
} sitter;

typedef struct {
    gbuffer subject, panel;
} stage;

static size_t shrunk(size_t side, double scale) { return (size_t)ceil(scale * (double)side); }

/* The user's mesh or map if there is one, and else the scene. */
static gbuffer subject_of(const studio *in, double scale) {
    const dataset *map = &in->all->data;
    if (in->mesh)
        return mesh_gbuffer(in->mesh, shrunk(in->mesh->width, scale),
                            shrunk(in->mesh->height, scale));
    if (!map->width)
        return scene_gbuffer(in->all->eye, shrunk(SCENE_WIDTH, scale), shrunk(SCENE_HEIGHT, scale));
    scale *= fmin(1, LONGEST_MAP_SIDE / fmax((double)map->width, (double)map->height));
    return map_gbuffer(map, shrunk(map->width, scale), shrunk(map->height, scale));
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

static json_t *sitter_json(const studio *in, const stage *on, sitter who) {
    /* Where the scene only stands in for the user's normals, each codec is turned to its camera. */
    const dataset *data = &in->all->data;
    const bool turns = !in->mesh && !data->width && data->origin != DATA_SCENE;
    npk_codec *turned = turns ? open_facing(who.name, -1) : NULL;
    json_t *drawn = lit_json(on, who.codec, turned ? turned : who.codec);
    npk_codec_close(turned);
    const uint32_t bits = stored_bits(who.codec);
    json_object_update_new(drawn, json_pack("{ss,so,si}", "spec", npk_codec_spec(who.codec), "name",
                                            json_text(who.name), "stored_bits", (int)bits));
    if (in->mesh) {
        /* Lower than the sphere's, which shows the largest of many errors. */
        const double top_deg = heat_top_for(bits + bits % 2) / 4;
        json_object_set_new(drawn, "top_deg", json_real(top_deg));
        json_object_set_new(drawn, "errors",
                            data_uri(draw_errors(&on->subject, who.codec, top_deg)));
    }
    return drawn;
}

/* Sets `bytes` to what all the sitters take. If that is more than `room` it is a forecast, and
 * only those that fit are drawn; or as few as it took to tell, unless `scale` is the least. */
static json_t *try_album(size_t *bytes, const studio *in, const sitter *sitters, size_t count,
                         double scale, size_t room) {
    stage on = {subject_of(in, scale), panel_gbuffer(in->panel_middle, shrunk(PANEL_WIDTH, scale),
                                                     shrunk(PANEL_HEIGHT, scale))};
    json_t *exact = lit_json(&on, NULL, NULL), *forms = json_array();
    size_t used = *bytes = bytes_of(exact);
    for (size_t i = 0; i < count; i++) {
        *bytes = used / (i + 1) * (count + 1);
        if (*bytes > room && scale > least_scale)
            break;
        show_progress(i, count, "lighting");
        json_t *drawn = sitter_json(in, &on, sitters[i]);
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
static json_t *album_of(const studio *in, const sitter *sitters, size_t count, double scale,
                        size_t *room) {
    for (size_t bytes;; scale *= 0.93 * sqrt((double)*room / (double)bytes)) {
        json_t *album = try_album(&bytes, in, sitters, count, fmax(scale, least_scale), *room);
        if (bytes <= *room || scale <= least_scale) {
            *room -= bytes < *room ? bytes : *room;
            return album;
        }
        json_decref(album);
    }
}

static bool is_seated(const sitter *sitters, size_t count, const char *spec) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(npk_codec_spec(sitters[i].codec), spec) == 0)
            return true;
    return false;
}

static json_t *albums_json(const studio *in, const json_t *answers, size_t room) {
    const lineup *field = &in->all->field;
    sitter *sitters = allocate(field->count + json_array_size(answers), sizeof *sitters);
    size_t count = 0, large = 0;
    for (; count < field->count; count++)
        sitters[count] = (sitter){field->contenders[count].spec, field->contenders[count].codec};
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        const char *name = json_string_value(json_object_get(answer, "name"));
        if (!is_seated(sitters, count, json_string_value(json_object_get(answer, "spec"))))
            sitters[count++] = (sitter){name, open_codec(name)};
        large = i ? large : count; /* the first is the command's own */
    }
    large = large ? large : count;
    const size_t for_small = room / (3 * large + count + 4) * (count - large);
    room -= for_small;
    json_t *albums = json_pack("[o]", album_of(in, sitters, large, 1, &room));
    room += for_small;
    if (count > large)
        json_array_append_new(albums, album_of(in, sitters + large, count - large, 0.5, &room));
    for (size_t i = field->count; i < count; i++)
        npk_codec_close(sitters[i].codec);
    free(sitters);
    return albums;
}

json_t *gallery_json(const comparison *all, const json_t *answers, size_t room) {
    const dataset *data = &all->data;
    show_progress(0, 1, "reading triangles");
    portrait *taken = data->path && format_of(data->path)->traits & IS_MESH
                          ? take_portrait(data->path, data->flip_y)
                          : NULL;
    const char *problem = taken && *taken->problem ? taken->problem : NULL;
    const studio in = {all, taken && !problem ? &taken->drawn : NULL,
                       data->origin == DATA_SPHERE ? direction_of((vector){0.4f, 0.3f, 0.8f})
                                                   : commonest_direction(data)};
    json_t *gallery = json_pack("{ss,so,sI,s[fff],so}", //
                                "subject",
                                in.mesh       ? "mesh"
                                : data->width ? "map"
                                              : "scene",                                          //
                                "problem", json_text(problem),                                    //
                                "triangles", (json_int_t)(in.mesh ? in.mesh->triangle_count : 0), //
                                "panel_middle", (double)in.panel_middle.x,
                                (double)in.panel_middle.y, (double)in.panel_middle.z, //
                                "albums", albums_json(&in, answers, room));
    free_portrait(taken);
    return gallery;
}
