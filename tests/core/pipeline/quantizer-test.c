/* The standard quantizer, against plugin.h's words. */
#include "pipeline.h"

static float top_of(uint32_t width, bool is_snorm) {
    return (float)((1 << (width - is_snorm)) - 1);
}

static uint32_t field_for(float value, uint32_t width, bool is_snorm) {
    const float c = isnan(value) ? 0 : fminf(fmaxf(value, -1), 1);
    const long level = lrintf((is_snorm ? c : c * 0.5f + 0.5f) * top_of(width, is_snorm));
    return (uint32_t)level & ((1u << width) - 1);
}

static float value_for(uint32_t field, uint32_t width, bool is_snorm) {
    const float top = top_of(width, is_snorm), level = (float)field;
    if (!is_snorm)
        return (2 * level - top) * (1 / top);
    return fmaxf((level > top ? level - 2 * (top + 1) : level) * (1 / top), -1);
}

START_TEST(fixed_point_follows_the_formula) {
    enum { COUNT = 1 << 16 };
    normal *values = scratch(COUNT, sizeof *values);
    uint32_t *codes = scratch(COUNT, sizeof *codes);
    uint64_t seed = 1;
    for (uint32_t form = 0; form < 26; form++) {
        const uint32_t width = 4 + form / 2, mask = (1u << width) - 1;
        const bool is_snorm = form % 2;
        const npk_codec *codec = open_spec_on(nth_isa(_i), TRANSPARENT "pair,bits=%u,storage=%s",
                                              build_dir, 2 * width, is_snorm ? "snorm" : "unorm");
        for (uint32_t i = 0; i < COUNT; i++) { /* y is on or beside a tie; z < 0 makes x NaN */
            const float tie = value_for(i & mask, width, is_snorm) +
                              (is_snorm ? 0.5f : 1) / top_of(width, is_snorm);
            values[i] = (normal){(float)(1.2 * random_signed(&seed)), tie, i % 61 ? 1 : -1};
        }
        pack_codes(codec, codes, values, COUNT);
        for (uint32_t i = 0; i < COUNT; i++)
            if (codes[i] != (field_for(values[i].z < 0 ? NAN : values[i].x, width, is_snorm) |
                             field_for(values[i].y, width, is_snorm) << width))
                ck_abort_msg("%s: (%a, %a) gave 0x%X", npk_codec_spec(codec), values[i].x,
                             values[i].y, codes[i]);

        for (uint32_t i = 0; i < COUNT; i++) /* with rubbish in the unused bits */
            codes[i] = (i & mask) | (uint32_t)random_bits(&seed) << width;
        unpack_codes(codec, values, codes, COUNT);
        for (uint32_t i = 0; i < COUNT; i++)
            if (values[i].x != value_for(i & mask, width, is_snorm) ||
                values[i].y != value_for(codes[i] >> width & mask, width, is_snorm))
                ck_abort_msg("%s: 0x%X gave (%a, %a)", npk_codec_spec(codec), codes[i], values[i].x,
                             values[i].y);
        ck_assert_float_eq(values[is_snorm ? mask / 2 : mask].x, 1);
    }
}
END_TEST

static float half_value(uint32_t half) {
    const int exponent = (int)(half >> 10 & 31), fraction = (int)(half & 1023);
    if (exponent == 31 && fraction)
        return 0;
    const float size = ldexpf((float)(exponent ? 1024 + fraction : 2 * fraction), exponent - 25);
    return copysignf(fminf(size, 65504), half & 0x8000 ? -1 : 1);
}

START_TEST(every_half_reads_as_its_value) {
    enum { COUNT = 1 << 16 };
    normal *values = scratch(COUNT, sizeof *values);
    uint32_t *codes = scratch(COUNT, sizeof *codes);
    for (uint32_t i = 0; i < COUNT; i++)
        codes[i] = i | ~i << 16;
    unpack_codes(open_spec_on(nth_isa(_i), TRANSPARENT "pair,storage=half", build_dir), values,
                 codes, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        if (values[i].x != half_value(i) || values[i].y != half_value(codes[i] >> 16))
            ck_abort_msg("0x%X gave (%a, %a)", codes[i], values[i].x, values[i].y);
}
END_TEST

START_TEST(halves_round_to_nearest_even) {
    enum { LARGEST = 0x7BFF };
    const npk_codec *codec = open_spec_on(nth_isa(_i), TRANSPARENT "pair,storage=half", build_dir);
    for (uint32_t half = 0; half <= LARGEST; half++) {
        const uint32_t next = half < LARGEST ? half + 1 : half;
        const float tie = half < LARGEST ? (half_value(half) + half_value(next)) / 2 : 1e9f;
        const normal values[] = {{tie, -half_value(half), 1},
                                 {nextafterf(tie, 0), nextafterf(tie, 1e30f), 1}};
        uint32_t codes[2];
        pack_codes(codec, codes, values, 2);
        if (codes[0] != ((half % 2 ? next : half) | (half | 0x8000) << 16) ||
            codes[1] != (half | next << 16))
            ck_abort_msg("around half 0x%X: 0x%X and 0x%X", half, codes[0], codes[1]);
    }
    uint32_t code;
    pack_codes(codec, &code, &(normal){1, 1, -1}, 1);
    ck_assert_uint_eq(code, 0x3C000000); /* NaN is written as 0 */
}
END_TEST

static float distance2(normal a, normal b) {
    const float x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return (x * x + y * y) + z * z;
}

START_TEST(precise_keeps_the_nearest_of_four) {
    enum { COUNT = 5003, TOP = 511 };
    const npk_codec *codec = open_spec_on(nth_isa(_i), "oct:bits=20,precise=true");
    normal *normals = scratch(COUNT, sizeof *normals), *decoded = scratch(COUNT, sizeof *decoded);
    random_normals(normals, COUNT, WHOLE_SPHERE, &(uint64_t){5});
    round_trip(codec, decoded, normals, COUNT, NULL);
    for (size_t i = 0; i < COUNT; i++) {
        float p[2], least = INFINITY;
        npk_encode(codec, p, 0, &normals[i].x, 0, 1, NULL);
        for (int k = 0; k < 4; k++) {
            const uint32_t code = field_for((floorf(p[0] * TOP) + (float)(k & 1)) / TOP, 10, true) |
                                  field_for((floorf(p[1] * TOP) + (float)(k >> 1)) / TOP, 10, true)
                                      << 10;
            normal candidate;
            unpack_codes(codec, &candidate, &code, 1);
            least = fminf(least, distance2(candidate, normals[i]));
        }
        if (distance2(decoded[i], normals[i]) != least)
            ck_abort_msg("normal %zu missed its nearest code", i);
    }
}
END_TEST

void add_tests(TCase *tests) {
    ADD_FOR_EACH_ISA(fixed_point_follows_the_formula);
    ADD_FOR_EACH_ISA(every_half_reads_as_its_value);
    ADD_FOR_EACH_ISA(halves_round_to_nearest_even);
    ADD_FOR_EACH_ISA(precise_keeps_the_nearest_of_four);
}
