/* The guard and the mirror, against plugin.h's words. */
#include <float.h>

#include "pipeline.h"

static normal guarded(normal n, bool any_length) {
    const float largest = fmaxf(fmaxf(fabsf(n.x), fabsf(n.y)), fabsf(n.z));
    if (largest == 0 || !isfinite(n.x) || !isfinite(n.y) || !isfinite(n.z))
        return (normal){0, 0, 1};
    if (fabsf((n.x * n.x + n.y * n.y) + n.z * n.z - 1) <= 0x1p-20f)
        return n;
    const float factor = largest < 0x1p-50f ? 0x1p100f : largest > 0x1p50f ? 0x1p-90f : 1;
    n = (normal){n.x * factor, n.y * factor, n.z * factor};
    const float length = any_length ? 1 : sqrtf((n.x * n.x + n.y * n.y) + n.z * n.z);
    return (normal){n.x / length, n.y / length, n.z / length};
}

enum { COUNT = 20011 };

/* Unit, nearly unit, of every size, and bad, mixed so that each has every kind of neighbour. */
static normal *awkward_normals(void) {
    static const float bad[] = {NAN, INFINITY, -INFINITY, 0, FLT_MAX, 1e-40f};
    normal *normals = scratch(COUNT, sizeof *normals);
    uint64_t seed = 7;
    random_normals(normals, COUNT, WHOLE_SPHERE, &seed);
    for (normal *n = normals + 1024; n < normals + COUNT; n++) {
        const uint64_t bits = random_bits(&seed);
        const float scale = bits % 4 == 0   ? ldexpf(1.3f, (int)(bits >> 8 & 511) % 280 - 152)
                            : bits % 4 == 1 ? 1 + (float)random_signed(&seed) * 0x1p-20f
                                            : 1;
        *n = (normal){n->x * scale, n->y * scale, n->z * scale};
        if (bits % 16 == 2)
            *n = (normal){bits & 64 ? n->x : 0, bad[(bits >> 8) % COUNT_OF(bad)],
                          bits & 64 ? n->z : 0};
    }
    return normals;
}

START_TEST(each_normal_is_guarded_alone) {
    const normal *given = awkward_normals();
    normal *seen = scratch(COUNT, sizeof *seen);
    npk_encode(open_spec_on(nth_isa(_i), TRANSPARENT "triple", build_dir), &seen->x, 0, &given->x,
               0, COUNT, NULL);
    for (size_t i = 0; i < COUNT; i++) {
        const normal expected = guarded(given[i], false);
        if (!same_bytes(&seen[i], &expected, sizeof expected))
            ck_abort_msg("(%a, %a, %a) became (%a, %a, %a)", given[i].x, given[i].y, given[i].z,
                         seen[i].x, seen[i].y, seen[i].z);
    }
}
END_TEST

START_TEST(any_length_gets_only_the_scaling) {
    const normal *given = awkward_normals();
    normal *seen = scratch(COUNT, sizeof *seen);
    npk_encode(open_spec_on(nth_isa(_i), TRANSPARENT "pair", build_dir), &seen->x, sizeof *seen,
               &given->x, 0, COUNT, NULL);
    for (size_t i = 0; i < COUNT; i++)
        if (seen[i].y != guarded(given[i], true).y)
            ck_abort_msg("(%a, %a, %a) got y = %a", given[i].x, given[i].y, given[i].z, seen[i].y);
}
END_TEST

START_TEST(bad_normals_become_the_facing_axis) {
    normal normals[] = {{0, 0, 0}, {NAN, 0, 1}, {0, -INFINITY, 0}, {-0.0f, 0, -0.0f}};
    round_trip(open_spec_on(nth_isa(_i), "oct:facing=-z"), normals, normals, 4, NULL);
    for (size_t i = 0; i < 4; i++)
        ck_assert(normals[i].x == 0 && normals[i].y == 0 && normals[i].z == -1);
}
END_TEST

