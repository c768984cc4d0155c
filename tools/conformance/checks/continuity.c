/* Errors that no cell explains, whatever is claimed. An honest error comes from a large cell, so
 * the normals nearby share it, and so do those on the way to where it lands. */
#include "checks.h"

#include <math.h>

enum { BATCH = 1024, STEPS = 1 << 18 };

static float distance2(normal a, normal b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

/* How many of the probes come back at least this far off. */
static size_t count_erring(const subject *tested, const normal *probes, size_t count,
                           double degrees) {
    normal results[BATCH];
    const double chord = 2 * sin(degrees * (M_PI / 360));
    round_trip_in_blocks(tested->codec, results, probes, count);
    size_t erring = 0;
    for (size_t i = 0; i < count; i++)
        erring += !(distance2(probes[i], results[i]) < chord * chord);
    return erring;
}

static bool is_shared_nearby(const subject *tested, normal n, double error) {
    normal probes[BATCH];
    const zone domain = domain_of(tested->codec);
    uint64_t seed = tested->settings->seed;
    for (size_t count = 16, made = 0; count <= BATCH; count *= 8) {
        for (; made < count; made++)
            probes[made] = normal_near(n, error / 16, domain, &seed);
        if (count_erring(tested, probes, count, error / 3) > 2 + count / 128)
            return true;
    }
    return false;
}

/* Up to halfway from the result, since a mirrored region would have spoiled the other half. */
static bool is_shared_on_the_way(const subject *tested, normal n, normal result, double error) {
    enum { PROBES = 24 };
    normal probes[PROBES];
    const zone domain = domain_of(tested->codec);
    uint64_t seed = tested->settings->seed;
    for (size_t i = 0; i < PROBES; i++) {
        const double t = 0.1 + 0.35 * (double)i / PROBES, s = 1 - t;
        const normal between =
            unit_normal(s * result.x + t * n.x, s * result.y + t * n.y, s * result.z + t * n.z);
        probes[i] = normal_near(between, error / 1000, domain, &seed);
    }
    return count_erring(tested, probes, PROBES, error / 8);
}

static const char *likely_cause(const subject *tested, normal n, bool is_thin) {
    float p[3] = {0};
    npk_encode(tested->codec, p, 0, &n.x, 0, 1, NULL);
    if (!isfinite(p[0] + p[1] + p[2]))
        return "encode gives NaN or infinity in places";
    if (is_thin && (n.x == 0 || n.y == 0 || n.z == 0))
        return "likely the sign of 0 taken as 0, or a comparison that leaves 0 out";
    return is_thin ? "likely a gap between two branches, or a tie that they settle differently"
                   : "likely a wrong sign, branch or overflow in part of the formula";
}

typedef struct {
    const subject *tested;
    double usual; /* no error up to this is looked into */
    sweep_record *record;
} hunt;

/* Looks into the worst of each `group` of the normals. */
static void examine(hunt *on, const normal *normals, size_t count, size_t group) {
    normal results[BATCH];
    round_trip_in_blocks(on->tested->codec, results, normals, count);
    for (size_t start = 0; start < count; start += group) {
        size_t worst = start;
        float furthest = 0;
        for (size_t i = start; i < count && i < start + group; i++) {
            const float distance = distance2(normals[i], results[i]);
            if (distance <= furthest)
                continue;
            furthest = isnan(distance) ? INFINITY : distance;
            worst = i;
        }
        const normal n = normals[worst], result = results[worst];
        const double error = isinf(furthest) ? 180 : degrees_between(n, result);
        if (error > on->record->largest.max_deg)
            on->record->largest = (accuracy){.max_deg = error, .worst = n};
        if (error <= on->usual || on->record->continuity.outcome != PASSED)
            continue;
        if (isinf(furthest)) {
            on->record->continuity =
                verdict_of(FAILED, "decode gives NaN or infinity in places: %s came back as %s",
                           show(n).text, show(result).text);
            continue;
        }
        const bool is_thin = !is_shared_nearby(on->tested, n, error);
        if (is_thin || !is_shared_on_the_way(on->tested, n, result, error))
            on->record->continuity = verdict_of(
                FAILED,
                "%s: %s came back as %s, %.4g degrees off, while normals %s err by under %.3g",
                likely_cause(on->tested, n, is_thin), show(n).text, show(result).text, error,
                is_thin ? "all around it" : "between the two", error / (is_thin ? 3 : 8));
    }
}

/* The mean would rise with the very errors that are sought. */
static double usual_error(subject *tested) {
    const double best =
        bound_degrees(npk_codec_request(tested->codec)->bits, domain_of(tested->codec));
    return 3 * fmin(accuracy_of(tested).mean_deg, 8 * best);
}

verdict check_seams(subject *tested) {
    const sample all = test_normals(tested, domain_of(tested->codec));
    sweep_record record = {.continuity = verdict_of(
                               PASSED, "axes, poles and seams are no worse than their neighbours")};
    hunt on = {tested, usual_error(tested), &record};
    for (size_t done = SAMPLE_RANDOM; done < all.count; done += BATCH)
        examine(&on, all.normals + done, all.count - done < BATCH ? all.count - done : BATCH, 48);
    return record.continuity;
}

/* One coordinate goes over its whole range in the domain, in steps of under 1e-5. `turn`, from 0 to
 * 1, says which way round the curve runs. */
static void sweep_along(hunt *on, int axis, double turn, float offset) {
    const zone domain = domain_of(on->tested->codec);
    const float facing = domain.z_max == 1 ? 1 : -1,
                rim = facing > 0 ? domain.z_min : -domain.z_max;
    const float cosine = (float)cos(2 * M_PI * turn), sine = (float)sin(2 * M_PI * turn);
    const float reach = axis == 2 ? 1 : rim > 0 ? sqrtf(1 - rim * rim) : 1;
    const float low = axis == 2 ? rim : -reach, step = (reach - low) / STEPS;
    normal normals[BATCH];
    for (int done = 0; done < STEPS; done += BATCH) {
        for (int i = 0; i < BATCH; i++) {
            const float t = low + ((float)(done + i) + offset) * step;
            const float radius2 = t * t < 1 ? (1 - t) * (1 + t) : 0, radius = sqrtf(radius2);
            const float lowest = rim > -radius ? rim : -radius;
            const float z = lowest + (radius > lowest ? radius - lowest : 0) * (1 + cosine) / 2;
            const float side = copysignf(sqrtf(radius2 > z * z ? radius2 - z * z : 0), sine);
            normals[i] = axis == 0   ? (normal){t, side, facing * z}
                         : axis == 1 ? (normal){side, t, facing * z}
                                     : (normal){radius * cosine, radius * sine, facing * t};
        }
        examine(on, normals, BATCH, BATCH);
    }
    still_working();
}

/* The first form shows a fault of the formula, and the widest shows the smallest ones. Those are
 * swept at length; the rest for what is their own. */
static size_t curves_for(const subject *tested) {
    const bool is_key = tested->is_first_form ||
                        (is_widest(tested->codec) && !npk_codec_request(tested->codec)->precise);
    if (tested->settings->thorough)
        return 16;
    return tested->codec == tested->best ? (tested->is_first_form ? 12 : is_key ? 4 : 1) : is_key;
}

static const sweep_record *swept(subject *tested) {
    sweep_record *record = &tested->swept;
    if (record->is_done)
        return record;
    const size_t curves = curves_for(tested);
    const double claim = npk_codec_instance(tested->codec)->max_error_deg;
    *record =
        (sweep_record){.is_done = true,
                       .continuity = verdict_of(PASSED, "no break along %zu curves of %d steps",
                                                3 * curves, STEPS)};
    hunt on = {tested, fmax(usual_error(tested), claim), record};
    const npk_request *request = npk_codec_request(tested->codec);
    /* Fewer curves are among the more, so a form that is checked alone shows the same again. */
    uint64_t seed =
        tested->settings->seed + request->bits * 64 + request->storage * 2 + request->precise;
    for (int axis = 0; axis < 3; axis++) {
        const double first = random_signed(&seed) / 2 + 0.5, offset = fabs(random_signed(&seed));
        for (size_t i = 0; i < curves; i++) {
            const double turn = first + (double)i / (double)curves;
            sweep_along(&on, axis, turn, (float)fmod(offset + 7 * turn, 1));
        }
    }
    /* Curves miss a patch, such as the cell of one code. */
    normal normals[BATCH];
    for (size_t done = 0; done < curves << 16; done += BATCH) {
        random_normals(normals, BATCH, domain_of(tested->codec), &seed);
        examine(&on, normals, BATCH, BATCH / 4);
    }
    const accuracy climbed = accuracy_of(tested);
    examine(&on, &climbed.worst, 1, 1);
    record->largest.mean_deg = climbed.mean_deg;
    return record;
}

verdict check_continuity(subject *tested) { return swept(tested)->continuity; }
accuracy hunted_accuracy(subject *tested) { return swept(tested)->largest; }
