/* Checks of the shape of a codec's error, which hold whatever it claims. */
#include "checks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tools/conformance/support/rare.h>

static normal decoded[SAMPLE_MAX], again[SAMPLE_MAX];

static double mean_error(const normal *normals, const normal *results) {
    double sum = 0;
    for (size_t i = 0; i < SAMPLE_RANDOM; i++)
        sum += degrees_between(normals[i], results[i]);
    return sum / SAMPLE_RANDOM;
}

static double degrees_from_facing(const subject *tested, float z) {
    return acos(fmin(fmax(z * (float)npk_codec_request(tested->codec)->facing, -1), 1)) *
           (180 / M_PI);
}

/* Any codec falls short of its rim by part of a cell. One that is sound near the facing axis and
 * falls far shorter has declared too much. */
verdict check_domain(subject *tested) {
    const zone domain = domain_of(tested->codec);
    const sample all = test_normals(tested, domain);
    const float facing = (float)npk_codec_request(tested->codec)->facing;
    round_trip_in_blocks(tested->codec, decoded, all.normals, all.count);
    float reach = 1;
    for (size_t i = 0; i < all.count; i++)
        reach = decoded[i].z * facing < reach ? decoded[i].z * facing : reach;
    const double reach_deg = degrees_from_facing(tested, reach * facing);
    const float rim = facing > 0 ? domain.z_min : domain.z_max;
    const double gap = degrees_from_facing(tested, rim) - reach_deg;
    const double claim = npk_codec_instance(tested->codec)->max_error_deg;
    double inner = 0;
    const float middle = (1 + reach) / 2;
    for (size_t i = 0; gap > claim && i < SAMPLE_RANDOM; i++)
        if (all.normals[i].z * facing > middle)
            inner = fmax(inner, degrees_between(all.normals[i], decoded[i]));
    if (inner == 0 || gap < SLACK_DEG || (claim > 0 ? inner > claim : gap < 10 || gap < 8 * inner))
        return verdict_of(PASSED, "the codes reach across the domain");
    return verdict_of(
        FAILED,
        "the domain is too wide, or the formula is wrong near its rim: it goes to z = "
        "%.4g, but no normal comes back beyond z = %.4g, which is %.3g degrees short. "
        "z_min and z_max of 0 mean the whole sphere",
        rim, reach * facing, gap);
}

bool is_coarse_by_option(subject *tested) {
    const npk_option *const *options = npk_codec_scheme(tested->codec)->options;
    const accuracy measured = accuracy_of(tested);
    for (size_t i = 0; options && options[i]; i++)
        if (npk_codec_request(tested->codec)->options[i] != options[i]->default_value)
            return measured.mean_deg > 12 &&
                   measured.max_deg <= npk_codec_instance(tested->codec)->max_error_deg;
    return false;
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
    if (is_coarse_by_option(tested))
        return verdict_of(SKIPPED, COARSE_BY_OPTION);
    return verdict_of(FAILED,
                      "the mean error is %.4g degrees; expected under %.4g, half that of one "
                      "constant answer. %s came back as %s",
                      measured.mean_deg, blind / 2, show(measured.worst).text,
                      show(round_trip_one(tested->codec, measured.worst)).text);
}

static verdict flawed(const subject *tested, uint32_t flaw, verdict found) {
    if (npk_codec_instance(tested->codec)->flaws & flaw)
        return verdict_of(WARNED, "declared: %s", found.message);
    return found;
}

typedef struct {
    double mean[3], rms; /* of decoded minus given */
} drag;

static double bell(uint64_t *seed) {
    return random_signed(seed) + random_signed(seed) + random_signed(seed);
}

