#include "comparison.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>

#include "advice.h"

uint32_t class_bits(const lineup *field, const contender *one) {
    const uint32_t bits = one->stored_bits;
    return bits <= field->budget ? field->budget : (bits + 7) / 8 * 8;
}

uint32_t main_class_bits(const lineup *field) {
    size_t members[33] = {0};
    uint32_t largest = 0;
    for (size_t i = 0; i < field->count; i++) {
        const uint32_t bits = class_bits(field, &field->contenders[i]);
        if (!field->contenders[i].unsuited && ++members[bits] > members[largest])
            largest = bits;
    }
    return members[field->budget] || !largest ? (field->budget ? field->budget : 16) : largest;
}

double bound_ratio(const contender *one) {
    return one->errors.max_deg / bound_degrees(stored_bits(one->codec), WHOLE_SPHERE);
}

static int rank(const void *first, const void *second, void *field) {
    const contender *a = first, *b = second;
    if (a->unsuited != b->unsuited)
        return a->unsuited < b->unsuited ? -1 : 1;
    if (class_bits(field, a) != class_bits(field, b))
        return class_bits(field, a) < class_bits(field, b) ? -1 : 1;
    if (a->errors.mean_deg != b->errors.mean_deg)
        return a->errors.mean_deg < b->errors.mean_deg ? -1 : 1;
    return strcmp(a->spec, b->spec);
}

static void measure_contenders(comparison *all) {
    lineup *field = &all->field;
    npk_codec **codecs = allocate(field->count, sizeof(npk_codec *));
    error_figures *figures = allocate(field->count, sizeof *figures);
    for (size_t i = 0; i < field->count; i++)
        codecs[i] = field->contenders[i].codec;
    measure_together(figures, codecs, field->count, &all->data);
    sweep *recorded = all->data.origin == DATA_SCENE ? record_sweep(all->eye) : NULL;
    for (size_t i = 0; i < field->count; i++) {
        field->contenders[i].errors = figures[i];
        if (recorded) {
            show_progress(i, field->count, "turning the camera");
            field->contenders[i].sweep = measure_sweep(codecs[i], recorded);
        }
    }
    free_sweep(recorded);
    free(figures);
    free(codecs);
}

void run_comparison(comparison *all) {
    lineup *field = &all->field;
    turn_lineup(field, &all->data);
    advise(all);
    measure_contenders(all);
    clear_progress();
    qsort_r(field->contenders, field->count, sizeof *field->contenders, rank, field);
}

void free_comparison(comparison *all) {
    free_advice(all);
    free_lineup(&all->field);
    free_texts(all->read_flags);
    free_dataset(&all->data);
}

static json_t *contender_json(const contender *one, bool swept) {
    json_t *row =
        json_pack("{ss,so,si,si,sf,sf,sf,sI,sf}", "spec", npk_codec_spec(one->codec), "name",
                  json_text(one->spec), "bits", (int)npk_codec_request(one->codec)->bits,
                  "stored_bits", (int)one->stored_bits, "mean_deg", one->errors.mean_deg, "p99_deg",
                  one->errors.p99_deg, "max_deg", one->errors.max_deg, "out_of_domain",
                  (json_int_t)one->errors.out_of_domain, "bound_ratio", bound_ratio(one));
    if (one->unsuited)
        json_object_set_new(row, "unsuited", json_string(obstacle_text(one->unsuited)));
    if (swept)
        json_object_update_new(row, json_pack("{sf,sf,sf}", "sweep_max_deg", one->sweep.max_deg,
                                              "jump_deg", one->sweep.jump_deg, "swing",
                                              one->sweep.swing));
    return row;
}

json_t *comparison_json(const comparison *all) {
    json_t *codecs = json_array();
    for (size_t i = 0; i < all->field.count; i++)
        json_array_append_new(
            codecs, contender_json(&all->field.contenders[i], all->data.origin == DATA_SCENE));
    json_t *results = json_pack("{so,sI,sI,so}", "input", json_text(all->data.name), "count",
                                (json_int_t)all->data.count, "invalid",
                                (json_int_t)all->data.invalid, "codecs", codecs);
    json_object_update_new(results, verdict_json(all));
    return results;
}
