#include "snippets.h"

#include <string.h>

#include <normpack/shader.h>

#include <tools/base/catalog.h>
#include <tools/base/text.h>

typedef struct {
    json_t *lines, *places;
    size_t room;
} line_pool;

static json_t *pooled(line_pool *all, const char *text) {
    json_t *indices = json_array();
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        json_t *place = json_object_getn(all->places, text, length);
        const size_t bytes = 6 + (place ? 0 : 2 * length);
        if (bytes > all->room) {
            json_decref(indices);
            return json_string("It is too long for this page; `normpack shader` prints it.");
        }
        all->room -= bytes;
        if (!place) {
            place = json_integer((json_int_t)json_array_size(all->lines));
            json_object_setn_new_nocheck(all->places, text, length, place);
            json_array_append_new(all->lines, json_stringn_nocheck(text, length)); /* it is ASCII */
        }
        json_array_append(indices, place);
    }
    return indices;
}

static json_t *shader_json(line_pool *all, const npk_codec *codec, uint32_t language,
                           uint32_t target) {
    const npk_shader_options options = {sizeof options, language,
                                        language == NPK_LANGUAGE_C ? 0 : target, .prefix = NULL};
    char *text;
    npk_error error;
    if (npk_shader_text_with(&text, codec, &options, &error) != NPK_OK)
        return json_text(error.message);
    json_t *indices = pooled(all, text);
    npk_shader_free(text);
    return indices;
}

json_t *snippets_json(const json_t *answers, size_t room) {
    static const struct {
        const char *name;
        uint32_t language;
    } languages[] = {{"GLSL", NPK_LANGUAGE_GLSL},
                     {"HLSL", NPK_LANGUAGE_HLSL},
                     {"WGSL", NPK_LANGUAGE_WGSL},
                     {"Metal", NPK_LANGUAGE_MSL},
                     {"C", NPK_LANGUAGE_C}};
    line_pool all = {json_array(), json_object(), room};
    json_t *shaders = json_array();
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        show_progress(i, json_array_size(answers), "printing shaders");
        npk_codec *codec = open_codec(json_string_value(json_object_get(answer, "name")));
        const uint32_t target =
            json_is_string(json_object_get(answer, "shader_target")) ? NPK_TARGET_RGB10_A2 : 0;
        json_t *each = json_object();
        for (size_t k = 0; k < COUNT_OF(languages); k++)
            json_object_set_new(each, languages[k].name,
                                shader_json(&all, codec, languages[k].language, target));
        json_array_append_new(shaders, each);
        npk_codec_close(codec);
    }
    json_decref(all.places);
    return json_pack("{so,so}", "lines", all.lines, "shaders", shaders);
}
