#include "verdict.h"

#include <stdlib.h>

static bool is_accurate(const comparison *all) {
    return largest_error_of(&all->verdict->steps, all->verdict->found) <= all->need.max_error;
}

bool has_recommendation(const comparison *all) {
    const verdict *given = all->verdict;
    return given->found && given->found->place.bits <= given->budget && is_accurate(all);
}

/* With no limit, the size is the one that most of the codecs have, or the least that will do. */
static void answer_for(comparison *all, purpose wanted) {
    verdict *given = all->verdict;
    free_ranking(&given->steps);
    given->steps = ranking_for(&given->forms, wanted);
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
            one->caveat = fitting->place.caveat;
        }
    }
}

static use use_of_input(const dataset *data) {
    return data->origin == DATA_SCENE ? USE_GBUFFER : data->width ? USE_TEXTURE : USE_ANY;
}

void advise(comparison *all) {
    verdict *given = all->verdict = allocate(1, sizeof *given);
    given->forms = form_set_of(&all->field, &all->data, all->eye);
    const purpose stated = all->need.purpose;
    const use likely = all->need.states_use ? stated.use : use_of_input(&all->data);
    answer_for(all, (purpose){likely, stated.blend});
    if (likely != stated.use && !has_recommendation(all))
        answer_for(all, stated);
    if (!all->field.count)
        add_contender(&all->field, nearest_miss(given)->form->entry,
                      nearest_miss(given)->form->spec);
    if (is_stated(&all->need))
        fit_contenders(all);
}

void free_advice(comparison *all) {
    free_ranking(&all->verdict->steps);
    free_form_set(&all->verdict->forms);
    free(all->verdict);
}

static char *use_reason(const comparison *all) {
    const use likely = use_of_input(&all->data);
    if (likely == USE_ANY)
        return text_of("For the sizes and formats of a GPU or a file, give --use.");
    if (likely == all->verdict->steps.purpose.use)
        return text_of("That use goes with this input. For another, give --use.");
    return text_of("It is not for %s, where nothing qualifies; --use %s tells why.",
                   purpose_title((purpose){likely, all->need.purpose.blend}), use_name(likely));
}

char **verdict_reasons(const comparison *all) {
    const verdict *given = all->verdict;
    const uint32_t budget = all->field.budget, bits = given->found->place.bits;
    const uint32_t next = room_for(given->steps.purpose, bits + 1);
    char **reasons = reasons_for(&given->steps, given->found);
    if (!limits_error(&all->need) && bits < budget && budget < next)
        append_text(&reasons, text_of("This use has no size between %u and %u bits.", bits, next));
    if (!all->need.states_use)
        append_text(&reasons, use_reason(all));
    return reasons;
}

char *miss_reason(const comparison *all) {
    const verdict *given = all->verdict;
    if (!given->found)
        return text_of("%s", obstacle_text(given->steps.nearest));
    const figure error = promised_figure(largest_error_of(&given->steps, given->found));
    const uint32_t bits = given->found->place.bits;
    if (!is_accurate(all))
        return text_of("it is the most accurate that suits, but is up to %s degrees off in %u bits",
                       error.text, bits);
    const choice *fitting = best_within_bits(&given->steps, given->budget);
    if (fitting->place.bits > given->budget)
        return text_of("it is within %s degrees, but takes %u bits", error.text, bits);
    return text_of("it is within %s degrees, but takes %u bits; in %u, %s is up to %s degrees off",
                   error.text, bits, fitting->place.bits, fitting->form->spec,
                   promised_figure(largest_error_of(&given->steps, fitting)).text);
}
