#include "ranking.h"

#include <stdlib.h>

#include <tools/base/support.h>

/* Variants of one scheme differ by a hair, which is no reason to prefer one. */
#define NEAR_TIE 1.01
/* On a file, another storage may gain a little by luck, and lose the exact axes for it. */
#define STORAGE_TIE 1.1
/* Below this many degrees a codec gives the normals back, and only the rounding of floats differs.
 */
#define EXACT_DEG 2e-5

static bool is_foreign(const choice *one) {
    return npk_codec_instance(one->form->codec)->claims & NPK_CLAIM_FOREIGN_FORMAT;
}

static int form_count(const choice *one) {
    const npk_scheme *scheme = npk_codec_scheme(one->form->codec);
    return __builtin_popcountll(scheme->widths) + __builtin_popcount(scheme->storages);
}

/* An image file holds unorm channels. */
static bool suits_an_image(const choice *one) {
    return npk_codec_request(one->form->codec)->storage == NPK_STORAGE_UNORM;
}

static int by_preference(const void *first, const void *second, void *context) {
    const choice *a = first, *b = second;
    const ranking *steps = context;
    const npk_request *own = npk_codec_request(a->form->codec);
    const npk_request *other = npk_codec_request(b->form->codec);
    const int differences[] = {
        is_foreign(a) - is_foreign(b),
        form_count(b) - form_count(a),
        (int)a->form->entry - (int)b->form->entry,
        (int)other->bits - (int)own->bits,
        steps->purpose.use == USE_TEXTURE ? suits_an_image(b) - suits_an_image(a) : 0,
        (int)own->storage - (int)other->storage};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i];
    return 0;
}

/* Returns the least obstacle that they have. */
static obstacle add_choices(ranking *steps, size_t entry_index, bool turned) {
    const extent reach = reach_of(steps->all, steps->ground);
    const form_list *list =
        forms_of(steps->all, entry_index, packs_offline(steps->purpose), turned);
    obstacle least = DOES_NOT_COVER;
    for (form *one = list->forms; one < list->forms + list->count; one++) {
        const obstacle found = obstacle_to(one->codec, steps->purpose, &reach);
        least = found < least ? found : least;
        if (found == SUITED) {
            steps->is_covered |= covers(one->codec, &reach);
            steps->choices = grow(steps->choices, steps->count, sizeof *steps->choices);
            steps->choices[steps->count++] = (choice){one, place_codes(one->codec, steps->purpose)};
        } else if (!steps->unsuited.form || found < steps->nearest) {
            const uint32_t bits = room_for(steps->purpose, stored_bits(one->codec));
            steps->unsuited = (choice){one, {.bits = bits}};
            steps->nearest = found;
        }
    }
    return least;
}

/* An entry is turned if that gains in accuracy, or if it cannot serve otherwise. */
static obstacle add_entry(ranking *steps, size_t index) {
    const lineup *field = steps->all->field;
    const entry *given = &field->entries[index];
    const bool leans = field->leaning.sign && given->may_turn &&
                       (steps->ground == ON_DATA || steps->all->data->origin == DATA_SCENE) &&
                       !same_facing(facing_of(given->codec), field->leaning);
    const bool turned = leans && given->is_turned;
    const obstacle found = add_choices(steps, index, turned);
    if (!leans || (found != HAS_SEAM && found != DOES_NOT_COVER))
        return found;
    const obstacle other = add_choices(steps, index, !turned);
    return other < found ? other : found;
}

ranking ranking_for(form_set *all, purpose wanted) {
    ranking steps = {.all = all,
                     .purpose = wanted,
                     .ground = ground_for(all, wanted),
                     .obstacles = allocate(all->field->entry_count, sizeof *steps.obstacles)};
    for (size_t i = 0; i < all->field->entry_count; i++)
        steps.obstacles[i] = add_entry(&steps, i);
    if (steps.count)
        qsort_r(steps.choices, steps.count, sizeof *steps.choices, by_preference, &steps);
    return steps;
}

void free_ranking(ranking *steps) {
    free(steps->choices);
    free(steps->obstacles);
}

static bool is_within(const ranking *steps, const choice *one, double degrees) {
    return stays_within(steps->all, one->form, steps->ground, degrees);
}

static const estimate *estimate_of(const ranking *steps, const choice *one) {
    return &one->form->largest[steps->ground];
}

double largest_error_of(const ranking *steps, const choice *one) {
    is_within(steps, one, INFINITY);
    return estimate_of(steps, one)->degrees;
}

typedef struct {
    uint32_t least_bits, most_bits;
    bool without_caveat;
} filter;