/* Over a patch that fades out at about `radians`, since a sharp edge would cut cells unevenly. */
static drag drag_around(const subject *tested, normal centre, double radians, size_t count,
                        uint64_t *seed) {
    const zone domain = domain_of(tested->codec);
    normal *patch = again;
    for (size_t i = 0; i < count;) {
        const double x = centre.x + radians * bell(seed), y = centre.y + radians * bell(seed);
        patch[i] = unit_normal(x, y, centre.z + radians * bell(seed));
        i += patch[i].z >= domain.z_min && patch[i].z <= domain.z_max;
    }
    round_trip_in_blocks(tested->codec, decoded, patch, count);
    drag found = {{0}, 0};
    for (size_t i = 0; i < count; i++) {
        const normal n = patch[i], d = decoded[i];
        const double along = ((double)d.x * n.x + (double)d.y * n.y + (double)d.z * n.z) /
                             ((double)n.x * n.x + (double)n.y * n.y + (double)n.z * n.z);
        const double miss[] = {d.x - along * n.x, d.y - along * n.y, d.z - along * n.z};
        for (size_t axis = 0; axis < 3; axis++) {
            found.mean[axis] += miss[axis] / (double)count;
            found.rms += miss[axis] * miss[axis] / (double)count;
        }
    }
    found.rms = sqrt(found.rms);
    return found;
}

/* Rounding errs every way alike, so over a patch of several cells the errors cancel, whatever the
 * cells' shape. A bias of a fifth of a step leaves half of the typical error. */
verdict check_rounding(subject *tested) {
    enum { PATCHES = 48, MOST_BIASED = PATCHES / 6 };
    if (npk_codec_request(tested->codec)->precise && !tested->is_first_form)
        return verdict_of(SKIPPED, "the check `precise` judges a search");
    if (mirrors_best(tested))
        return verdict_of(SKIPPED, "the check `same-bits` holds it to the best instruction set");
    if (is_coarse_by_option(tested))
        return verdict_of(SKIPPED, COARSE_BY_OPTION);
    const double most_share = 0.27;
    const normal *centres = test_normals(tested, domain_of(tested->codec)).normals;
    const double typical = accuracy_of(tested).mean_deg * (M_PI / 180);
    uint64_t seed = tested->settings->seed;
    size_t biased = 0, example = 0;
    double largest = 0, largest_drag = 0;
    for (size_t i = 0; i < PATCHES; i++) {
        const double local = drag_around(tested, centres[i], 2 * typical, 32, &seed).rms;
        const drag found =
            drag_around(tested, centres[i], fmin(2.5 * fmax(local, typical / 4), 0.5), 320, &seed);
        const double size = hypot(found.mean[0], hypot(found.mean[1], found.mean[2]));
        /* Float32 leaves a bias of its own, which is no quantizer's. */
        const double share = size > 1e-6 ? size / found.rms : 0;
        biased += share > most_share;
        if (share > largest) {
            largest = share;
            largest_drag = size * (180 / M_PI);
            example = i;
        }
    }
    if (biased <= MOST_BIASED)
        return verdict_of(PASSED, "errors cancel in %zu of %d patches", PATCHES - biased, PATCHES);
    return flawed(
        tested, NPK_FLAW_TRUNCATES,
        verdict_of(FAILED,
                   "it truncates, or has a wrong offset or scale: in %zu of %d patches normals "
                   "come back shifted one way. "
                   "Around %s that is by %.3g degrees, %.0f%% of their error; expected about 0",
                   biased, PATCHES, show(centres[example]).text, largest_drag, 100 * largest));
}

verdict check_drift(subject *tested) {
    enum { TRIPS = 100 };
    const normal *normals = test_normals(tested, domain_of(tested->codec)).normals;
    round_trip_in_blocks(tested->codec, decoded, normals, SAMPLE_RANDOM);
    memcpy(again, decoded, SAMPLE_RANDOM * sizeof *again);
    for (int trip = 1; trip < TRIPS; trip++)
        round_trip_in_blocks(tested->codec, again, again, SAMPLE_RANDOM);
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
    if (distance > limit)
        return flawed(
            tested, NPK_FLAW_DRIFTS,
            verdict_of(FAILED,
                       "it drifts: repacked %d times, the decoded normal %s moves on to "
                       "%s. That is %.4g degrees; expected %.4g at most, its largest error",
                       TRIPS - 1, show(decoded[furthest]).text, show(again[furthest]).text,
                       distance, limit));
    return flawed(tested, NPK_FLAW_DRIFTS,
                  verdict_of(FAILED,
                             "it drifts: %d round trips raise the mean error by %.0f%%; expected "
                             "15%% at most. The decoded normal %s moves furthest, to %s",
                             TRIPS, 100 * (growth - 1), show(decoded[furthest]).text,
                             show(again[furthest]).text));
}

