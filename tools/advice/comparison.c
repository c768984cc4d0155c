#include "comparison.h"

#include <stdlib.h>
#include <string.h>

static uint32_t class_of(uint32_t bits, uint32_t budget) {
    return bits <= budget ? budget : (bits + 7) / 8 * 8;
}

uint32_t class_bits(const comparison *all, const choice *one) {
    return class_of(one->place.bits, all->codecs.budget);
}

double bound_ratio(const choice *one, double max_deg) {
    const form *own = one->form;
    return max_deg / bound_degrees(own->is_in_blocks ? 8 : stored_bits(own->codec), WHOLE_SPHERE);
}

use use_of_input(const dataset *data) {
    return data->origin == DATA_SCENE ? USE_GBUFFER : is_maps(data) ? USE_TEXTURE : USE_ANY;
}

static uint32_t commonest_bits(const lineup *codecs) {
    size_t members[33] = {0};
    uint32_t commonest = 0;
    for (size_t i = 0; i < codecs->count; i++) {
        const uint32_t bits = class_of(stored_bits(codecs->entries[i].codec), 0);
        if (++members[bits] > members[commonest])
            commonest = bits;
    }
    return commonest;
}

uint32_t usual_bits(const ranking *among) {
    const uint32_t bits =
        among->is_by_rms ? 8 : room_for(among->purpose, commonest_bits(among->all->codecs));
    const choice *found = best_within_bits(among, PREFER_ERROR, bits);
    if (!found || found->place.bits <= bits)
        return bits;
    return found->place.spare_bits ? 32 : found->place.bits;
}

static const choice *choose(const comparison *all, preference prefer) {
    return limits_error(&all->need)
               ? smallest_within_error(&all->ranked, prefer, all->need.max_error)
               : best_within_bits(&all->ranked, prefer, all->budget);
}

const choice *least_unsuited(const ranking *among) {
    const choice *least = among->nearest;
    for (const choice *one = least; one < among->nearest + among->all->codecs->count; one++)
        if (one->form && (!least->form || one->unsuited < least->unsuited))
            least = one;
    return least;
}

static void answer_for(comparison *all, purpose wanted) {
    const need *asked = &all->need;
    const uint32_t stated = all->codecs.budget;
    free_ranking(&all->ranked);
    all->ranked = ranking_for(&all->forms, wanted);
    all->prefer = asked->states_preference ? asked->prefer : usual_preference(wanted.use);
    all->budget = stated ? stated : limits_error(asked) ? 32 : usual_bits(&all->ranked);
    const choice *found = choose(all, all->prefer);
    all->found = found ? found : least_unsuited(&all->ranked);
    all->qualifies = found && found->place.bits <= all->budget &&
                     promised_error(&all->ranked, found) <= asked->max_error;
    const choice *other = choose(all, other_preference(all->prefer));
    all->other = all->qualifies && other != found ? other : NULL;
}

void best_of_each(const ranking *among, uint32_t bits, const choice **best, bool *is_shortlisted) {
    const lineup *codecs = among->all->codecs;
    for (size_t i = 0; i < codecs->count; i++)
        best[i] = best_of_entry(among, i, bits);
    for (size_t i = 0; i < codecs->count; i++) {
        is_shortlisted[i] = best[i] && best[i]->place.bits <= bits;
        for (size_t k = 0; k < codecs->count && is_shortlisted[i]; k++)
            is_shortlisted[i] = k == i || !best[k] || best[k]->place.bits > bits ||
                                !is_outdone(among, best[i], best[k]);
        is_shortlisted[i] |= best[i] && codecs->entries[i].source != FROM_CONFIG;
    }
}

static choice as_given(const comparison *all, size_t entry_index) {
    form *given = &all->forms.as_given[entry_index];
    return (choice){given,
                    {.bits = stored_bits(given->codec), .access = AS_TEXEL},
                    all->is_survey ? SUITED : all->ranked.nearest[entry_index].unsuited};
}

static void add_survey_rows(comparison *all) {
    for (size_t i = 0; i < all->codecs.count; i++)
        if (all->codecs.entries[i].fitted)
            all->rows[all->row_count++] =
                (table_row){as_given(all, i), !is_unasked_engine_format(&all->codecs.entries[i])};
}

/* Either pick takes the place of its codec's best. */
static void add_best_rows(comparison *all) {
    const size_t count = all->codecs.count;
    const choice **best = allocate(count, sizeof(choice *));
    bool *is_shortlisted = allocate(count, sizeof *is_shortlisted);
    best_of_each(&all->ranked, compared_bits(all), best, is_shortlisted);
    for (size_t i = 0; all->qualifies && i < count; i++)
        if (is_shortlisted[i] && all->codecs.entries[i].source == FROM_CONFIG)
            is_shortlisted[i] = promised_error(&all->ranked, best[i]) <= all->need.max_error;
    const choice *picks[] = {all->other, all->qualifies ? all->found : NULL};
    for (size_t i = 0; i < COUNT_OF(picks); i++)
        if (picks[i])
            best[picks[i]->form->entry] = picks[i], is_shortlisted[picks[i]->form->entry] = true;
    for (size_t i = 0; i < count; i++) {
        const bool fits = all->codecs.entries[i].fitted;
        if (best[i] && (fits || best[i]->place.bits <= all->budget))
            all->rows[all->row_count++] = (table_row){*best[i], is_shortlisted[i]};
        else if (fits)
            all->rows[all->row_count++] =
                (table_row){as_given(all, i), all->codecs.entries[i].source != FROM_CONFIG};
    }
    if (!all->row_count)
        all->rows[all->row_count++] = (table_row){*all->found, false};
    free(is_shortlisted);
    free(best);
}

static bool comes_before(const comparison *all, const choice *a, const choice *b) {
    if (a->unsuited != b->unsuited)
        return a->unsuited < b->unsuited;
    if (class_bits(all, a) != class_bits(all, b))
        return class_bits(all, a) < class_bits(all, b);
    if (a->form->errors.mean_deg != b->form->errors.mean_deg)
        return a->form->errors.mean_deg < b->form->errors.mean_deg;
    return strcmp(a->form->spec, b->form->spec) < 0;
}

static void measure_and_sort_rows(comparison *all) {
    table_row *rows = all->rows;
    form **forms = allocate(all->row_count, sizeof(form *));
    for (size_t i = 0; i < all->row_count; i++)
        forms[i] = rows[i].choice.form;
    examine_forms(&all->forms, forms, all->row_count);
    free(forms);
    for (size_t i = 1; i < all->row_count; i++) {
        const table_row next = rows[i];
        size_t at = i;
        for (; at && comes_before(all, &next.choice, &rows[at - 1].choice); at--)
            rows[at] = rows[at - 1];
        rows[at] = next;
    }
}

void run_comparison(comparison *all) {
    turn_lineup(&all->codecs, &all->data);
    all->forms = open_forms(&all->codecs, &all->data, all->eye);
    const purpose stated = all->need.purpose;
    const use likely = all->need.states_use ? stated.use : use_of_input(&all->data);
    answer_for(all, (purpose){likely, stated.blend});
    if (likely != stated.use && !all->qualifies)
        answer_for(all, stated);
    all->rows = allocate(all->codecs.count, sizeof *all->rows);
    (all->is_survey ? add_survey_rows : add_best_rows)(all);
    measure_and_sort_rows(all);
    clear_progress();
}

void free_comparison(comparison *all) {
    free(all->rows);
    free_ranking(&all->ranked);
    free_forms(&all->forms);
    free_lineup(&all->codecs);
    free_texts(all->read_flags);
    free_dataset(&all->data);
}
