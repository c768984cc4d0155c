#include "plans.h"

#include <stdlib.h>

#include <tools/advice/reasons.h>
#include <tools/advice/recipe.h>

enum { LEAST_BITS = 8, MOST_BITS = 32 };

static json_int_t place_of(plan *in, const choice *one) {
    size_t place = 0;
    while (place < in->count && in->shown[place] != one)
        place++;
    if (place == in->count)
        in->shown[in->count++] = one;
    return (json_int_t)place;
}

static json_t *by_budget_json(plan *in, preference prefer) {
    json_t *places = json_array();
    for (uint32_t bits = LEAST_BITS; bits <= MOST_BITS; bits++) {
        const choice *found = best_within_bits(&in->ranked, prefer, bits);
        json_array_append_new(
            places, json_integer(place_of(in, found ? found : least_unsuited(&in->ranked))));
    }
    return places;
}

/* An answer stands until the limit rules out a form of its size that took part in choosing it, and
 * any such form has been measured in full. */
static double lowest_limit_for(const ranking *among, const choice *answer, double limit) {
    double lowest = 0;
    for (const choice *one = among->choices; one < among->choices + among->count; one++) {
        const estimate *largest = &one->form->largest[among->scope];
        if (one->place.bits == answer->place.bits && largest->is_final && largest->degrees <= limit)
            lowest = fmax(lowest, largest->degrees);
    }
    return lowest;
}

/* Pairs of the lowest limit and its answer, falling to 0. The last may be only the nearest miss. */
static json_t *by_error_json(plan *in, preference prefer) {
    json_t *steps = json_array();
    const choice *last = NULL;
    for (double limit = 180, lowest = limit; lowest > 0; limit = nextafter(lowest, 0)) {
        const choice *found = smallest_within_error(&in->ranked, prefer, limit);
        lowest = found ? lowest_limit_for(&in->ranked, found, limit) : 0;
        found = found ? found : least_unsuited(&in->ranked);
        if (found == last)
            json_array_remove(steps, json_array_size(steps) - 1);
        json_array_append_new(steps, json_pack("[fI]", lowest, place_of(in, found)));
        last = found;
    }
    return steps;
}

static json_t *tables_json(plan *in) {
    const size_t count = in->ranked.all->codecs->count;
    const choice **best = allocate(count, sizeof(choice *));
    bool *is_shortlisted = allocate(count, sizeof *is_shortlisted);
    json_t *tables = json_array();
    for (uint32_t bits = LEAST_BITS; bits <= MOST_BITS; bits++) {
        json_t *shortlist = json_array(), *rest = json_array();
        best_of_each(&in->ranked, bits, best, is_shortlisted);
        for (size_t i = 0; i < count; i++)
            if (best[i] && best[i]->place.bits <= bits)
                json_array_append_new(is_shortlisted[i] ? shortlist : rest,
                                      json_integer(place_of(in, best[i])));
        json_array_append_new(tables, json_pack("{so,so}", "shortlist", shortlist, "rest", rest));
    }
    free(is_shortlisted);
    free(best);
    return tables;
}

static json_t *for_each_preference(plan *in, json_t *(*lookup)(plan *, preference)) {
    json_t *lookups = json_object();
    for (preference prefer = 0; prefer < PREFERENCES; prefer++)
        json_object_set_new(lookups, preference_name(prefer), lookup(in, prefer));
    return lookups;
}

static void make_plan(plan *made, form_set *forms, purpose wanted) {
    *made = (plan){.ranked = ranking_for(forms, wanted), .lookups = json_object()};
    made->shown = allocate(made->ranked.count + 1, sizeof(choice *));
    json_object_set_new(made->lookups, "by_budget", for_each_preference(made, by_budget_json));
    made->budget_answers = made->count;
    json_object_set_new(made->lookups, "by_error", for_each_preference(made, by_error_json));
    made->answers = made->count;
    json_object_set_new(made->lookups, "tables", tables_json(made));
}

void make_plans(plan plans[PLANS], comparison *all) {
    form **forms = NULL;
    size_t made = 0, count = 0;
    for (size_t i = 0; i < 2 * (size_t)USES; i++) {
        const purpose wanted = {(use)(i / 2), i % 2};
        if (wanted.use == USE_TEXTURE && wanted.blend)
            continue;
        show_progress(made, PLANS, "weighing each use");
        plan *next = &plans[made++];
        make_plan(next, &all->forms, wanted);
        for (size_t k = 0; k < next->count; k++) {
            forms = grow(forms, count, sizeof(form *));
            forms[count++] = next->shown[k]->form;
        }
    }
    measure_forms(&all->forms, forms, count);
    free(forms);
}

void free_plans(plan plans[PLANS]) {
    for (plan *one = plans; one < plans + PLANS; one++) {
        free_ranking(&one->ranked);
        free(one->shown);
        json_decref(one->lookups);
    }
}

static json_t *shown_json(const plan *in, size_t place, recipe_input input) {
    const choice *one = in->shown[place];
    json_t *shown = choice_json(&in->ranked, one);
    json_object_update_new(shown, measured_json(one));
    /* The page shows the promise instead. */
    json_object_del(shown, "max_deg");
    json_object_del(shown, "bound_ratio");
    json_object_set_new(shown, "codec", json_integer((json_int_t)one->form->entry));
    json_object_set_new(shown, "promised_deg", json_real(promised_error(&in->ranked, one)));
    if (one->unsuited) {
        json_object_set_new(shown, "unsuited", json_string(obstacle_text(one->unsuited)));
        return shown;
    }
    json_object_set_new(shown, "commands", texts_json(pack_commands(&in->ranked, one, input)));
    json_object_set_new(shown, "ini", own_text_json(section_for(one->form)));
    json_object_set_new(shown, "caveat", json_text(one->place.caveat));
    if (place < in->answers)
        json_object_set_new(shown, "reasons", texts_json(reasons_for(&in->ranked, one)));
    return shown;
}

json_t *plan_json(const plan *one, const comparison *all) {
    const ranking *among = &one->ranked;
    const purpose wanted = among->purpose;
    /* A page gets passed around. */
    const recipe_input input = {.flags = all->read_flags, .hides_folders = true};
    json_t *forms = json_array(), *obstacles = json_array();
    for (size_t i = 0; i < one->count; i++)
        json_array_append_new(forms, shown_json(one, i, input));
    for (size_t i = 0; i < all->codecs.count; i++)
        json_array_append_new(obstacles, json_text(obstacle_text(among->nearest[i].unsuited)));
    json_t *made = json_pack(
        "{ss,sb,ss,sb,sb,ss,si,so,so,so}", "use", use_name(wanted.use), "mixes", mixes(wanted), //
        "title", purpose_title(wanted), "on_data", among->scope == ON_DATA,                     //
        "by_rms", among->is_by_rms, "prefer", preference_name(usual_preference(wanted.use)),    //
        "usual_bits", (int)usual_bits(among), "forms", forms, "obstacles", obstacles,           //
        "gltf_commands",
        texts_json(is_for_meshes(wanted) ? gltf_commands(&all->data, true) : NULL));
    json_object_update(made, one->lookups);
    return made;
}
