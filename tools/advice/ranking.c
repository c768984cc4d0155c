#include "ranking.h"

#include <stdlib.h>

#include <tools/base/support.h>
#include <tools/measure/shipped.h>

/* A gain in error must be more than this to be worth anything: more bits, more operations or
 * `precise`. */
#define NEAR_TIE 1.05
/* How much more error a cheaper form may have, if speed is preferred. */
#define FOR_SPEED 2.0
/* Below this a codec gives the normals back, and only the rounding of floats differs. */
#define EXACT_DEG 2e-5

const char *preference_name(preference prefer) {
    return prefer == PREFER_SPEED ? "speed" : "error";
}

/* These two are decoded for every pixel. */
preference usual_preference(use kind) {
    return kind == USE_GBUFFER || kind == USE_TEXTURE ? PREFER_SPEED : PREFER_ERROR;
}

static bool is_offered(const ranking *among, const form *one) {
    const bool is_for_any_normal = among->scope == IN_ZONE && among->all->data->origin == DATA_FILE;
    return !(one->is_adapted && is_for_any_normal) &&
           !(one->imprecise && !packs_offline(among->purpose)) &&
           !(one->is_in_blocks && among->purpose.use != USE_TEXTURE);
}

static bool has_own_width(const form_set *all, const form *one) {
    return npk_codec_request(one->codec)->bits ==
           npk_codec_request(all->codecs->entries[one->entry].codec)->bits;
}

static bool is_nearer(const form_set *all, const choice *a, const choice *b) {
    return a->unsuited != b->unsuited ? a->unsuited < b->unsuited
                                      : has_own_width(all, a->form) > has_own_width(all, b->form);
}

/* Every question needs them all, and together they share the cores. */
static void measure_those_in_blocks(const ranking *among) {
    form **forms = allocate(among->count, sizeof(form *));
    size_t count = 0;
    for (const choice *one = among->choices; one < among->choices + among->count; one++)
        if (one->form->is_in_blocks)
            forms[count++] = one->form;
    measure_forms(among->all, forms, count);
    free(forms);
}

ranking ranking_for(form_set *all, purpose wanted) {
    ranking among = {.all = all,
                     .purpose = wanted,
                     .scope = scope_for(all, wanted),
                     .is_by_rms = wanted.use == USE_TEXTURE && is_maps(all->data),
                     .choices = allocate(all->count, sizeof(choice)),
                     .nearest = allocate(all->codecs->count, sizeof(choice))};
    for (size_t i = 0; i < all->count; i++) {
        form *one = all->forms[i];
        if (!is_offered(&among, one))
            continue;
        choice made = {
            one, one->is_in_blocks ? block_slot_for(one->codec) : slot_for(one->codec, wanted),
            obstacle_to(one->codec, wanted, &all->reach[among.scope])};
        if (made.unsuited)
            made.place = (slot){.bits = stored_bits(one->codec)};
        else
            among.choices[among.count++] = made;
        choice *nearest = &among.nearest[one->entry];
        if (!nearest->form || is_nearer(all, &made, nearest))
            *nearest = made;
    }
    measure_those_in_blocks(&among);
    return among;
}

void free_ranking(ranking *among) {
    free(among->choices);
    free(among->nearest);
}

bool compresses(const ranking *among) {
    return has_zstd() && among->scope == ON_DATA && !is_maps(among->all->data) &&
           (among->purpose.use == USE_VERTEX || among->purpose.use == USE_STORAGE);
}

/* ---- Errors ---- */

double promised_error(const ranking *among, const choice *one) {
    stays_within(among->all, one->form, among->scope, INFINITY);
    return one->form->largest[among->scope].degrees;
}

/* What is known so far. Measuring further can only raise it. */
static double error_so_far(const ranking *among, form *one, bool by_rms) {
    if (by_rms && !one->is_measured)
        measure_forms(among->all, &one, 1);
    const estimate *largest = &one->largest[among->scope];
    if (!largest->steps && !largest->is_final)
        refine(among->all, one, among->scope);
    return by_rms ? one->errors.rms_deg : largest->degrees;
}

