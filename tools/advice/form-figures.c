#include "form-figures.h"

#include <stdlib.h>

#include <normpack/shader.h>

#include <tools/base/support.h>
#include <tools/measure/shipped.h>

/* Up to eight digits, so that an error which is printed and then asked for is met. */
static void settle(estimate *largest, double degrees) {
    const double scale = degrees > 1e-12 ? pow(10, 7 - floor(log10(degrees))) : 1e12;
    *largest = (estimate){.degrees = ceil(degrees * scale) / scale, .is_final = true};
}

/* Steps of a prime visit every batch once, and the first few are from all over the data. Returns
 * whether that was the last. */
static bool measure_more(const dataset *data, const npk_codec *codec, estimate *largest) {
    const uint64_t count = batch_count(data), stride = 2654435761u % count;
    const size_t end = 2 * largest->steps + 1;
    for (; largest->steps < end && largest->steps < count; largest->steps++)
        largest->degrees = largest_error_in(codec, data, (size_t)(largest->steps * stride % count),
                                            largest->degrees);
    return largest->steps == count;
}

/* A search can fall a little short of the largest error, and a claim cannot. But a claim is for the
 * whole domain, and may be loose. */
static double promise_in_zone(const form_set *all, const npk_codec *codec, double found) {
    const double claimed = npk_codec_instance(codec)->max_error_deg;
    const bool holds_zone = degrees_outside(&all->reach[IN_ZONE], codec) <= 0;
    if (!holds_zone || claimed < found || claimed > 1.1 * found)
        found = fmax(found, hunt_largest(codec, all->zone));
    return claimed >= found && claimed <= 1.1 * found ? claimed : fmin(1.02 * found, 180);
}

void refine(const form_set *all, form *one, scope where) {
    estimate *largest = &one->largest[where];
    if (one->is_in_blocks)
        measure_forms(all, &one, 1);
    else if (where == ON_DATA && measure_more(all->data, one->codec, largest))
        settle(largest, largest->degrees);
    else if (where == IN_ZONE && largest->steps == batch_count(&all->zone_sample))
        settle(largest, promise_in_zone(all, one->codec, largest->degrees));
    else if (where == IN_ZONE)
        measure_more(&all->zone_sample, one->codec, largest);
}

bool stays_within(const form_set *all, form *one, scope where, double degrees) {
    while (!one->largest[where].is_final && one->largest[where].degrees <= degrees)
        refine(all, one, where);
    return one->largest[where].degrees <= degrees;
}

static void measure_kind(const form_set *all, form *const *forms, size_t count, bool in_blocks) {
    form **wanted = allocate(count, sizeof(form *));
    npk_codec **codecs = allocate(count, sizeof(npk_codec *));
    size_t missing = 0;
    for (size_t i = 0; i < count; i++) {
        form *one = forms[i];
        if (one->is_measured || one->is_in_blocks != in_blocks)
            continue;
        one->is_measured = true;
        wanted[missing] = one;
        codecs[missing++] = one->codec;
    }
    error_figures *figures = allocate(missing, sizeof *figures);
    if (missing)
        (in_blocks ? measure_in_blocks : measure_together)(figures, codecs, missing, all->data);
    for (size_t i = 0; i < missing; i++) {
        wanted[i]->errors = figures[i];
        if (all->data->origin == DATA_FILE)
            settle(&wanted[i]->largest[ON_DATA], figures[i].max_deg);
    }
    free(figures);
    free(codecs);
    free(wanted);
}

void measure_forms(const form_set *all, form *const *forms, size_t count) {
    measure_kind(all, forms, count, true);
    measure_kind(all, forms, count, false);
}

void examine_forms(const form_set *all, form *const *forms, size_t count) {
    measure_forms(all, forms, count);
    sweep *recorded = all->data->origin == DATA_SCENE ? record_sweep(all->eye) : NULL;
    for (size_t i = 0; i < count; i++) {
        form *one = forms[i];
        show_progress(i, count, recorded ? "turning the camera" : "searching");
        if (recorded && !one->is_swept)
            one->sweep = measure_sweep(one->codec, recorded);
        one->is_swept = recorded;
        if (all->data->origin == DATA_SPHERE)
            one->errors.max_deg = fmax(one->errors.max_deg, hunt_largest(one->codec, WHOLE_SPHERE));
    }
    free_sweep(recorded);
}

op_counts ops_of(form *one, code_access access) {
    op_counts *ops = &one->ops[access];
    if (!ops->is_counted)
        ops->has_shader = npk_shader_count_ops(&ops->encode, &ops->decode, one->codec,
                                               shader_target_for(access), NULL) == NPK_OK;
    ops->is_counted = true;
    return *ops;
}

size_t zstd_bytes_of(const form_set *all, form *one) {
    if (!one->zstd_bytes)
        one->zstd_bytes = size_after_zstd(one->codec, all->data);
    return one->zstd_bytes;
}
