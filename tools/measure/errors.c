#include "errors.h"

#include <stdlib.h>
#include <string.h>

/* Whichever vectors every machine of this kind has. */
#if defined(__x86_64__)
#define SIMD_SSE2
#elif defined(__aarch64__)
#define SIMD_NEON
#endif
#include <kit/simd/simd.h>

#include <tools/base/support.h>

double hunt_largest(const npk_codec *codec, zone within) {
    return measure_accuracy(codec, within, CLIMB_SAMPLES, 1).max_deg;
}

double error_degrees(normal exact, normal decoded) {
    if (!has_direction(exact))
        return 0;
    return has_direction(decoded) ? degrees_between(exact, decoded) : 180;
}

/* A batch made ready for any codec. Each unit normal is the sum of a float and what that leaves
 * over, so that floats suffice for the smallest errors. The arrays are padded to whole vectors. */
typedef struct {
    _Alignas(16) float unit[3][BATCH_NORMALS], rest[3][BATCH_NORMALS], weights[BATCH_NORMALS];
    weighted_batch room;
    const weighted_batch *given;
} exact_batch;

static void make_ready(exact_batch *exact, const weighted_batch *given) {
    exact->given = given;
    for (size_t i = 0; i < given->count || i % LANES; i++) {
        const normal n = i < given->count ? given->normals[i] : (normal){0, 0, 1};
        const double at[3] = {n.x, n.y, n.z};
        const double scale = 1 / sqrt(at[0] * at[0] + at[1] * at[1] + at[2] * at[2]);
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            const float unit = (float)(at[axis] * scale);
            exact->unit[axis][i] = unit;
            exact->rest[axis][i] = (float)(at[axis] * scale - unit);
        }
        exact->weights[i] = i < given->count ? (float)given->weights[i] : 0;
    }
}

/* In degrees, to about six digits. */
SIMD_INLINE vf errors_at(const exact_batch *exact, const normal *decoded, size_t i) {
    const v3 got = v3_load_tight(&decoded[i].x);
    const v3 n = v3_load(exact->unit[0], exact->unit[1], exact->unit[2], i);
    const v3 rest = v3_load(exact->rest[0], exact->rest[1], exact->rest[2], i);
    const v3 d = {got.x - n.x - rest.x, got.y - n.y - rest.y, got.z - n.z - rest.z};
    const v3 across = {n.y * d.z - n.z * d.y, n.z * d.x - n.x * d.z, n.x * d.y - n.y * d.x};
    const vf sine = vf_sqrt(v3_length2(across)), cosine = 1 + (n.x * d.x + n.y * d.y + n.z * d.z);
    const vf t = sine / cosine, t2 = t * t;
    const vf degrees = t * (1 - t2 * (1.0f / 3 - t2 * 0.2f)) * (float)(180 / M_PI);
    const vm is_small = vm_and(vf_less(8 * sine, cosine), vf_less(vf_splat(0.5f), cosine));
    if (vm_bits(is_small) == (1u << LANES) - 1)
        return degrees;
    _Alignas(16) float lanes[LANES];
    vf_store(lanes, degrees);
    for (size_t lane = 0; lane < LANES; lane++)
        if (!(vm_bits(is_small) >> lane & 1))
            lanes[lane] = (float)error_degrees(exact->given->normals[i + lane], decoded[i + lane]);
    return vf_load(lanes);
}

/* Floats that are not negative sort as their bits do. A bin is 1/1024 of an octave, and they span
 * 2^-24 to 2^8 degrees. */
enum { BIN_SHIFT = 13, BINS = 32 << 10, FIRST_BIN = (127 - 24) << 10 };

static size_t bin_of(float degrees) {
    uint32_t bits;
    memcpy(&bits, &degrees, sizeof bits);
    return bits >> BIN_SHIFT > FIRST_BIN ? (bits >> BIN_SHIFT) - FIRST_BIN : 0;
}

static float start_of(size_t bin) {
    const uint32_t bits = bin ? (uint32_t)(bin + FIRST_BIN) << BIN_SHIFT : 0;
    float degrees;
    memcpy(&degrees, &bits, sizeof degrees);
    return degrees;
}

/* Only the worst hundredth matters to the percentile, so what is below a rising floor has no bin.
 */
struct error_sum {
    double sum, squares, largest;
    uint64_t total;                 /* the weight that will come */
    uint64_t out_of_domain, binned; /* the last from the floor up */
    size_t floor;
    struct bin {
        uint64_t weight;
        float largest;
    } * bins; /* NULL for the largest error alone */
};

static void note_error(error_sum *seen, float degrees, normal exact, normal decoded,
                       uint32_t weight) {
    if (degrees >= 0.9999 * seen->largest)
        seen->largest = fmax(seen->largest, error_degrees(exact, decoded));
    if (!seen->bins || !weight)
        return;
    struct bin *bin = &seen->bins[bin_of(degrees)];
    bin->weight += weight;
    bin->largest = degrees > bin->largest ? degrees : bin->largest;
    seen->binned += weight;
}