static bool is_within(const ranking *among, form *one, double degrees) {
    return among->is_by_rms ? error_so_far(among, one, true) <= degrees
                            : stays_within(among->all, one, among->scope, degrees);
}

double deciding_error(const ranking *among, const choice *one) {
    return among->is_by_rms ? error_so_far(among, one->form, true) : promised_error(among, one);
}

static double error_times(const ranking *among, const choice *one, double factor) {
    return fmax(factor * deciding_error(among, one), EXACT_DEG);
}

/* ---- Cost ---- */

/* A form that is packed offline costs only its decoding, which `precise` leaves alone. */
static int cost_of(const ranking *among, const choice *one) {
    const op_counts ops =
        ops_of(one->form->imprecise ? one->form->imprecise : one->form, one->place.access);
    return !ops.has_shader ? INT32_MAX
                           : (int)(ops.decode + (packs_offline(among->purpose) ? 0 : ops.encode));
}

/* An image file holds unorm channels. */
static bool needs_raw_file(const ranking *among, const choice *one) {
    return among->purpose.use == USE_TEXTURE &&
           npk_codec_request(one->form->codec)->storage != NPK_STORAGE_UNORM;
}

bool needs_no_shader(const ranking *among, const choice *one) {
    return among->purpose.use == USE_TEXTURE && one->form->is_plain_xy;
}

static bool is_cheaper(const ranking *among, const choice *a, const choice *b) {
    const entry *entries = among->all->codecs->entries;
    const npk_request *own = npk_codec_request(a->form->codec);
    const npk_request *other = npk_codec_request(b->form->codec);
    const int differences[] = {is_unasked_engine_format(&entries[a->form->entry]) -
                                   is_unasked_engine_format(&entries[b->form->entry]),
                               needs_raw_file(among, a) - needs_raw_file(among, b),
                               needs_no_shader(among, b) - needs_no_shader(among, a),
                               cost_of(among, a) - cost_of(among, b),
                               (int)other->bits - (int)own->bits,
                               (int)other->precise - (int)own->precise};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i] < 0;
    return a->form->entry != b->form->entry ? a->form->entry < b->form->entry : a < b;
}

/* ---- Choosing ---- */

#define ANY_ENTRY SIZE_MAX

typedef struct {
    uint32_t least_bits, most_bits;
    size_t entry;
    double max_error;
    bool allows_caveat;
} filter;

/* By what is known so far. */
static bool may_pass(const ranking *among, const choice *one, filter by) {
    if (one->place.bits < by.least_bits || one->place.bits > by.most_bits ||
        (by.entry != ANY_ENTRY && one->form->entry != by.entry) ||
        (one->place.caveat && !by.allows_caveat) ||
        error_so_far(among, one->form, false) > by.max_error)
        return false;
    return !one->form->imprecise || !one->form->largest[among->scope].is_final ||
           !is_within(among, one->form->imprecise, error_times(among, one, NEAR_TIE));
}

static bool passes(const ranking *among, const choice *one, filter by, double degrees) {
    return may_pass(among, one, by) && is_within(among, one->form, degrees) &&
           stays_within(among->all, one->form, among->scope, by.max_error) &&
           may_pass(among, one, by);
}

/* Measures further whichever looks best so far, until that one has been measured in full. Judging
 * a precise form measures its twin, whose lead may then be stale. */
static const choice *most_accurate(const ranking *among, filter by, bool by_rms) {
    for (;;) {
        const choice *best = NULL;
        double least = INFINITY;
        for (const choice *one = among->choices; one < among->choices + among->count; one++)
            if (may_pass(among, one, by) && error_so_far(among, one->form, by_rms) < least)
                best = one, least = error_so_far(among, one->form, by_rms);
        if (best && !best->form->largest[among->scope].is_final)
            refine(among->all, best->form, among->scope);
        else if (!best ||
                 (may_pass(among, best, by) && error_so_far(among, best->form, by_rms) == least))
            return best;
    }
}