static bool passes(const choice *one, filter among) {
    return one->place.bits >= among.least_bits && one->place.bits <= among.most_bits &&
           !(among.without_caveat && one->place.caveat);
}

/* Measures further whichever looks best so far, until that one has been measured in full. */
static const choice *most_accurate(const ranking *steps, filter among) {
    for (;;) {
        const choice *best = NULL;
        for (const choice *one = steps->choices; one < steps->choices + steps->count; one++)
            if (passes(one, among) &&
                (!best || estimate_of(steps, one)->degrees < estimate_of(steps, best)->degrees))
                best = one;
        if (!best || estimate_of(steps, best)->is_final)
            return best;
        refine(steps->all, best->form, steps->ground);
    }
}

static const choice *first_within(const ranking *steps, filter among, double degrees) {
    for (size_t i = 0; i < steps->count; i++)
        if (passes(&steps->choices[i], among) && is_within(steps, &steps->choices[i], degrees))
            return &steps->choices[i];
    return NULL;
}

/* What wins the near ties with the most accurate: a codec, and then its storage. */
static const choice *preferred_to(const ranking *steps, filter among, const choice *best) {
    if (!best)
        return NULL;
    const choice *found =
        first_within(steps, among, fmax(NEAR_TIE * largest_error_of(steps, best), EXACT_DEG));
    const double tie = STORAGE_TIE * largest_error_of(steps, found);
    for (const choice *one = steps->choices; one < found; one++)
        if (one->form->entry == found->form->entry && passes(one, among) &&
            is_within(steps, one, tie))
            return one;
    return found;
}

size_t winners_at(const ranking *steps, uint32_t bits, const choice *winners[MOST_WINNERS]) {
    if (!steps->count)
        return 0;
    const filter plain = {bits, bits, true}, any = {bits, bits, false},
                 smaller = {0, bits - 1, false};
    const choice *best_plain = most_accurate(steps, plain), *best = most_accurate(steps, any);
    const choice *tried[MOST_WINNERS] = {preferred_to(steps, plain, best_plain), best_plain,
                                         preferred_to(steps, any, best), best};
    size_t count = 0;
    double last = INFINITY;
    for (size_t i = 0; i < MOST_WINNERS; i++) {
        const double degrees = tried[i] ? largest_error_of(steps, tried[i]) : last;
        if (degrees < last && !(steps->is_covered && first_within(steps, smaller, degrees))) {
            winners[count++] = tried[i];
            last = degrees;
        }
    }
    return count;
}

const choice *best_within_bits(const ranking *steps, uint32_t budget) {
    const choice *winners[MOST_WINNERS];
    for (uint32_t bits = budget; bits >= 8; bits--)
        if (winners_at(steps, bits, winners))
            return winners[0];
    for (uint32_t bits = budget + 1; bits <= 32; bits++)
        if (winners_at(steps, bits, winners))
            return winners[0];
    return NULL;
}

const choice *smallest_within_error(const ranking *steps, double degrees) {
    const choice *winners[MOST_WINNERS];
    for (uint32_t bits = 8; bits <= 32; bits++) {
        if (!first_within(steps, (filter){bits, bits, false}, degrees))
            continue;
        const size_t count = winners_at(steps, bits, winners);
        for (size_t i = 0; i < count; i++)
            if (largest_error_of(steps, winners[i]) <= degrees)
                return winners[i];
    }
    for (uint32_t bits = 32; bits >= 8; bits--) {
        const size_t count = winners_at(steps, bits, winners);
        if (count)
            return winners[count - 1];
    }
    return NULL;
}

const choice *best_of_entry(const ranking *steps, size_t entry_index, uint32_t bits) {
    const choice *winners[MOST_WINNERS], *best = NULL;
    if (winners_at(steps, bits, winners) && winners[0]->form->entry == entry_index)
        return winners[0];
    double least = INFINITY;
    for (size_t i = 0; i < steps->count; i++) {
        const choice *one = &steps->choices[i];
        if (one->form->entry != entry_index || one->place.bits != bits)
            continue;
        const int fewer_caveats = best ? !!best->place.caveat - !!one->place.caveat : 1;
        const bool is_narrower = best && npk_codec_request(one->form->codec)->bits <
                                             npk_codec_request(best->form->codec)->bits;
        if (fewer_caveats < 0 || (fewer_caveats == 0 && is_narrower))
            continue;
        const double degrees = sampled_errors(steps->all, one->form, steps->ground).max_deg;
        if (fewer_caveats > 0 || STORAGE_TIE * degrees < least)
            best = one, least = degrees;
    }
    return best;
}
