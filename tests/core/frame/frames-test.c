/* What frame.h promises of a frame. */
#include "frames.h"

static bool is_orthonormal(tangent_frame f, double tolerance) {
    const double dot = (double)f.n.x * f.t.x + (double)f.n.y * f.t.y + (double)f.n.z * f.t.z;
    return fabs(length_of(f.n) - 1) <= tolerance && fabs(length_of(f.t) - 1) <= tolerance &&
           fabs(dot) <= tolerance && fabsf(f.w) == 1;
}

static const struct {
    const char *spec;
    uint32_t tangent_bits;
    double normal_deg, tangent_deg;
} goals[] = {{"hexband:bits=20", 11, 0.125, 0.153},
             {"hexband:bits=22", 9, 0.063, 0.358},
             {"oct:bits=22", 9, 0.120, 0.372},
             {"hexband:bits=16", 7, 0.503, 1.50}};

START_TEST(the_hunted_errors_reach_their_bound_and_keep_to_the_goal) {
    const npk_codec *codec = open_spec("%s", goals[_i].spec);
    npk_frame *format = frames_over(codec, goals[_i].tangent_bits);
    const accuracy normals = measure_accuracy(codec, WHOLE_SPHERE, 1 << 19, 1);
    const double tangents = hunt_tangent(format, goals[_i].tangent_bits, normals.worst).max_deg;
    ck_assert_double_le(normals.max_deg, goals[_i].normal_deg);
    ck_assert_double_le(tangents, goals[_i].tangent_deg);
    ck_assert_double_eq_tol(
        tangents / tangent_bound_degrees(normals.max_deg, goals[_i].tangent_bits), 1, 0.003);
    npk_frame_close(format);
}
END_TEST

/* `span` is how many low bits are the codec's. */
static void try_round_trip(const npk_codec *codec, uint32_t span, uint32_t tangent_bits) {
    enum { COUNT = 3001 };
    static normal normals[COUNT], decoded[COUNT];
    static tangent_frame back[COUNT];
    static uint32_t codes[COUNT], own[COUNT];
    const tangent_frame *given = random_frames(COUNT);
    npk_frame *format = frames_over(codec, tangent_bits);
    ck_assert_uint_eq(npk_frame_code_size(format), (span + tangent_bits + 8) / 8);
    for (size_t i = 0; i < COUNT; i++)
        normals[i] = given[i].n;
    pack_codes(codec, own, normals, COUNT);
    unpack_codes(codec, decoded, own, COUNT);
    pack_frames(format, codes, given, COUNT, NULL);
    unpack_frames(format, back, codes, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const double bound =
            tangent_bound_degrees(degrees_between(normals[i], decoded[i]), tangent_bits);
        if (codes[i] % (1u << span) != own[i] ||
            codes[i] >> (span + tangent_bits) != (given[i].w < 0) ||
            !same_bytes(&back[i].n, &decoded[i], sizeof(normal)) || back[i].w != given[i].w ||
            !(degrees_between(given[i].t, back[i].t) <= bound + 1e-4))
            ck_abort_msg("%s + %u: frame %zu, code 0x%X", npk_codec_spec(codec), tangent_bits, i,
                         codes[i]);
    }
    npk_frame_close(format);
}

START_TEST(each_codec_and_facing_carries_frames) {
    size_t tried = 0;
    for (char *names = shell_ok("ls \"$BUILD/lib/normpack\" | sed 's/.so$//'"); *names; tried++) {
        const char *name = strsep(&names, "\n");
        const uint64_t widths = npk_codec_scheme(open_spec("%s", name))->widths;
        const uint32_t bits = widths & NPK_WIDTH(16) ? 16 : 18;
        if (widths & NPK_WIDTH(bits))
            try_round_trip(open_spec("%s:bits=%u,facing=%s", name, bits, facings[_i]), bits,
                           2 + (uint32_t)(tried + (size_t)_i) % 12);
    }
    ck_assert_uint_gt(tried, 10);
}
END_TEST

START_TEST(odd_layouts_carry_frames) {
    try_round_trip(open_spec(LAYOUTS "gappy", build_dir), 20, 11);
    try_round_trip(open_spec(LAYOUTS "gappy", build_dir), 20, 3);
    try_round_trip(open_spec(LAYOUTS "opaque_in_four_bytes", build_dir), 16, 7);
    try_round_trip(open_spec("meshopt:bits=10"), 16, 15);
    try_round_trip(open_spec("oct:bits=8,precise=true"), 8, 23);
    try_round_trip(open_spec("oct:bits=8,storage=unorm"), 8, 7);
    try_round_trip(open_spec("fibonacci:bits=29"), 29, 2);
}
END_TEST

START_TEST(a_version_1_plugin_carries_frames) {
    shell_ok("cd \"$SOURCE/tests/install/v1\" && ${CC:-cc} -shared -fPIC -I. plugin.c -lm "
             "-o \"$OLDPWD/axes.so\"");
    try_round_trip(open_spec("./axes.so"), 8, 7);
    try_round_trip(open_spec("./axes.so:facing=-y"), 8, 23);
}
END_TEST

