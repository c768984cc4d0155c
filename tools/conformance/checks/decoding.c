/* Checks that whatever is decoded is a unit vector. */
#include "checks.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include <tools/conformance/support/rare.h>

enum { BATCH = 4096 };

#define EXPECTED_UNIT "of length %.9g; expected 1 +- 1e-6"

/* The first normal that is not of unit length, or `count`. NaN is not. */
static size_t first_not_unit(const normal *normals, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double x = normals[i].x, y = normals[i].y, z = normals[i].z;
        if (!(fabs(x * x + y * y + z * z - 1) <= 2e-6))
            return i;
    }
    return count;
}

/* Only the well-behaved middle of the domain: what fails here fails nearly everywhere. */
verdict check_unit_length(subject *tested) {
    const zone domain = domain_of(tested->codec);
    const float margin = (domain.z_max - domain.z_min) / 2;
    const zone front = npk_codec_request(tested->codec)->facing > 0
                           ? (zone){domain.z_max - margin / 2, domain.z_max}
                           : (zone){domain.z_min, domain.z_min + margin / 2};
    normal normals[256], decoded[COUNT_OF(normals)];
    random_normals(normals, COUNT_OF(normals), front, &(uint64_t){tested->settings->seed});
    round_trip_in_blocks(tested->codec, decoded, normals, COUNT_OF(normals));
    const size_t at = first_not_unit(decoded, COUNT_OF(normals));
    if (at < COUNT_OF(normals))
        return verdict_of(FAILED, "%s came back as %s, " EXPECTED_UNIT, show(normals[at]).text,
                          show(decoded[at]).text, length_of(decoded[at]));
    return verdict_of(PASSED, "ordinary normals come back with unit length");
}

static bool all_unit(const npk_codec *codec, const uint32_t *codes, size_t count,
                     verdict *failure) {
    normal decoded[BATCH];
    unpack_codes(codec, decoded, codes, count);
    const size_t at = first_not_unit(decoded, count);
    if (at < count)
        *failure = verdict_of(FAILED, "code 0x%X decodes to %s, " EXPECTED_UNIT, codes[at],
                              show(decoded[at]).text, length_of(decoded[at]));
    return at == count;
}

verdict check_every_code(subject *tested) {
    const npk_codec *codec = tested->codec;
    const uint32_t mask = layout_mask(codec);
    const int width = __builtin_popcount(mask);
    /* `precise` leaves the decoder alone, so its twin without has done the long sweep. */
    const bool is_twin = npk_codec_request(codec)->precise && !tested->is_first_form;
    const int widest = codec == tested->best ? (tested->settings->thorough ? 32 : 24)
                       : has_same_functions(codec, tested->best) ? 18
                                                                 : 24;
    const bool sweep = !is_twin && width <= widest;
    const uint64_t total = UINT64_C(1) << (sweep ? width : is_twin ? 12 : widest == 18 ? 14 : 18);
    verdict result = verdict_of(PASSED, "%s %llu codes decode to unit vectors",
                                sweep ? "all" : "a sample of", (unsigned long long)total);
    uint64_t seed = tested->settings->seed;
    uint32_t codes[BATCH], next = 0;
    const size_t count = total < BATCH ? (size_t)total : BATCH;
    for (uint64_t done = 0; done < total; done += count) {
        for (size_t i = 0; sweep && i < count; i++, next = (next - mask) & mask)
            codes[i] = next;
        for (size_t i = 0; !sweep && i < count; i++)
            codes[i] = rare_code(codec, &seed);
        if (!all_unit(codec, codes, count, &result))
            break;
        if (done % (1 << 20) == 0)
            still_working();
    }
    return result;
}

#define ANY_COMPONENTS "zero, tiny, huge and in-between components decode to unit vectors"

