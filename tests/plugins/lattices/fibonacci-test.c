/* fibonacci against its definition, at every width. */
#include "points.h"

enum { LEAST_BITS = 8, MOST_BITS = 32, CAP_POINTS = 40, CAP_RIVALS = 120 };

/* In radians: what float32 may cost a point, or a choice between two. */
#define ROUNDING 5e-7

static uint32_t last_code(int bits) { return UINT32_MAX >> (32 - bits); }

static point golden_point(uint32_t i, int bits) {
    const uint64_t phase = i * UINT64_C(0x9E3779B97F4A7C15); /* i / phi, in 2^-64 turns */
    return point_at(2 * (i + 0.24) / (last_code(bits) + 0.48), ldexp((double)phase, -64));
}

START_TEST(codes_are_points_of_the_spiral_and_pack_to_themselves) {
    enum { COUNT = 20000, ENDS = 64 };
    const npk_codec *codec = open_spec("fibonacci:bits=%d", _i);
    uint32_t *codes = scratch(COUNT, sizeof *codes), *again = scratch(COUNT, sizeof *again);
    normal *decoded = scratch(COUNT, sizeof *decoded);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < COUNT; i++) /* around the poles, around the equator, then anywhere */
        codes[i] = last_code(_i) & (i < ENDS       ? i - ENDS / 2
                                    : i < 2 * ENDS ? last_code(_i) / 2 + i - 3 * ENDS / 2
                                                   : (uint32_t)random_bits(&seed));
    unpack_codes(codec, decoded, codes, COUNT);
    pack_codes(codec, again, decoded, COUNT);
    double error = 0;
    size_t moved = 0;
    for (size_t i = 0; i < COUNT; i++) {
        error = worse(error, chord(widened(decoded[i]), golden_point(codes[i], _i)));
        moved += again[i] != codes[i];
    }
    ck_assert_msg(error <= ROUNDING && !moved, "%d bits: off by %g, %zu moved", _i, error, moved);
}
END_TEST

/* Every near neighbour of a point is a Fibonacci number away. */
START_TEST(no_neighbour_of_the_packed_point_is_nearer) {
    enum { COUNT = 3000 };
    const npk_codec *codec = open_spec("fibonacci:bits=%d", _i);
    uint64_t seed = 1;
    double regret = 0;
    for (int sample = 0; sample < COUNT; sample++) {
        /* Half of them spread over every scale of distance from a pole. */
        const double depth = fabs(random_signed(&seed)) * (sample & 1 ? ldexp(1, -sample % _i) : 1);
        const point p = point_at(sample & 2 ? 2 - depth : depth, random_signed(&seed));
        const normal n = unit_normal(p.x, p.y, p.z);
        uint32_t code;
        pack_codes(codec, &code, &n, 1);
        const double error = chord(p, golden_point(code, _i));
        for (int64_t step = 1, next = 2; step < 4 << _i / 2; next += step, step = next - step)
            for (int64_t rival = code - step; rival <= code + step; rival += 2 * step)
                if (rival >= 0 && rival <= last_code(_i))
                    regret = worse(regret, error - chord(p, golden_point((uint32_t)rival, _i)));
    }
    ck_assert_msg(regret <= ROUNDING, "%d bits: %g", _i, regret);
}
END_TEST

/* The lattice is least regular here, and has its widest holes. */
START_TEST(the_poles_get_the_nearest_point_within_the_claim) {
    const npk_codec *codec = open_spec("fibonacci:bits=%d", _i);
    const uint32_t last = last_code(_i);
    const search_result north =
        full_search(codec, cap_of_points(CAP_POINTS, _i, +1), 5000, 0, CAP_RIVALS);
    const search_result south =
        full_search(codec, cap_of_points(CAP_POINTS, _i, -1), 5000, last - CAP_RIVALS, last);
    ck_assert_double_le(worse(north.regret, south.regret), ROUNDING);
    ck_assert_double_le(worse(north.error, south.error) * (180 / M_PI),
                        npk_codec_instance(codec)->max_error_deg);
}
END_TEST

START_TEST(packing_agrees_with_a_full_search) {
    const npk_codec *codec = open_spec("fibonacci:bits=12");
    ck_assert_double_le(full_search(codec, EVERYWHERE, 20000, 0, 4095).regret, ROUNDING);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, codes_are_points_of_the_spiral_and_pack_to_themselves, LEAST_BITS,
                        MOST_BITS + 1);
    tcase_add_loop_test(tests, no_neighbour_of_the_packed_point_is_nearer, LEAST_BITS,
                        MOST_BITS + 1);
    tcase_add_loop_test(tests, the_poles_get_the_nearest_point_within_the_claim, LEAST_BITS,
                        MOST_BITS + 1);
    tcase_add_test(tests, packing_agrees_with_a_full_search);
}
