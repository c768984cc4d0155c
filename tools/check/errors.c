/* Checks of the shape of a codec's error, which hold whatever it claims. */
#include "checks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static normal decoded[SAMPLE_MAX], again[SAMPLE_MAX];

static double mean_error(const normal *normals, const normal *results) {
    double sum = 0;
    for (size_t i = 0; i < SAMPLE_RANDOM; i++)
        sum += degrees_between(normals[i], results[i]);
    return sum / SAMPLE_RANDOM;
}

verdict check_uses_input(subject *tested) {
    const normal *normals = test_normals(tested, domain_of(tested->codec)).normals;
    /* A domain is a cap, so no constant answer beats its centre. */
    for (size_t i = 0; i < SAMPLE_RANDOM; i++)
        decoded[i] = (normal){0, 0, (float)npk_codec_request(tested->codec)->facing};
    const double blind = mean_error(normals, decoded);
    const accuracy measured = accuracy_of(tested);
    if (measured.mean_deg <= blind / 2)
        return verdict_of(PASSED, "the mean error is %.4g degrees", measured.mean_deg);
    return verdict_of(FAILED,
                      "the mean error is %.4g degrees; expected under %.4g, half that of one "
                      "constant answer. %s came back as %s",
                      measured.mean_deg, blind / 2, show(measured.worst).text,
                      show(round_trip_one(tested->codec, measured.worst)).text);
}

static double worst_error_around(const subject *tested, normal centre, double degrees) {
    normal around[64], results[COUNT_OF(around)];
    uint64_t seed = tested->settings->seed;
    for (size_t i = 0; i < COUNT_OF(around); i++)
        around[i] = normal_near(centre, degrees, domain_of(tested->codec), &seed);
    round_trip(tested->codec, results, around, COUNT_OF(around), NULL);
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(around); i++)
        worst = fmax(worst, degrees_between(around[i], results[i]));
    return worst;
}

/* An honest error comes from a large cell, and so is shared by the normals nearby. */
verdict check_seams(subject *tested) {
    const sample all = test_normals(tested, domain_of(tested->codec));
    round_trip(tested->codec, decoded, all.normals, all.count, NULL);
    double worst_honest = 3 * accuracy_of(tested).mean_deg;
    for (size_t i = SAMPLE_RANDOM; i < all.count; i++) {
        const double error = degrees_between(all.normals[i], decoded[i]);
        if (error <= worst_honest)
            continue;
        const double nearby = worst_error_around(tested, all.normals[i], error / 16);
        if (nearby < error / 3)
            return verdict_of(FAILED,
                              "%s came back as %s, %.4g degrees off; expected about %.4g at most, "
                              "as for its neighbours. Is the sign of 0 taken as 0?",
                              show(all.normals[i]).text, show(decoded[i]).text, error, nearby);
        worst_honest = error;
    }
    return verdict_of(PASSED, "axes, poles and seams are no worse than their neighbours");
}

static verdict flawed(const subject *tested, uint32_t flaw, verdict found) {
    if (npk_codec_instance(tested->codec)->flaws & flaw)
        return verdict_of(WARNED, "declared: %s", found.message);
    return found;
}

/* Rounding leaves a code in the middle of its cell, and truncation in a corner. */
verdict check_rounding(subject *tested) {
    static normal opposite[SAMPLE_RANDOM];
    const normal *normals = test_normals(tested, domain_of(tested->codec)).normals;
    round_trip(tested->codec, decoded, normals, SAMPLE_RANDOM, NULL);
    for (size_t i = 0; i < SAMPLE_RANDOM; i++) {
        const normal n = normals[i], d = decoded[i];
        opposite[i] =
            unit_normal(1.5 * d.x - 0.5 * n.x, 1.5 * d.y - 0.5 * n.y, 1.5 * d.z - 0.5 * n.z);
    }
    round_trip(tested->codec, again, opposite, SAMPLE_RANDOM, NULL);
    size_t kept = 0, example = 0;
    for (size_t i = 0; i < SAMPLE_RANDOM; i++) {
        if (degrees_between(again[i], decoded[i]) <= degrees_between(normals[i], decoded[i]) / 16)
            kept++;
        else
            example = i;
    }
    const double share = 100.0 * (double)kept / SAMPLE_RANDOM;
    if (share >= 75)
        return verdict_of(PASSED, "codes lie in the middle of their cells (%.0f%%)", share);
    return flawed(tested, NPK_FLAW_TRUNCATES,
                  verdict_of(FAILED,
                             "it truncates: only %.0f%% of codes lie in the middle of their cells; "
                             "expected 75%%. %s came back as %s, but %s, just across, as %s",
                             share, show(normals[example]).text, show(decoded[example]).text,
                             show(opposite[example]).text, show(again[example]).text));
}