enum { SEARCHED = 1024 };

/* A plugin's own search may miss a few, but not the one in four that plain rounding does. */
static verdict search_for_nearer(subject *tested, const npk_codec *plain, const normal *normals) {
    enum { COUNT = SEARCHED, MOST_TRIES = 64 };
    const bool is_key = tested->is_first_form ||
                        (tested->codec == tested->best &&
                         npk_codec_request(plain)->bits == npk_codec_scheme(plain)->default_bits);
    const size_t count = is_key ? MOST_TRIES : 16;
    uint64_t seed = tested->settings->seed;
    verdict example = {0};
    size_t beaten = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const double error = degrees_between(normals[i], decoded[i]);
        const normal unit = unit_normal(normals[i].x, normals[i].y, normals[i].z);
        normal tries[MOST_TRIES];
        for (size_t t = 0; t < count; t++)
            tries[t] = normal_near(unit, error, WHOLE_SPHERE, &seed);
        round_trip_in_blocks(plain, tries, tries, count);
        size_t t = 0;
        while (t < count && degrees_between(normals[i], tries[t]) > error * 0.98 - 1e-5)
            t++;
        if (t < count && !beaten++)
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

static verdict same_decoder(const subject *tested, const npk_codec *plain) {
    enum { COUNT = 1024 };
    uint32_t codes[COUNT];
    uint64_t seed = tested->settings->seed;
    if (!has_same_layout(tested->codec, plain))
        return verdict_of(FAILED, "precise=true changes the layout or the spare code");
    for (size_t i = 0; i < COUNT; i++)
        codes[i] = rare_code(plain, &seed);
    unpack_codes(tested->codec, decoded, codes, COUNT);
    unpack_codes(plain, again, codes, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        if (!same_normal(decoded[i], again[i]))
            return verdict_of(FAILED,
                              "precise=true changes the decoder: code 0x%X gives %s; expected %s, "
                              "as with precise=false",
                              codes[i], show(decoded[i]).text, show(again[i]).text);
    return (verdict){.outcome = PASSED};
}

static verdict judge_search(subject *tested, const npk_codec *plain, sample all, double slack) {
    round_trip_in_blocks(tested->codec, decoded, all.normals, all.count);
    round_trip_in_blocks(plain, again, all.normals, all.count);
    for (size_t i = 0; i < all.count; i++) {
        const double error = degrees_between(all.normals[i], decoded[i]);
        const double rounded = degrees_between(all.normals[i], again[i]);
        if (error > rounded + slack)
            return verdict_of(FAILED,
                              "precise=true is worse than rounding: %s came back as %s, %.7g "
                              "degrees off; expected no more than the %.7g of precise=false",
                              show(all.normals[i]).text, show(decoded[i]).text, error, rounded);
    }
    return npk_codec_instance(tested->codec)->quantizer
               ? search_for_nearer(tested, plain, all.normals)
               : verdict_of(PASSED, "it is never worse than rounding");
}

verdict check_precise(subject *tested) {
    npk_codec *plain =
        npk_codec_request(tested->codec)->precise ? open_sibling(tested, "precise", "false") : NULL;
    if (!plain)
        return verdict_of(SKIPPED, "this form does not use precise");
    const sample all = test_normals(tested, domain_of(tested->codec));
    verdict result = same_decoder(tested, plain);
    if (result.outcome == PASSED)
        result = judge_search(tested, plain, all, 1e-5);
    if (result.outcome == PASSED && takes_any_length(tested->codec)) {
        normal normals[SEARCHED];
        uint64_t seed = tested->settings->seed;
        for (size_t i = 0; i < SEARCHED; i++)
            normals[i] = stretched(tested->codec, all.normals[i], &seed);
        result = judge_search(tested, plain, (sample){normals, SEARCHED}, 5e-5);
    }
    npk_codec_close(plain);
    return result;
}