static bool has_exact_axes(const choice *one) {
    return npk_codec_instance(one->form->codec)->claims & NPK_CLAIM_EXACT_AXES;
}

/* Floors and walls lie along the axes, so within one codec and target it is worth a few operations
 * to get them back exactly. */
static const choice *with_exact_axes(const ranking *among, const choice *best, filter by,
                                     double degrees) {
    for (const choice *one = among->choices; one < among->choices + among->count; one++)
        if (has_exact_axes(one) && one->form->entry == best->form->entry &&
            one->place.target == best->place.target && passes(among, one, by, degrees))
            return one;
    return best;
}

static const choice *cheapest(const ranking *among, filter by, double degrees) {
    const choice *best = NULL;
    for (const choice *one = among->choices; one < among->choices + among->count; one++)
        if (may_pass(among, one, by) &&
            error_so_far(among, one->form, among->is_by_rms) <= degrees &&
            (!best || is_cheaper(among, one, best)) && passes(among, one, by, degrees))
            best = one;
    return best && !has_exact_axes(best) ? with_exact_axes(among, best, by, degrees) : best;
}

/* The most accurate, where one with a caveat is a last resort. Sets `by` to match. */
static const choice *benchmark(const ranking *among, filter *by) {
    const choice *best = most_accurate(among, *by, among->is_by_rms);
    by->allows_caveat |= !best;
    return best ? best : most_accurate(among, *by, among->is_by_rms);
}

static const choice *best_of_size(const ranking *among, preference prefer, filter by,
                                  uint32_t bits) {
    by.least_bits = by.most_bits = bits;
    const choice *best = benchmark(among, &by);
    if (!best)
        return NULL;
    return cheapest(among, by,
                    prefer == PREFER_ERROR   ? error_times(among, best, NEAR_TIE)
                    : isfinite(by.max_error) ? INFINITY
                                             : error_times(among, best, FOR_SPEED));
}

static const choice *within_bits(const ranking *among, preference prefer, size_t entry_index,
                                 uint32_t budget) {
    filter by = {0, budget, entry_index, INFINITY, false};
    const choice *best = benchmark(among, &by);
    while (!best && by.most_bits < 32) {
        by = (filter){0, by.most_bits + 1, entry_index, INFINITY, false};
        best = benchmark(among, &by);
    }
    if (!best)
        return NULL;
    uint32_t bits = best->place.bits;
    const double tie = error_times(among, best, NEAR_TIE);
    for (const choice *one = among->choices; one < among->choices + among->count; one++)
        if (one->place.bits < bits && passes(among, one, by, tie))
            bits = one->place.bits;
    return best_of_size(among, prefer, by, bits);
}

const choice *best_within_bits(const ranking *among, preference prefer, uint32_t budget) {
    return within_bits(among, prefer, ANY_ENTRY, budget);
}

const choice *best_of_entry(const ranking *among, size_t entry_index, uint32_t budget) {
    return within_bits(among, PREFER_ERROR, entry_index, budget);
}

static const choice *smallest_passing(const ranking *among, preference prefer, double degrees) {
    const choice *found = NULL;
    for (uint32_t bits = 8; !found && bits <= 32; bits++)
        found =
            best_of_size(among, prefer, (filter){.entry = ANY_ENTRY, .max_error = degrees}, bits);
    return found;
}

const choice *smallest_within_error(const ranking *among, preference prefer, double degrees) {
    const choice *found = smallest_passing(among, prefer, degrees);
    if (found)
        return found;
    const choice *best = most_accurate(among, (filter){0, 32, ANY_ENTRY, INFINITY, true}, false);
    return best ? smallest_passing(among, prefer, promised_error(among, best)) : NULL;
}

bool is_outdone(const ranking *among, const choice *one, const choice *other) {
    const double own = deciding_error(among, one);
    return (one->place.caveat || !other->place.caveat) &&
           (own > error_times(among, other, 2 * FOR_SPEED) ||
            (is_cheaper(among, other, one) &&
             deciding_error(among, other) <= error_times(among, one, NEAR_TIE)));
}
