/* The advice in JSON: one answer for --json, and all of them for the page. */
#include <stdlib.h>
#include <string.h>

#include "verdict.h"

/* Frees the texts. */
static json_t *texts_json(char **texts) {
    json_t *array = json_array();
    for (char **text = texts; *text; text++)
        json_array_append_new(array, json_text(*text));
    free_texts(texts);
    return array;
}

/* Frees the text. */
static void set_text(json_t *object, const char *key, char *text) {
    json_object_set_new(object, key, json_text(text));
    free(text);
}

static json_t *choice_json(const choice *one, double max_deg) {
    return json_pack("{ss,so,si,sf,ss?}", "spec", npk_codec_spec(one->form->codec), "name",
                     json_text(one->form->spec), "stored_bits", (int)one->place.bits, "max_deg",
                     max_deg, "target", one->place.target);
}

/* Frees the reasons. */
static json_t *answer_json(const ranking *steps, const choice *one, char **reasons,
                           recipe_input input) {
    json_t *answer = choice_json(one, largest_error_of(steps, one));
    json_object_update_new(answer, json_pack("{ss?,so,so}", "shader_target",
                                             one->place.shares_texel ? "rgb10a2" : NULL, "reasons",
                                             texts_json(reasons), "commands",
                                             texts_json(commands_for(steps, one, input))));
    set_text(answer, "ini", section_for(one->form));
    return answer;
}

/* Frees the reason. */
static json_t *miss_json(const ranking *steps, const choice *one, char *reason) {
    json_t *miss = choice_json(one, largest_error_of(steps, one));
    set_text(miss, "reason", reason);
    return miss;
}

static json_t *need_json(const comparison *all) {
    const purpose wanted = all->verdict->steps.purpose;
    return json_pack("{ss,sb,si,so}", "use", use_name(wanted.use), "blend", wanted.blend, "budget",
                     (int)all->verdict->budget, "max_error",
                     limits_error(&all->need) ? json_real(all->need.max_error) : json_null());
}

json_t *verdict_json(const comparison *all) {
    const verdict *given = all->verdict;
    const bool qualifies = has_recommendation(all);
    return json_pack(
        "{so,so,so}", "need", need_json(all), "recommended",
        qualifies ? answer_json(&given->steps, given->found, verdict_reasons(all), input_of(all))
                  : json_null(),
        "nearest_miss",
        qualifies ? json_null() : miss_json(&given->steps, nearest_miss(given), miss_reason(all)));
}

static json_t *form_json(const ranking *steps, const choice *one) {
    const error_figures errors = sampled_errors(steps->all, one->form, steps->ground);
    const estimate *largest = &one->form->largest[steps->ground];
    json_t *figures = choice_json(one, fmax(errors.max_deg, largest->degrees));
    json_object_update_new(figures, json_pack("{sf,sf,sI}", "mean_deg", errors.mean_deg, "p99_deg",
                                              errors.p99_deg, "out_of_domain",
                                              (json_int_t)errors.out_of_domain));
    return figures;
}

static json_t *entry_json(const ranking *steps, size_t index) {
    const lineup *field = steps->all->field;
    json_t *forms = json_array(), *row = json_null();
    for (uint32_t bits = 8; bits <= 32; bits++) {
        const choice *best = best_of_entry(steps, index, bits);
        if (best)
            json_array_append_new(forms, form_json(steps, best));
    }
    for (size_t i = 0; i < field->count; i++)
        if (field->contenders[i].entry == index)
            row = json_integer((json_int_t)i);
    return json_pack("{so,so,ss?,so}", "name", json_text(field->entries[index].spec), "row", row,
                     "unsuited", obstacle_text(steps->obstacles[index]), "forms", forms);
}

static json_t *plan_json(const ranking *steps, recipe_input input) {
    json_t *answers = json_array(), *by_budget = json_array(), *codecs = json_array();
    json_int_t first_of_size = 0;
    for (uint32_t bits = 0; bits <= 32; bits++) {
        const choice *winners[MOST_WINNERS];
        const size_t count = bits >= 8 ? winners_at(steps, bits, winners) : 0;
        first_of_size = count ? (json_int_t)json_array_size(answers) : first_of_size;
        json_array_append_new(by_budget, steps->count ? json_integer(first_of_size) : json_null());
        for (size_t i = 0; i < count; i++) {
            json_t *answer = answer_json(steps, winners[i], reasons_for(steps, winners[i]), input);
            json_object_set_new(answer, "codec", json_integer((json_int_t)winners[i]->form->entry));
            json_array_append_new(answers, answer);
        }
    }
    for (size_t i = 0; i < steps->all->field->entry_count; i++)
        json_array_append_new(codecs, entry_json(steps, i));
    const purpose wanted = steps->purpose;
    json_t *miss = steps->count ? json_null()
                                : miss_json(steps, &steps->unsuited,
                                            text_of("%s", obstacle_text(steps->nearest)));
    const bool on_data = steps->ground == ON_DATA || steps->all->data->origin == DATA_SPHERE;
    return json_pack("{sI,sb,ss,sb,ss,sb,so,so,so,so}", "sample_count",
                     (json_int_t)steps->all->samples[steps->ground].count, "on_data", on_data,
                     "use", use_name(wanted.use), "blend", wanted.blend, "title",
                     purpose_title(wanted), "mixes", mixes(wanted), "answers", answers, "by_budget",
                     by_budget, "miss", miss, "codecs", codecs);
}

json_t *advice_json(const comparison *all) {
    recipe_input input = input_of(all);
    input.path = input.path ? basename(input.path) : NULL; /* a page gets passed around */
    json_t *plans = json_array();
    for (size_t i = 0; i < 2 * (size_t)USES; i++) {
        show_progress(i, 2 * (size_t)USES, "weighing each use");
        ranking steps = ranking_for(&all->verdict->forms, (purpose){(use)(i / 2), i % 2});
        json_array_append_new(plans, plan_json(&steps, input));
        free_ranking(&steps);
    }
    return json_pack("{so,so}", "start", need_json(all), "plans", plans);
}
