#include "drawn-forms.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/catalog.h>

static size_t number_at(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static void add_drawn(drawn_list *list, size_t entry_index, const char *name, size_t bits,
                      double max_deg) {
    for (size_t i = 0; i < list->count; i++)
        if (list->forms[i].entry == entry_index && strcmp(list->forms[i].name, name) == 0)
            return;
    list->forms = grow(list->forms, list->count, sizeof *list->forms);
    npk_codec *codec = open_codec(name);
    /* Neither a few lucky normals nor one outside its domain may set the scale. */
    const double least = bound_degrees(stored_bits(codec), WHOLE_SPHERE);
    list->forms[list->count++] = (drawn_form){
        name, codec, entry_index, fmin(fmax(max_deg, least), 32 * least), bits % 8 != 0};
}

static void add_json_form(drawn_list *list, size_t entry_index, const json_t *form) {
    if (form)
        add_drawn(list, entry_index, json_string_value(json_object_get(form, "name")),
                  number_at(form, "stored_bits"),
                  json_number_value(json_object_get(form, "max_deg")));
}

static bool has_entry(const drawn_list *list, size_t entry_index) {
    for (size_t i = 0; i < list->count; i++)
        if (list->forms[i].entry == entry_index)
            return true;
    return false;
}

static const json_t *opening_plan(const json_t *advice) {
    const json_t *start = json_object_get(advice, "start"), *plan;
    size_t i;
    json_array_foreach(json_object_get(advice, "plans"), i, plan) {
        if (json_equal(json_object_get(plan, "use"), json_object_get(start, "use")) &&
            json_equal(json_object_get(plan, "blend"), json_object_get(start, "blend")))
            return plan;
    }
    return NULL;
}

static const json_t *widest_within(const json_t *forms, size_t bits) {
    for (size_t i = json_array_size(forms); i--;)
        if (number_at(json_array_get(forms, i), "stored_bits") <= bits)
            return json_array_get(forms, i);
    return NULL;
}

/* Those of `name`, or all if it is NULL, whose size is a multiple of `step`. */
static void add_answers(drawn_list *list, const json_t *plan, const json_t *name, size_t step) {
    const json_t *answer;
    size_t i;
    json_array_foreach(json_object_get(plan, "answers"), i, answer) {
        if (number_at(answer, "stored_bits") % step == 0 &&
            (!name || json_equal(name, json_object_get(answer, "name"))))
            add_json_form(list, number_at(answer, "codec"), answer);
    }
}

drawn_list forms_to_draw(const comparison *all, const json_t *advice, const json_t *recommended) {
    const json_t *plan = opening_plan(advice), *plans = json_object_get(advice, "plans"), *codec;
    drawn_list list = {0};
    size_t bits = number_at(json_object_get(advice, "start"), "budget");
    if (json_is_object(recommended)) {
        bits = number_at(recommended, "stored_bits");
        add_answers(&list, plan, json_object_get(recommended, "name"), 1);
    }
    size_t i;
    json_array_foreach(json_object_get(plan, "codecs"), i, codec) {
        add_json_form(&list, i, widest_within(json_object_get(codec, "forms"), bits));
    }
    list.leading = list.count;
    for (const contender *one = all->field.contenders;
         one < all->field.contenders + all->field.count; one++)
        if (!has_entry(&list, one->entry))
            add_drawn(&list, one->entry, one->spec, one->stored_bits, one->errors.max_deg);
    list.leading = list.leading ? list.leading : list.count;
    for (i = 1; i < list.leading; i++)
        list.forms[i].usual_deg = list.forms[0].usual_deg;
    for (i = 0; i < json_array_size(plans); i++)
        add_answers(&list, json_array_get(plans, i), NULL, 8);
    for (i = 0; i < json_array_size(plans); i++)
        add_answers(&list, json_array_get(plans, i), NULL, 1);
    return list;
}

void free_drawn_forms(drawn_list *list) {
    for (size_t i = 0; i < list->count; i++)
        npk_codec_close(list->forms[i].codec);
    free(list->forms);
}

double heat_top_of(const drawn_form *who, double times) {
    return exp2(round(log2(times * who->usual_deg)));
}

json_t *drawn_form_json(const drawn_form *who) {
    return json_pack("{so,si,sI}", "name", json_text(who->name), "stored_bits",
                     (int)stored_bits(who->codec), "codec", (json_int_t)who->entry);
}
