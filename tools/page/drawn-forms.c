#include "drawn-forms.h"

#include <stdlib.h>
#include <string.h>

static void add_drawn(drawn_list *list, form *one, scope where) {
    for (size_t i = 0; i < list->count; i++) {
        const form *known = list->forms[i].form;
        if (known->is_in_blocks == one->is_in_blocks && strcmp(known->spec, one->spec) == 0)
            return;
    }
    /* Neither a few lucky normals nor one outside its domain may set the scale. */
    const double least = bound_degrees(stored_bits(one->codec), WHOLE_SPHERE);
    list->forms = grow(list->forms, list->count, sizeof *list->forms);
    list->forms[list->count++] =
        (drawn_form){one, fmin(fmax(one->largest[where].degrees, least), 32 * least)};
}

drawn_list leading_forms(const comparison *all) {
    const scope where = all->ranked.scope;
    drawn_list list = {0};
    add_drawn(&list, all->found->form, where);
    if (all->other)
        add_drawn(&list, all->other->form, where);
    for (size_t i = 0; i < all->codecs.count; i++) {
        const choice *best = best_of_entry(&all->ranked, i, compared_bits(all));
        if (best && best->place.bits <= compared_bits(all))
            add_drawn(&list, best->form, where);
    }
    list.leading = list.count;
    for (size_t i = 1; i < list.leading; i++)
        list.forms[i].usual_deg = list.forms[0].usual_deg;
    return list;
}

static bool has_entry(const drawn_list *list, size_t entry_index) {
    for (size_t i = 0; i < list->count; i++)
        if (list->forms[i].form->entry == entry_index)
            return true;
    return false;
}

void add_other_forms(drawn_list *list, const comparison *all, const plan plans[PLANS]) {
    for (size_t i = 0; i < all->codecs.count; i++)
        if (all->codecs.entries[i].fitted && !has_entry(list, i))
            add_drawn(list, &all->forms.as_given[i], all->ranked.scope);
    /* Whole bytes first, in case the page has no room for them all. */
    for (int wants_whole = 1; wants_whole >= 0; wants_whole--)
        for (const plan *one = plans; one < plans + PLANS; one++)
            for (size_t i = 0; i < one->budget_answers; i++)
                if ((one->shown[i]->place.bits % 8 == 0) == wants_whole)
                    add_drawn(list, one->shown[i]->form, one->ranked.scope);
}

double heat_top_of(const drawn_form *who, double times) {
    return exp2(round(log2(times * who->usual_deg)));
}

json_t *drawn_form_json(const form *one, bool is_in_blocks) {
    return json_pack("{so,si,ss?,sI}", "name", json_text(one->spec), "stored_bits",
                     is_in_blocks ? 8 : (int)stored_bits(one->codec), "target",
                     is_in_blocks ? "BC5" : NULL, "codec", (json_int_t)one->entry);
}
