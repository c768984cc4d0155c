/* A comparison as JSON. */
#include <stdlib.h>

#include "reasons.h"
#include "recipe.h"

json_t *texts_json(char **texts) {
    json_t *array = json_array();
    for (char **text = texts; text && *text; text++)
        json_array_append_new(array, json_text(*text));
    free_texts(texts);
    return array;
}

json_t *own_text_json(char *text) {
    json_t *value = json_text(text);
    free(text);
    return value;
}

json_t *choice_json(const ranking *among, const choice *one) {
    form *own = one->form;
    const op_counts ops = ops_of(own, one->place.access);
    json_t *object =
        json_pack("{ss,so,si,si,si,ss?,so,so}",                     //
                  "spec", npk_codec_spec(own->codec),               //
                  "name", json_text(own->spec),                     //
                  "bits", (int)npk_codec_request(own->codec)->bits, //
                  "stored_bits", (int)one->place.bits,              //
                  "spare_bits", (int)one->place.spare_bits,         //
                  "target", one->place.target,                      //
                  "encode_ops", ops.has_shader ? json_integer(ops.encode) : json_null(),
                  "decode_ops", ops.has_shader ? json_integer(ops.decode) : json_null());
    if (compresses(among) && !one->unsuited)
        json_object_set_new(object, "zstd_bytes",
                            json_integer((json_int_t)zstd_bytes_of(among->all, own)));
    return object;
}

json_t *measured_json(const choice *one) {
    const error_figures *errors = &one->form->errors;
    const sweep_figures *swept = &one->form->sweep;
    json_t *figures = json_pack("{sf,sf,sf,sf,sI,sf}", "mean_deg", errors->mean_deg, "rms_deg",
                                errors->rms_deg, "p99_deg", errors->p99_deg, "max_deg",
                                errors->max_deg, "out_of_domain", (json_int_t)errors->out_of_domain,
                                "bound_ratio", bound_ratio(one, errors->max_deg));
    if (one->form->is_swept)
        json_object_update_new(figures,
                               json_pack("{sf,sf,sf}", "sweep_max_deg", swept->max_deg, "jump_deg",
                                         swept->jump_deg, "swing", swept->swing));
    return figures;
}

static json_t *row_json(const comparison *all, const choice *one) {
    json_t *row = choice_json(&all->ranked, one);
    json_object_update_new(row, measured_json(one));
    if (one->unsuited)
        json_object_set_new(row, "unsuited", json_string(obstacle_text(one->unsuited)));
    else if (!all->is_survey)
        json_object_set_new(row, "promised_deg", json_real(promised_error(&all->ranked, one)));
    return row;
}

static json_t *pick_json(const comparison *all, const choice *one) {
    json_t *pick = choice_json(&all->ranked, one);
    json_object_set_new(pick, "max_deg", json_real(promised_error(&all->ranked, one)));
    if (all->ranked.is_by_rms)
        json_object_set_new(pick, "rms_deg", json_real(deciding_error(&all->ranked, one)));
    return pick;
}

/* Frees the reasons. */
static json_t *answer_json(const comparison *all, const choice *one, char **reasons) {
    json_t *answer = pick_json(all, one);
    char **commands = commands_for(&all->ranked, one, (recipe_input){.flags = all->read_flags});
    json_object_update_new(
        answer, json_pack("{ss?,so,so,so}", "shader_target",
                          snippet_target(one, shader_languages) ? "rgb10a2" : NULL, "reasons",
                          texts_json(reasons), "commands", texts_json(commands), "ini",
                          own_text_json(section_for(one->form))));
    char **for_gltf = is_for_meshes(all->ranked.purpose) ? gltf_commands(&all->data, false) : NULL;
    json_object_set_new(answer, "gltf_commands", texts_json(for_gltf));
    return answer;
}

static json_t *miss_json(const comparison *all) {
    json_t *miss = pick_json(all, all->found);
    json_object_set_new(miss, "reason", own_text_json(miss_reason(all)));
    return miss;
}

json_t *need_json(const comparison *all) {
    const purpose wanted = all->ranked.purpose;
    return json_pack("{ss,sb,ss,si,so}", "use", use_name(wanted.use), "blend", wanted.blend,
                     "prefer", preference_name(all->prefer), "budget", (int)all->budget,
                     "max_error",
                     limits_error(&all->need) ? json_real(all->need.max_error) : json_null());
}

json_t *comparison_json(const comparison *all) {
    json_t *rows = json_array();
    for (size_t i = 0; i < all->row_count; i++)
        json_array_append_new(rows, row_json(all, &all->rows[i].choice));
    return json_pack(
        "{so,sI,sI,so,so,so?,so?,so?}", "input", json_text(all->data.name),             //
        "count", (json_int_t)all->data.count, "invalid", (json_int_t)all->data.invalid, //
        "codecs", rows, "need", need_json(all),                                         //
        "recommended", all->qualifies ? answer_json(all, all->found, answer_reasons(all)) : NULL,
        "alternative",
        all->other ? answer_json(all, all->other, reasons_for(&all->ranked, all->other)) : NULL,
        "nearest_miss", all->qualifies ? NULL : miss_json(all));
}