verdict check_drift(subject *tested) {
    enum { TRIPS = 100 };
    const normal *normals = test_normals(tested, domain_of(tested->codec)).normals;
    round_trip(tested->codec, decoded, normals, SAMPLE_RANDOM, NULL);
    memcpy(again, decoded, SAMPLE_RANDOM * sizeof *again);
    for (int trip = 1; trip < TRIPS; trip++)
        round_trip(tested->codec, again, again, SAMPLE_RANDOM, NULL);
    size_t furthest = 0;
    double distance = 0;
    for (size_t i = 0; i < SAMPLE_RANDOM; i++) {
        const double moved = degrees_between(decoded[i], again[i]);
        furthest = moved > distance ? i : furthest;
        distance = fmax(distance, moved);
    }
    const double growth = mean_error(normals, again) / mean_error(normals, decoded);
    /* With three components, the core's search may take a second step before it settles. */
    const bool may_step_twice = npk_codec_request(tested->codec)->precise &&
                                npk_codec_instance(tested->codec)->components == 3;
    const double limit = error_limit(tested) * (may_step_twice ? 2 : 1);
    if (growth <= 1.15 && distance <= limit)
        return verdict_of(PASSED, "%d round trips multiply the mean error by %.2f", TRIPS, growth);
    return flawed(tested, NPK_FLAW_DRIFTS,
                  verdict_of(FAILED,
                             "it drifts: %d round trips multiply the mean error by %.2f, and move "
                             "%s by %.4g degrees to %s; expected 1.15 and %.4g at most",
                             TRIPS, growth, show(decoded[furthest]).text, distance,
                             show(again[furthest]).text, limit));
}

/* A plugin's own search may miss a few, but not the one in four that plain rounding does. */
static verdict search_for_nearer(subject *tested, const npk_codec *plain, const normal *normals) {
    enum { COUNT = 1024, TRIES = SAMPLE_RANDOM * 4 / COUNT };
    uint64_t seed = tested->settings->seed;
    verdict example = {0};
    size_t beaten = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const double error = degrees_between(normals[i], decoded[i]);
        normal tries[TRIES];
        for (size_t t = 0; t < TRIES; t++)
            tries[t] = normal_near(normals[i], error, WHOLE_SPHERE, &seed);
        round_trip(plain, tries, tries, TRIES, NULL);
        size_t t = 0;
        while (t < TRIES && degrees_between(normals[i], tries[t]) > error * 0.98 - 1e-5)
            t++;
        if (t < TRIES && !beaten++)
            example = verdict_of(FAILED, "%s came back as %s, but %s is nearer",
                                 show(normals[i]).text, show(decoded[i]).text, show(tries[t]).text);
    }
    if (beaten <= COUNT / 50)
        return verdict_of(PASSED, "it finds the nearest code");
    return verdict_of(FAILED,
                      "precise=true is accepted, but %zu of %d normals have a nearer code: %s. "
                      "Honour it in quantize, or refuse it in open",
                      beaten, COUNT, example.message);
}

verdict check_precise(subject *tested) {
    npk_codec *plain =
        npk_codec_request(tested->codec)->precise ? open_sibling(tested, "precise", "false") : NULL;
    if (!plain)
        return verdict_of(SKIPPED, "this form does not use precise");
    const sample all = test_normals(tested, domain_of(tested->codec));
    round_trip(tested->codec, decoded, all.normals, all.count, NULL);
    round_trip(plain, again, all.normals, all.count, NULL);
    verdict result = verdict_of(PASSED, "it is never worse than rounding");
    for (size_t i = 0; i < all.count && result.outcome == PASSED; i++) {
        const double error = degrees_between(all.normals[i], decoded[i]);
        const double rounded = degrees_between(all.normals[i], again[i]);
        if (error > rounded + 1e-5)
            result = verdict_of(FAILED,
                                "%s came back as %s, %.7g degrees off; expected no more than the "
                                "%.7g of precise=false",
                                show(all.normals[i]).text, show(decoded[i]).text, error, rounded);
    }
    if (result.outcome == PASSED && npk_codec_instance(tested->codec)->quantizer)
        result = search_for_nearer(tested, plain, all.normals);
    npk_codec_close(plain);
    return result;
}
