#include "sweep.h"

#include <stdlib.h>

#include <tools/base/support.h>

#include "errors.h"

enum { RAYS = 1 << 18, SUSPECTS = 4096, HALVINGS = 16 };
static const double reach_deg = 15, step_deg = 0.5;

/* Each sample is one visible point at one moment. All vectors are in view space. */
struct sweep {
    size_t count;
    normal before[RAYS], after[RAYS]; /* its normal, and the same after one small turn */
    normal to_sun[RAYS];
    surface surfaces[RAYS];
};

static camera turned(camera eye, double most_deg, uint64_t *seed) {
    eye.yaw_deg += most_deg * random_signed(seed);
    eye.pitch_deg += most_deg * random_signed(seed);
    return eye;
}

sweep *record_sweep(camera middle) {
    sweep *recorded = allocate(1, sizeof *recorded);
    uint64_t seed = 1;
    for (size_t i = 0; i < RAYS; i++) {
        const camera eye = turned(middle, reach_deg, &seed);
        const frame now = frame_of(eye), next = frame_of(turned(eye, step_deg, &seed));
        const double x = random_signed(&seed) * SCENE_WIDTH / SCENE_HEIGHT;
        const hit seen = cast_ray(to_world(&now, ray_through(eye, x, random_signed(&seed))));
        if (seen.surface == SURFACE_SKY)
            continue;
        const size_t at = recorded->count++;
        recorded->before[at] = to_view(&now, seen.normal);
        recorded->after[at] = to_view(&next, seen.normal);
        recorded->to_sun[at] = to_view(&now, TO_SUN);
        recorded->surfaces[at] = seen.surface;
    }
    return recorded;
}

void free_sweep(sweep *recorded) { free(recorded); }

static double widest_swing(const sweep *recorded, const normal *decoded) {
    double widest = 0;
    for (size_t wall = 0; wall < WALLS; wall++) {
        float darkest = 1, brightest = 0;
        for (size_t i = 0; i < recorded->count; i++) {
            if (recorded->surfaces[i] != wall)
                continue;
            const float light = saturated(dot(decoded[i], recorded->to_sun[i]));
            darkest = fminf(darkest, light);
            brightest = fmaxf(brightest, light);
        }
        widest = fmax(widest, 255.0 * (brightest - darkest));
    }
    return widest;
}

typedef struct {
    normal exact, decoded;
} moment;

typedef struct {
    moment from, to;
} turn;

/* How far the decoded normal moved, apart from what the turn itself explains. Squared. */
static float sudden_change(turn by) {
    const vector change =
        minus(minus(by.to.decoded, by.to.exact), minus(by.from.decoded, by.from.exact));
    return dot(change, change);
}

/* Keeps the half of each turn in which the decoded normal changed more. */
static void halve(const npk_codec *codec, turn *turns, size_t count) {
    normal middles[SUSPECTS] = {0}, decoded[SUSPECTS];
    for (size_t i = 0; i < count; i++)
        middles[i] = direction_of(mixed(turns[i].from.exact, turns[i].to.exact, 0.5f));
    round_trip(codec, decoded, middles, count, NULL);
    for (size_t i = 0; i < count; i++) {
        const moment middle = {middles[i], decoded[i]};
        const turn first = {turns[i].from, middle}, second = {middle, turns[i].to};
        turns[i] = sudden_change(first) > sudden_change(second) ? first : second;
    }
}

/* Between two frames, a jump is mixed with honest movement. So the most suspect turns are narrowed
 * down to an instant, and the figure does not depend on the speed of the sweep. */
static double largest_jump(const npk_codec *codec, const sweep *recorded, const normal *before,
                           const normal *after) {
    const size_t count = recorded->count < SUSPECTS ? recorded->count : SUSPECTS;
    turn *suspects = allocate(count, sizeof *suspects);
    for (size_t i = 0; i < recorded->count; i++) {
        const turn next = {{recorded->before[i], before[i]}, {recorded->after[i], after[i]}};
        if (i < SUSPECTS || sudden_change(next) > sudden_change(suspects[i % SUSPECTS]))
            suspects[i % SUSPECTS] = next;
    }
    for (int i = 0; i < HALVINGS; i++)
        halve(codec, suspects, count);
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, error_degrees(suspects[i].from.decoded, suspects[i].to.decoded));
    free(suspects);
    return largest;
}

sweep_figures measure_sweep(const npk_codec *codec, const sweep *recorded) {
    normal *before = allocate(2 * recorded->count, sizeof *before);
    normal *after = before + recorded->count;
    round_trip(codec, before, recorded->before, recorded->count, NULL);
    round_trip(codec, after, recorded->after, recorded->count, NULL);
    sweep_figures figures = {.jump_deg = largest_jump(codec, recorded, before, after),
                             .swing = widest_swing(recorded, before)};
    for (size_t i = 0; i < recorded->count; i++)
        figures.max_deg = fmax(figures.max_deg, error_degrees(recorded->before[i], before[i]));
    free(before);
    return figures;
}