/* The library counts each normal once, whatever its weight. It is asked again at the rim. */
static uint64_t weight_outside(const npk_codec *codec, const exact_batch *exact) {
    const zone domain = domain_of(codec);
    const float *heights = exact->unit[npk_codec_axis(codec)];
    uint64_t weight = 0;
    for (size_t i = 0; i < exact->given->count; i++) {
        const float under = domain.z_min - heights[i], over = heights[i] - domain.z_max;
        const float beyond = under > over ? under : over;
        bool is_outside = beyond > 0;
        if (fabsf(beyond) < 1e-5f) {
            npk_tally tally = {0};
            round_trip(codec, &(normal){0}, &exact->given->normals[i], 1, &tally);
            is_outside = tally.out_of_domain;
        }
        const uint32_t own = exact->given->weights[i];
        weight += is_outside ? own + !own : 0;
    }
    return weight;
}

SIMD_INLINE double total_of(vf parts) {
    _Alignas(16) float lanes[LANES];
    vf_store(lanes, parts);
    double total = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        total += lanes[lane];
    return total;
}

/* `decoded` has room for a whole batch. */
static void add_batch(error_sum *seen, const exact_batch *exact, normal *decoded) {
    const weighted_batch *given = exact->given;
    for (size_t i = given->count; i % LANES; i++)
        decoded[i] = (normal){0, 0, 1};
    const vf floor = vf_splat(seen->bins ? start_of(seen->floor) : 0.9999f * (float)seen->largest);
    _Alignas(16) float lanes[LANES];
    vf sums = vf_splat(0), squares = sums;
    for (size_t i = 0; i < given->count; i += LANES) {
        const vf degrees = errors_at(exact, decoded, i);
        const vf weighted = degrees * vf_load(exact->weights + i);
        sums += weighted;
        squares += weighted * degrees;
        vf_store(lanes, degrees);
        for (uint32_t high = vm_bits(vf_less_equal(floor, degrees)); high; high &= high - 1) {
            const size_t at = i + (size_t)__builtin_ctz(high);
            if (at < given->count)
                note_error(seen, lanes[at - i], given->normals[at], decoded[at],
                           given->weights[at]);
        }
    }
    seen->sum += total_of(sums);
    seen->squares += total_of(squares);
    while (seen->bins && seen->binned - seen->bins[seen->floor].weight > seen->total / 100)
        seen->binned -= seen->bins[seen->floor++].weight;
}

static void add_round_trip(error_sum *seen, const npk_codec *codec, const exact_batch *exact) {
    normal decoded[BATCH_NORMALS];
    npk_tally tally = {0};
    round_trip(codec, decoded, exact->given->normals, exact->given->count, &tally);
    if (tally.out_of_domain && seen->bins)
        seen->out_of_domain += weight_outside(codec, exact);
    add_batch(seen, exact, decoded);
}

error_sum *new_error_sum(const dataset *data) {
    error_sum *seen = allocate(1, sizeof *seen);
    seen->total = data->typical - data->invalid;
    seen->bins = allocate(BINS, sizeof *seen->bins);
    return seen;
}

void add_errors(error_sum *seen, const npk_codec *codec, const normal *exact, const normal *decoded,
                size_t count) {
    exact_batch ready;
    weighted_batch *good = &ready.room;
    ready.given = good;
    normal theirs[BATCH_NORMALS];
    for (size_t i = 0; i < count;) {
        for (good->count = 0; i < count && good->count < BATCH_NORMALS; i++) {
            good->normals[good->count] = exact[i];
            good->weights[good->count] = 1;
            theirs[good->count] = decoded[i];
            good->count += has_direction(exact[i]);
        }
        make_ready(&ready, good);
        seen->out_of_domain += weight_outside(codec, &ready);
        add_batch(seen, &ready, theirs);
    }
}

error_figures finish_error_sum(error_sum *seen) {
    const error_figures figures = {seen->sum / (double)seen->total,
                                   sqrt(seen->squares / (double)seen->total),
                                   fmin(seen->bins[seen->floor].largest, seen->largest),
                                   seen->largest, (size_t)seen->out_of_domain};
    free(seen->bins);
    free(seen);
    return figures;
}

static void measure(error_figures *figures, const npk_codec *const *codecs, size_t count,
                    const dataset *data, bool shows_progress) {
    const size_t batches = batch_count(data);
    error_sum **sums = allocate(count, sizeof(error_sum *));
    for (size_t i = 0; i < count; i++)
        sums[i] = new_error_sum(data);
    exact_batch exact;
    for (size_t index = 0; index < batches; index++) {
        if (shows_progress && index % 512 == 0)
            show_progress(index * 100 / batches, 100, "measuring");
        make_ready(&exact, batch_at(data, index, &exact.room));
        for (size_t i = 0; i < count; i++)
            add_round_trip(sums[i], codecs[i], &exact);
    }
    for (size_t i = 0; i < count; i++)
        figures[i] = finish_error_sum(sums[i]);
    free(sums);
}

error_figures measure_errors(const npk_codec *codec, const dataset *data) {
    error_figures figures;
    measure(&figures, &codec, 1, data, false);
    return figures;
}

void measure_together(error_figures *figures, npk_codec *const *codecs, size_t count,
                      const dataset *data) {
    measure(figures, (const npk_codec *const *)codecs, count, data, true);
}

double largest_error_in(const npk_codec *codec, const dataset *data, size_t index, double known) {
    exact_batch exact;
    make_ready(&exact, batch_at(data, index, &exact.room));
    error_sum seen = {.largest = known};
    add_round_trip(&seen, codec, &exact);
    return seen.largest;
}