/* A filter gives values between the codes, where a decoder may have a gap that no code hits. */
static verdict sweep_components(const subject *tested) {
    enum { STEPS = 1 << 18 };
    uint64_t seed = tested->settings->seed;
    normal decoded[BATCH];
    float components[BATCH][3];
    for (uint32_t line = 0; line < 2 * npk_codec_instance(tested->codec)->components; line++) {
        const float other = (float)(line % 2 ? 0.8 : -0.2) + (float)random_signed(&seed) / 8;
        for (size_t done = 0; done < STEPS; done += BATCH) {
            for (size_t i = 0; i < BATCH; i++) {
                components[i][0] = components[i][1] = components[i][2] = other;
                components[i][line / 2] = (float)(done + i) * (2.0f / STEPS) - 1;
            }
            npk_decode(tested->codec, &decoded->x, 0, *components, sizeof *components, BATCH);
            const size_t at = first_not_unit(decoded, BATCH);
            if (at < BATCH)
                return verdict_of(
                    FAILED,
                    "likely a gap between two branches of decode: the components %s decode to "
                    "%s, " EXPECTED_UNIT,
                    show((normal){components[at][0], components[at][1], components[at][2]}).text,
                    show(decoded[at]).text, length_of(decoded[at]));
        }
    }
    return verdict_of(PASSED, ANY_COMPONENTS);
}

static bool decode_to_unit(const npk_codec *codec, const normal *components, size_t count,
                           verdict *failure) {
    normal decoded[BATCH];
    npk_decode(codec, &decoded->x, 0, &components->x, sizeof(normal), count);
    const size_t at = first_not_unit(decoded, count);
    if (at < count)
        *failure =
            verdict_of(FAILED,
                       "the components %s decode to %s, " EXPECTED_UNIT
                       ". Clamp them first: filters and shaders give any values",
                       show(components[at]).text, show(decoded[at]).text, length_of(decoded[at]));
    return at == count;
}

verdict check_any_components(subject *tested) {
    static const float sizes[] = {0,     1e-45f, 1e-30f, 1e-19f, 1e-8f, 0.5f,  0.70710678f, 1,
                                  1.01f, 2,      100,    65504,  1e10f, 1e20f, FLT_MAX};
    enum { VALUES = 2 * COUNT_OF(sizes), PAIRS = VALUES * VALUES };
    normal components[PAIRS];
    verdict failure;
    float values[VALUES];
    for (size_t i = 0; i < VALUES; i++)
        values[i] = i % 2 ? -sizes[i / 2] : sizes[i / 2];
    const bool has_third = npk_codec_instance(tested->codec)->components == 3;
    for (size_t third = 0; third < (has_third ? VALUES : 1); third++) {
        for (size_t i = 0; i < PAIRS; i++)
            components[i] = (normal){values[i % VALUES], values[i / VALUES], values[third]};
        if (!decode_to_unit(tested->codec, components, PAIRS, &failure))
            return failure;
    }
    uint64_t seed = tested->settings->seed;
    for (int round = 0; round < (tested->is_first_form ? 64 : 1); round++) {
        for (size_t i = 0; i < PAIRS; i++)
            components[i] = (normal){rare_component(&seed), rare_component(&seed),
                                     has_third ? rare_component(&seed) : 0};
        if (!decode_to_unit(tested->codec, components, PAIRS, &failure))
            return failure;
    }
    return tested->is_first_form ? sweep_components(tested) : verdict_of(PASSED, ANY_COMPONENTS);
}

verdict check_lowest_snorm(subject *tested) {
    const npk_instance *instance = npk_codec_instance(tested->codec);
    uint64_t seed = tested->settings->seed;
    verdict result = verdict_of(SKIPPED, "no snorm field is read by the plugin");
    for (uint32_t f = 0; instance->quantizer && f < instance->field_count; f++) {
        const npk_field field = instance->fields[f];
        for (int trial = 0; field.type == NPK_FIELD_SNORM && trial < 64; trial++) {
            const uint32_t others =
                (uint32_t)random_bits(&seed) & layout_mask(tested->codec) & ~field_mask(field);
            const uint32_t lowest = others | 1u << (field.shift + field.width - 1);
            const uint32_t codes[] = {lowest, lowest | 1u << field.shift};
            normal decoded[2];
            unpack_codes(tested->codec, decoded, codes, 2);
            if (degrees_between(decoded[0], decoded[1]) > 1e-5)
                return verdict_of(FAILED,
                                  "code 0x%X decodes to %s; expected %s, like 0x%X, since the two "
                                  "lowest snorm values both mean -1",
                                  codes[0], show(decoded[0]).text, show(decoded[1]).text, codes[1]);
            result = verdict_of(PASSED, "the lowest snorm value reads as -1");
        }
    }
    return result;
}