START_TEST(the_tally_counts_through_calls) {
    const npk_codec *codec = open_spec_on(nth_isa(_i), "naive");
    normal *normals = scratch(700, sizeof *normals);
    random_normals(normals, 700, (zone){-1, -0.1f}, &(uint64_t){1});
    normals[333].x = normals[334].y = normals[699].z = NAN;
    normals[521] = normals[698] = (normal){0, 3, 1e-3f};
    normals[400] = (normal){1, 0, 0}; /* the domain is closed */
    npk_tally tally = {0};
    round_trip(codec, normals, normals, 301, &tally);
    ck_assert(tally.count == 301 && !tally.invalid && !tally.out_of_domain);
    round_trip(codec, normals + 301, normals + 301, 399, &tally);
    ck_assert_uint_eq(tally.count, 700);
    ck_assert_uint_eq(tally.invalid, 3);
    ck_assert_uint_eq(tally.first_invalid, 333);
    ck_assert_uint_eq(tally.out_of_domain, 2);
    ck_assert_uint_eq(tally.first_out_of_domain, 521);
}
END_TEST

/* What a codec that faces +z must be given to do the same. */
static normal as_if_facing_z(normal n, const char *facing) {
    const float sign = facing[0] == '+' ? 1 : -1;
    return facing[1] == 'x'   ? (normal){n.y, n.z, sign * n.x}
           : facing[1] == 'y' ? (normal){n.z, n.x, sign * n.y}
                              : (normal){n.x, n.y, sign * n.z};
}

static void try_facing(uint32_t isa, const char *name, const char *facing, size_t count) {
    const npk_codec *codecs[] = {open_spec_on(isa, "%s,facing=%s", name, facing),
                                 open_spec_on(isa, "%s,facing=+z", name)};
    normal *normals[2], *decoded[2];
    uint32_t *codes[2];
    npk_tally tallies[2] = {{0}};
    for (int side = 0; side < 2; side++) {
        normals[side] = scratch(count, sizeof(normal));
        decoded[side] = scratch(count, sizeof(normal));
        codes[side] = scratch(count, sizeof(uint32_t));
        random_normals(normals[side], count, WHOLE_SPHERE, &(uint64_t){3});
        for (size_t i = 300; i < count; i += 97)
            normals[side][i].y = i % 2 ? NAN : 5;
        for (size_t i = 0; side && i < count; i++)
            normals[1][i] = as_if_facing_z(normals[1][i], facing);
        npk_pack(codecs[side], codes[side], 4, &normals[side]->x, 0, count, &tallies[side]);
        unpack_codes(codecs[side], decoded[side], codes[side], count);
    }
    for (size_t i = 0; i < count; i++)
        decoded[0][i] = as_if_facing_z(decoded[0][i], facing);
    ck_assert_msg(same_bytes(codes[0], codes[1], count * sizeof(uint32_t)) &&
                      same_bytes(decoded[0], decoded[1], count * sizeof(normal)) &&
                      same_bytes(&tallies[0], &tallies[1], sizeof *tallies),
                  "%zu normals, %s", count, npk_codec_spec(codecs[0]));
    ck_assert_uint_eq(npk_codec_axis(codecs[0]), (unsigned)(facing[1] - 'x'));
    assert_contains(npk_codec_spec(codecs[0]), facing);
}

START_TEST(facing_only_exchanges_and_mirrors_coordinates) {
    static const char *const names[] = {"cryengine3:bits=16", "hemioct:precise=true", "oct:bits=32",
                                        "hexband:bits=16"};
    static const char *const facings[] = {"+x", "-x", "+y", "-y", "-z"};
    for (size_t name = 0; name < COUNT_OF(names); name++) {
        for (size_t facing = 0; facing < COUNT_OF(facings); facing++) {
            try_facing(nth_isa(_i), names[name], facings[facing], 1);
            try_facing(nth_isa(_i), names[name], facings[facing], 1003);
        }
    }
}
END_TEST

START_TEST(decode_takes_nan_and_infinity) {
    const float components[] = {NAN, INFINITY, -INFINITY};
    normal seen;
    npk_decode(open_spec_on(nth_isa(_i), TRANSPARENT "triple", build_dir), &seen.x, 0, components,
               0, 1);
    ck_assert(seen.x == 0 && seen.y == FLT_MAX && seen.z == -FLT_MAX);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_FOR_EACH_ISA(each_normal_is_guarded_alone);
    ADD_FOR_EACH_ISA(any_length_gets_only_the_scaling);
    ADD_FOR_EACH_ISA(bad_normals_become_the_facing_axis);
    ADD_FOR_EACH_ISA(the_tally_counts_through_calls);
    ADD_FOR_EACH_ISA(facing_only_exchanges_and_mirrors_coordinates);
    ADD_FOR_EACH_ISA(decode_takes_nan_and_infinity);
}