static const struct {
    const char *spec;
    uint32_t tangent_bits;
    const char *complaint;
} misfits[] = {{"oct:bits=22", 10, "from 2 to 9, not 10"},
               {"oct", 0, "from 2 to 15, not 0"},
               {"oct", 1, "from 2 to 15, not 1"},
               {"oct", UINT32_MAX, "not 4294967295"},
               {"oct:bits=30", 2, "take 30 bits, which leaves no room"},
               {"oct:storage=half", 2, "take 32 bits"},
               {"meshopt:bits=20", 7, "take 32 bits"}};

START_TEST(what_does_not_fit_is_refused) {
    npk_error error;
    npk_frame *format = (npk_frame *)&error;
    const npk_codec *codec = open_spec("%s", misfits[_i].spec);
    ck_assert_int_eq(npk_frame_open(&format, codec, misfits[_i].tangent_bits, &error),
                     NPK_ERROR_ARGUMENT);
    ck_assert_ptr_null(format);
    assert_contains(error.message, misfits[_i].complaint);
    assert_contains(error.message, npk_codec_spec(codec));
}
END_TEST

static normal scaled(normal a, float factor) {
    return (normal){a.x * factor, a.y * factor, a.z * factor};
}

START_TEST(only_the_direction_across_the_normal_matters) {
    static const float lengths[] = {0x1p-115f, 0x1p-55f, 0x1p-47f, 0.25f, 1, 0x1p48f, 0x1p120f};
    static const float leans[] = {0, 0.5f, -3, 100};
    enum { LENGTHS = COUNT_OF(lengths), COUNT = LENGTHS * LENGTHS * COUNT_OF(leans) * 4 };
    npk_frame *format = frames_over(open_spec("%s:bits=16", _i ? "oct" : "stereographic"), 13);
    const tangent_frame *plain = random_frames(COUNT);
    npk_tally tally = {0};
    for (size_t i = 0; i < COUNT; i++) {
        const normal n = plain[i].n, t = plain[i].t;
        const float lean = leans[i / LENGTHS / LENGTHS % COUNT_OF(leans)];
        const tangent_frame odd = {
            scaled(n, lengths[i % LENGTHS]),
            scaled((normal){t.x + lean * n.x, t.y + lean * n.y, t.z + lean * n.z},
                   lengths[i / LENGTHS % LENGTHS]),
            plain[i].w * lengths[i % LENGTHS]};
        const tangent_frame got = frame_of(format, code_of(format, odd, &tally));
        const tangent_frame expected = frame_of(format, code_of(format, plain[i], NULL));
        if (!(degrees_between(got.t, expected.t) < 0.045) || got.w != expected.w) /* one step */
            ck_abort_msg("frame %zu is %g degrees off", i, degrees_between(got.t, expected.t));
    }
    ck_assert_uint_eq(npk_invalid_tangents(&tally) + tally.invalid, 0);
    npk_frame_close(format);
}
END_TEST

static const struct {
    tangent_frame frame;
    bool is_invalid;
} awkward[] = {
    {{{0.6f, 0, 0.8f}, {0, 0, 0}, -1}, true},
    {{{0.6f, 0, 0.8f}, {-0.0f, 0, -0.0f}, 1}, true},
    {{{0.6f, 0, 0.8f}, {NAN, 1, 0}, -1}, true},
    {{{0.6f, 0, 0.8f}, {0, 1, NAN}, 1}, true},
    {{{0.6f, 0, 0.8f}, {0, -INFINITY, 0}, -1}, true},
    {{{0.6f, 0, 0.8f}, {0, 1, 0}, -NAN}, true},
    {{{0.6f, 0, 0.8f}, {0, 1, 0}, -INFINITY}, true},
    {{{0.6f, 0, 0.8f}, {0.6f, 0, 0.8f}, -1}, true},
    {{{0.1f, 0.2f, -0.7f}, {-3e30f, -6e30f, 21e30f}, 1}, true},
    {{{0, 0, -1}, {0, 1e-5f, 1}, -1}, true},
    {{{0, NAN, 0}, {0, 0, 1}, -1}, true}, /* parallel to the facing axis, which stands in */
    {{{0, NAN, 0}, {0, 1, 0}, -1}, false},
    {{{0, 0, -1}, {0, 2e-5f, 1}, -1}, false},
    {{{0.6f, 0, 0.8f}, {0, 1e-45f, 0}, -1e-45f}, false},
    {{{0.6f, 0, 0.8f}, {3e38f, 3e38f, -3e38f}, 0}, false},
    {{{0.6f, 0, 0.8f}, {0, 1, 0}, -0.0f}, false},
};

