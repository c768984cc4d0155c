#include "advice.h"

#include <stdlib.h>
#include <string.h>

#include "reasons.h"
#include "recipe.h"

struct verdict {
    repertoire forms;
    ladder steps;
    bool is_assumed;     /* the use was not stated, but goes with the input */
    uint32_t budget;     /* the one in force */
    const choice *found; /* the answer or the nearest miss; NULL if nothing suits the use */
};

static bool limits_error(const need *asked) { return isfinite(asked->max_error); }

static bool is_accurate(const comparison *all) {
    return largest_error_of(&all->verdict->steps, all->verdict->found) <= all->need.max_error;
}

bool has_recommendation(const comparison *all) {
    const verdict *given = all->verdict;
    return given->found && given->found->place.bits <= given->budget && is_accurate(all);
}

/* With no limit at all, the size is the one that most of the codecs have, or the least that does.
 */
static void answer_for(comparison *all, purpose wanted) {
    verdict *given = all->verdict;
    free_ladder(&given->steps);
    given->steps = ladder_for(&given->forms, wanted);
    const uint32_t stated = all->field.budget;
    if (limits_error(&all->need)) {
        given->budget = stated ? stated : 32;
        given->found = smallest_within_error(&given->steps, all->need.max_error);
        return;
    }
    given->budget = stated ? stated : room_for(wanted, main_class_bits(&all->field));
    given->found = best_within_bits(&given->steps, given->budget);
    if (!stated && given->found && given->found->place.bits > given->budget)
        given->budget = given->found->place.bits;
}

/* The entry's best form within `room`, or else its smallest. */
static const choice *choice_for(const verdict *given, size_t entry_index, uint32_t room) {
    const choice *found =
        given->found && given->found->form->entry == entry_index && given->found->place.bits == room
            ? given->found
            : NULL;
    for (uint32_t bits = room; !found && bits >= 8; bits--)
        found = best_of_entry(&given->steps, entry_index, bits);
    for (uint32_t bits = room + 1; !found && bits <= 32; bits++)
        found = best_of_entry(&given->steps, entry_index, bits);
    return found;
}

static void fit_contenders(comparison *all) {
    const verdict *given = all->verdict;
    const uint32_t room = has_recommendation(all) ? given->found->place.bits : given->budget;
    for (size_t i = 0; i < all->field.count; i++) {
        contender *one = &all->field.contenders[i];
        const choice *fitting = choice_for(given, one->entry, room);
        one->unsuited = given->steps.obstacles[one->entry];
        if (fitting) {
            change_form(one, fitting->form->spec);
            one->stored_bits = fitting->place.bits;
        }
    }
}

static use use_of_input(const dataset *data) {
    return data->origin == DATA_SCENE ? USE_GBUFFER : data->width ? USE_TEXTURE : USE_ANY;
}

void advise(comparison *all) {
    verdict *given = all->verdict = allocate(1, sizeof *given);
    given->forms = repertoire_of(&all->field, &all->data, all->eye);
    const purpose stated = all->need.purpose;
    if (stated.use == USE_ANY && use_of_input(&all->data) != USE_ANY) {
        answer_for(all, (purpose){use_of_input(&all->data), stated.blend});
        given->is_assumed = has_recommendation(all);
    }
    if (!given->is_assumed)
        answer_for(all, stated);
    if (is_stated(&all->need))
        fit_contenders(all);
}

void free_advice(comparison *all) {
    free_ladder(&all->verdict->steps);
    free_repertoire(&all->verdict->forms);
    free(all->verdict);
}

/* ---- In words ---- */

/* To free. */
static char *miss_reason(const comparison *all) {
    const verdict *given = all->verdict;
    if (!given->found)
        return text_of("%s", obstacle_text(given->steps.nearest));
    const figure error = promised_figure(largest_error_of(&given->steps, given->found));
    const uint32_t bits = given->found->place.bits;
    if (is_accurate(all))
        return text_of("it is within %s degrees, but takes %u bits", error.text, bits);
    return text_of("it is the most accurate that suits, but is up to %s degrees off in %u bits",
                   error.text, bits);
}

static const choice *nearest_miss(const verdict *given) {
    return given->found ? given->found : &given->steps.unsuited;
}

static void print_wrapped(const char *sentence) {
    enum { WIDTH = 96 };
    char *clean = printable(sentence);
    const char *lead = "  - ";
    for (const char *at = clean; *at; lead = "    ") {
        const char *space = strlen(at) > WIDTH ? memrchr(at, ' ', WIDTH + 1) : NULL;
        const size_t length = space ? (size_t)(space - at) : strlen(at);
        printf("%s%.*s\n", lead, (int)length, at);
        at += length + !!space;
    }
    free(clean);
}

