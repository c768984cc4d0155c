#include "snippets.h"

#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>

#include <tools/advice/recipe.h>

typedef struct {
    json_t *lines, *line_places;
    json_t *shaders, *shader_places;
    size_t room;
} pool;

/* False, for good, once the room is used up. */
static bool spend(pool *all, size_t bytes) {
    all->room -= bytes < all->room ? bytes : all->room;
    return all->room;
}

static json_int_t place_of_line(pool *all, const char *line, size_t length) {
    const json_t *known = json_object_getn(all->line_places, line, length);
    if (known)
        return json_integer_value(known);
    const json_int_t place = (json_int_t)json_array_size(all->lines);
    json_object_setn_new_nocheck(all->line_places, line, length, json_integer(place));
    json_array_append_new(all->lines, json_stringn_nocheck(line, length)); /* it is ASCII */
    return place;
}

/* Each run is its first line and its length. NULL if there is no room. */
static json_t *runs_of(pool *all, const char *text) {
    json_t *runs = json_array(), *run_length = NULL;
    json_int_t next = -1;
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        const bool is_new = !json_object_getn(all->line_places, text, length);
        if (is_new && !spend(all, 2 * length + 4)) {
            json_decref(runs);
            return NULL;
        }
        const json_int_t place = place_of_line(all, text, length);
        if (place != next) {
            spend(all, 8);
            json_array_append_new(runs, json_integer(place));
            json_array_append_new(runs, run_length = json_integer(0));
        }
        json_integer_set(run_length, json_integer_value(run_length) + 1);
        next = place + 1;
    }
    return runs;
}

static json_t *shader_json(pool *all, const choice *one, const shader_language *language) {
    const npk_shader_options options = {sizeof options, language->id, snippet_target(one, language),
                                        .prefix = NULL};
    char *text = NULL;
    npk_error error;
    if (all->room && npk_shader_text_with(&text, one->form->codec, &options, &error) != NPK_OK)
        return json_pack("{so}", "problem", json_text(error.message));
    json_t *runs = text ? runs_of(all, text) : NULL;
    npk_shader_free(text);
    return json_pack("{so,so}", "command", own_text_json(snippet_command(one, language)),
                     runs ? "runs" : "problem",
                     runs ? runs
                          : json_string("This page has no room for it; its command prints it."));
}

static json_t *place_of_shader(pool *all, const choice *one) {
    char *label = snippet_command(one, shader_languages);
    json_t *place = json_object_get(all->shader_places, label);
    if (!place) {
        json_t *each = json_object();
        for (size_t i = 0; i < SHADER_LANGUAGES; i++)
            json_object_set_new(each, shader_languages[i].title,
                                shader_json(all, one, &shader_languages[i]));
        place = json_integer((json_int_t)json_array_size(all->shaders));
        json_object_set_new_nocheck(all->shader_places, label, place);
        json_array_append_new(all->shaders, each);
    }
    free(label);
    return place;
}

json_t *snippets_json(const plan plans[PLANS], const comparison *all, size_t room) {
    pool shared = {json_array(), json_object(), json_array(), json_object(), room};
    /* The likeliest to be wanted get room first. */
    place_of_shader(&shared, all->found);
    for (const plan *one = plans; one < plans + PLANS; one++)
        for (size_t i = 0; i < one->budget_answers; i++)
            place_of_shader(&shared, one->shown[i]);
    json_t *places = json_array();
    for (size_t p = 0; p < PLANS; p++) {
        show_progress(p, PLANS, "printing shaders");
        json_t *own = json_array();
        for (size_t i = 0; i < plans[p].count; i++)
            json_array_append(own, place_of_shader(&shared, plans[p].shown[i]));
        json_array_append_new(places, own);
    }
    json_decref(shared.line_places);
    json_decref(shared.shader_places);
    return json_pack("{so,so,so}", "lines", shared.lines, "shaders", shared.shaders, "places",
                     places);
}
