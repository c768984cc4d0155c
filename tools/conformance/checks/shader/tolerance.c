#include "tolerance.h"

#include <math.h>

#include <tools/conformance/support/subject.h>

#include <kit/quantizer.h>

/* The most by which a component near 1 can differ between two float32 programs: 1.5 roundings of
 * 2^-24 from C's reciprocal, 2 from a unorm texel, and 2.5 from the sums that follow. */
#define COMPONENT_ROUNDING (6 * 0x1p-24)

/* A square root at its zero magnifies that the most. Anything steeper is a jump, and no excuse. */
#define MOST_TOLERANCE_DEG (4 * sqrt(COMPONENT_ROUNDING) * (180 / M_PI))

enum { PROBES = 1024 };

typedef struct {
    float at[3];
} components;

static normal decoded(const npk_codec *codec, components p) {
    normal n;
    npk_decode(codec, &n.x, 0, p.at, 0, 1);
    return n;
}

static normal unpacked(const npk_codec *codec, uint32_t code) {
    normal n;
    unpack_codes(codec, &n, &code, 1);
    return n;
}

/* As far as the storage holds them. */
static components encoded(const npk_codec *codec, normal n) {
    components p = {{0}};
    npk_encode(codec, p.at, 0, &n.x, 0, 1, NULL);
    const bool is_fixed_point = !npk_codec_instance(codec)->quantizer &&
                                npk_codec_request(codec)->storage != NPK_STORAGE_HALF;
    for (int i = 0; is_fixed_point && i < 3; i++)
        p.at[i] = fminf(fmaxf(p.at[i], -1), 1);
    return p;
}

static components components_in(const npk_codec *codec, uint32_t code) {
    const npk_instance *instance = npk_codec_instance(codec);
    if (instance->quantizer)
        return encoded(codec, unpacked(codec, code));
    components p = {{0}};
    const npk_request *request = npk_codec_request(codec);
    const grid g = standard_grid(request->storage, instance->components, request->bits);
    for (uint32_t i = 0; i < instance->components; i++)
        p.at[i] = value_of(g, level_in(g, code, i));
    return p;
}

/* The largest angle by which the decoded normal moves when each component does. The standard ones
 * share a scale of 1; a quantizer's own have each their own size. */
static double reach_of(const npk_codec *codec, components p, double change) {
    const npk_instance *instance = npk_codec_instance(codec);
    const normal centre = decoded(codec, p);
    double reach = 0;
    for (uint32_t corner = 0; corner < 1u << instance->components; corner++) {
        components moved = p;
        for (uint32_t i = 0; i < instance->components; i++) {
            const double size = fmaxf(fabsf(p.at[i]), instance->quantizer ? 0 : 1);
            moved.at[i] = (float)(p.at[i] + (corner >> i & 1 ? change : -change) * size);
        }
        reach = fmax(reach, degrees_between(centre, decoded(codec, moved)));
    }
    return reach;
}

static double tolerance_at(const npk_codec *codec, components p) {
    return fmin(fmax(reach_of(codec, p, COMPONENT_ROUNDING), BASE_TOLERANCE_DEG),
                MOST_TOLERANCE_DEG);
}

double decode_tolerance(const npk_codec *codec, uint32_t code) {
    return tolerance_at(codec, components_in(codec, code));
}

/* Half of the probes spread over the whole radius, and the rest ever closer to n. */
static bool is_reached_nearby(const npk_codec *codec, normal n, normal wanted) {
    enum { BATCH = 32 };
    const double radius = tolerance_at(codec, encoded(codec, n));
    uint64_t seed = 1;
    for (int done = 0; done < PROBES; done += BATCH) {
        normal probes[BATCH];
        for (int i = 0; i < BATCH; i++)
            probes[i] = normal_near(n, ldexp(radius, i % 2 ? -i / 2 : 0), WHOLE_SPHERE, &seed);
        round_trip(codec, probes, probes, BATCH, NULL);
        for (int i = 0; i < BATCH; i++)
            if (degrees_between(probes[i], wanted) <= BASE_TOLERANCE_DEG)
                return true;
    }
    return false;
}

/* The distance that a search ranks by, as degrees of arc. It is the angle while that is small. */
static double chord_between(normal a, normal b) {
    return sin(degrees_between(a, b) * (M_PI / 360)) * (360 / M_PI);
}

bool is_as_good(const npk_codec *codec, normal n, uint32_t got, uint32_t expected) {
    const normal ours = unpacked(codec, expected), theirs = unpacked(codec, got);
    const double gap = fabs(chord_between(n, theirs) - chord_between(n, ours));
    /* Only a search ranks codes by decoding them, and so inherits the decoder's tolerance. */
    const double tie = npk_codec_request(codec)->precise
                           ? fmax(decode_tolerance(codec, got), decode_tolerance(codec, expected))
                           : BASE_TOLERANCE_DEG;
    return gap <= tie || is_reached_nearby(codec, n, theirs);
}

bool is_within_a_step(const npk_codec *codec, normal n, uint32_t got) {
    const components p = encoded(codec, n), stored = components_in(codec, got);
    const double step = 2.0 / ((1u << npk_codec_instance(codec)->fields[0].width) - 2);
    bool is_next_to_p = true;
    for (int i = 0; i < 3; i++)
        is_next_to_p &= fabsf(stored.at[i] - p.at[i]) < step;
    /* On a seam, the shader may have started from the other side. */
    return is_next_to_p ||
           degrees_between(decoded(codec, p), unpacked(codec, got)) <= reach_of(codec, p, step);
}

/* Few tangent bits leave room for a wide codec, whose codes lie nearer to the basis's singularity.
 */
double tangent_tolerance(uint32_t tangent_bits) {
    return fmax(0.05, ldexp(360.0 / 64, -(int)tangent_bits));
}

normal guarded(const npk_codec *codec, normal n) {
    const double length = length_of(n);
    return length > 0 && isfinite(length) ? unit_normal(n.x, n.y, n.z) : facing_normal(codec);
}