static void print_limits(const comparison *all) {
    printf("for %s", purpose_title(all->verdict->steps.purpose));
    if (all->field.budget || !limits_error(&all->need))
        printf(" in %u bits", all->verdict->budget);
    if (limits_error(&all->need))
        printf(" within %g degrees", all->need.max_error);
}

static recipe_input input_of(const comparison *all) {
    return (recipe_input){all->data.path, all->read_flags};
}

static void print_miss(const comparison *all) {
    fputs("\nNothing qualifies ", stdout);
    print_limits(all);
    fputs(".\nThe nearest miss is ", stdout);
    put_printable(nearest_miss(all->verdict)->form->spec, stdout);
    char *reason = miss_reason(all);
    printf(":\n  %s.\n", reason);
    free(reason);
}

void print_verdict(const comparison *all) {
    const verdict *given = all->verdict;
    if (!has_recommendation(all)) {
        print_miss(all);
        return;
    }
    fputs("\nRecommended ", stdout);
    print_limits(all);
    fputs(": ", stdout);
    put_printable(given->found->form->spec, stdout);
    putchar('\n');
    char **reasons = reasons_for(&given->steps, given->found);
    for (char **reason = reasons; *reason; reason++)
        print_wrapped(*reason);
    free_texts(reasons);
    if (all->need.purpose.use == USE_ANY)
        print_wrapped(given->is_assumed
                          ? "That use goes with this input. For another, give --use."
                          : "For the sizes and formats of a GPU or a file, give --use.");
    putchar('\n');
    char **commands = commands_for(&given->steps, given->found, input_of(all));
    for (char **command = commands; *command; command++)
        printf("  %s\n", *command);
    free_texts(commands);
}

/* ---- In JSON ---- */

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

static json_t *answer_json(const ladder *steps, const choice *one, recipe_input input) {
    json_t *answer = choice_json(one, largest_error_of(steps, one));
    json_object_update_new(answer, json_pack("{ss?,so,so}", "shader_target",
                                             one->place.shares_texel ? "rgb10a2" : NULL, "reasons",
                                             texts_json(reasons_for(steps, one)), "commands",
                                             texts_json(commands_for(steps, one, input))));
    set_text(answer, "ini", section_for(one->form));
    return answer;
}

/* Frees the reason. */
static json_t *miss_json(const ladder *steps, const choice *one, char *reason) {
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
        qualifies ? answer_json(&given->steps, given->found, input_of(all)) : json_null(),
        "nearest_miss",
        qualifies ? json_null() : miss_json(&given->steps, nearest_miss(given), miss_reason(all)));
}

static json_t *form_json(const ladder *steps, const choice *one) {
    const error_figures errors = sampled_errors(steps->all, one->form, steps->ground);
    const estimate *largest = &one->form->largest[steps->ground];
    json_t *figures = choice_json(one, fmax(errors.max_deg, largest->degrees));
    json_object_update_new(figures, json_pack("{sf,sf,sI}", "mean_deg", errors.mean_deg, "p99_deg",
                                              errors.p99_deg, "out_of_domain",
                                              (json_int_t)errors.out_of_domain));
    return figures;
}

static json_t *entry_json(const ladder *steps, size_t index) {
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

static json_t *plan_json(const ladder *steps, recipe_input input) {
    json_t *answers = json_array(), *by_budget = json_array(), *codecs = json_array();
    json_int_t first_of_size = 0;
    for (uint32_t bits = 0; bits <= 32; bits++) {
        const choice *rungs[MOST_RUNGS];
        const size_t count = bits >= 8 ? rungs_at(steps, bits, rungs) : 0;
        first_of_size = count ? (json_int_t)json_array_size(answers) : first_of_size;
        json_array_append_new(by_budget, steps->count ? json_integer(first_of_size) : json_null());
        for (size_t i = 0; i < count; i++) {
            json_t *answer = answer_json(steps, rungs[i], input);
            json_object_set_new(answer, "codec", json_integer((json_int_t)rungs[i]->form->entry));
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
        ladder steps = ladder_for(&all->verdict->forms, (purpose){(use)(i / 2), i % 2});
        json_array_append_new(plans, plan_json(&steps, input));
        free_ladder(&steps);
    }
    return json_pack("{so,so}", "start", need_json(all), "plans", plans);
}