START_TEST(bad_tangents_are_counted_and_get_a_valid_frame) {
    enum { COUNT = 300 };
    static uint32_t codes[COUNT], clean[COUNT];
    npk_frame *format = frames_over(open_spec_on(nth_isa(_i), "oct:bits=22"), 9);
    for (size_t k = 0; k < COUNT_OF(awkward); k++) {
        tangent_frame *frames = random_frames(COUNT);
        const size_t at = COUNT - 2 - 19 * k;
        npk_tally tally = {0};
        pack_frames(format, clean, frames, COUNT, &tally);
        frames[at] = frames[COUNT - 1] = awkward[k].frame;
        pack_frames(format, codes, frames, COUNT, &tally);
        const bool is_invalid = awkward[k].is_invalid;
        ck_assert_msg(tally.count == 2 * (size_t)COUNT &&
                          npk_invalid_tangents(&tally) == (is_invalid ? 2 : 0) &&
                          (!is_invalid || npk_first_invalid_tangent(&tally) == COUNT + at) &&
                          tally.invalid == (isnan(frames[at].n.y) ? 2 : 0),
                      "case %zu is miscounted", k);
        const tangent_frame back = frame_of(format, codes[at]);
        ck_assert_msg(is_orthonormal(back, 1e-6) && (back.w < 0) == (frames[at].w < 0) &&
                          ((codes[at] >> 22 & 511) == 0) == is_invalid,
                      "case %zu gives 0x%X", k, codes[at]);
        clean[at] = clean[COUNT - 1] = codes[at];
        ck_assert_mem_eq(codes, clean, sizeof codes);
    }
    npk_frame_close(format);
}
END_TEST

static const struct {
    const char *spec;
    uint32_t tangent_bits;
} swept[] = {{"oct:bits=12", 7},
             {"hexband:bits=16", 15},
             {"oct:bits=8", 23},
             {"cryengine3:bits=16", 3},
             {"stereographic:bits=16,scale=100", 7},
             {"spherical:bits=28,facing=-y", 3}};

/* The lowest 20 bits take every value, and the rest, used or not, change with them. */
START_TEST(every_code_is_an_orthonormal_frame) {
    enum { BATCH = 4096 };
    static uint32_t codes[BATCH];
    static tangent_frame frames[BATCH];
    const npk_codec *codec = open_spec("%s", swept[_i].spec);
    npk_frame *format = frames_over(codec, swept[_i].tangent_bits);
    const uint32_t sign_bit = npk_codec_request(codec)->bits + swept[_i].tangent_bits;
    for (uint32_t done = 0; done < 1 << 20; done += BATCH) {
        for (uint32_t i = 0; i < BATCH; i++)
            codes[i] = (done + i) * 0x1001;
        unpack_frames(format, frames, codes, BATCH);
        for (size_t i = 0; i < BATCH; i++)
            if (!is_orthonormal(frames[i], 1e-6) || (frames[i].w < 0) != (codes[i] >> sign_bit & 1))
                ck_abort_msg("%s: code 0x%X", swept[_i].spec, codes[i]);
    }
    npk_frame_close(format);
}
END_TEST

START_TEST(frames_along_the_axes_are_exact) {
    static const normal axes[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                  {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    static const char *const specs[] = {"oct:bits=16", "hexband:bits=20", "xyz:bits=9"};
    for (size_t s = 0; s < COUNT_OF(specs); s++) {
        const npk_codec *codec = open_spec("%s,facing=%s", specs[s], facings[_i]);
        ck_assert(npk_codec_instance(codec)->claims & NPK_CLAIM_EXACT_AXES);
        for (uint32_t bits = 2; bits + npk_codec_request(codec)->bits < 32; bits++) {
            npk_frame *format = frames_over(codec, bits);
            for (size_t i = 0; i < 72; i++) {
                const tangent_frame f = {axes[i % 6], axes[i / 6 % 6], i < 36 ? 1 : -1};
                const tangent_frame back = frame_of(format, code_of(format, f, NULL));
                if (i % 6 / 2 != i / 6 % 6 / 2 &&
                    (back.n.x != f.n.x || back.n.y != f.n.y || back.n.z != f.n.z ||
                     back.t.x != f.t.x || back.t.y != f.t.y || back.t.z != f.t.z || back.w != f.w))
                    ck_abort_msg("%s + %u: frame %zu", npk_codec_spec(codec), bits, i);
            }
            npk_frame_close(format);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_hunted_errors_reach_their_bound_and_keep_to_the_goal, 0,
                        COUNT_OF(goals));
    tcase_add_loop_test(tests, each_codec_and_facing_carries_frames, 0, COUNT_OF(facings));
    tcase_add_test(tests, odd_layouts_carry_frames);
    tcase_add_test(tests, a_version_1_plugin_carries_frames);
    tcase_add_loop_test(tests, what_does_not_fit_is_refused, 0, COUNT_OF(misfits));
    tcase_add_loop_test(tests, only_the_direction_across_the_normal_matters, 0, 2);
    ADD_FOR_EACH_ISA(bad_tangents_are_counted_and_get_a_valid_frame);
    tcase_add_loop_test(tests, every_code_is_an_orthonormal_frame, 0, COUNT_OF(swept));
    tcase_add_loop_test(tests, frames_along_the_axes_are_exact, 0, COUNT_OF(facings));
}
