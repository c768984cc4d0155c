/* The format of a frame's code: as recorded, and as docs/reference/frames.md tells it. */
#include "frames.h"
#include "golden.h"

START_TEST(the_golden_vectors_hold) {
    npk_registry *registry;
    const npk_registry_options options = {.size = sizeof options, .isas = nth_isa(_i)};
    ck_assert_int_eq(npk_registry_open_with(&registry, &options, NULL), NPK_OK);
    ck_assert_int_eq(golden_frame_failures(registry), 0);
    npk_registry_close(registry);
}
END_TEST

/* The steps of "Decoding" on that page, in double precision and with nothing of the library's but
 * the normal. */
static tangent_frame decoded_by_the_page(const npk_codec *codec, const char *facing, uint32_t S,
                                         uint32_t N, uint32_t code) {
    const uint32_t normal_code = code % (1u << S), k = (code >> S) % (1u << N);
    tangent_frame frame = {.w = code >> (S + N) & 1 ? -1 : 1};
    unpack_codes(codec, &frame.n, &normal_code, 1);

    const int last = facing[1] - 'x', first = (last + 1) % 3, second = (last + 2) % 3;
    const double sign = facing[0] == '-' ? -1 : 1, n[] = {frame.n.x, frame.n.y, frame.n.z};
    const double x = n[first], y = n[second], z = sign * n[last];

    const bool is_polar = x * x + y * y < 1e-10;
    const double a = is_polar ? 0 : (1 - z) / (x * x + y * y);
    const double u[] = {1 - x * x * a, -x * y * a, is_polar ? -x * z : -x};
    const double v[] = {-x * y * a, is_polar ? z : 1 - y * y * a, -y};

    const double angle = 2 * M_PI * k / (1u << N);
    double t[3];
    for (int i = 0; i < 3; i++)
        t[(first + i) % 3] = (cos(angle) * u[i] + sin(angle) * v[i]) * (i == 2 ? sign : 1);
    frame.t = (normal){(float)t[0], (float)t[1], (float)t[2]};
    return frame;
}

static void try_the_page(const char *spec, const char *facing, uint32_t S, uint32_t N) {
    static normal hard[HARD_NORMALS_MAX];
    static uint32_t codes[HARD_NORMALS_MAX];
    static tangent_frame frames[HARD_NORMALS_MAX];
    const npk_codec *codec = open_spec("%s,facing=%s", spec, facing);
    npk_frame *format = frames_over(codec, N);
    const size_t count = hard_normals(hard, WHOLE_SPHERE);
    uint64_t seed = 1;
    pack_codes(codec, codes, hard, count);
    for (size_t i = 0; i < HARD_NORMALS_MAX; i++)
        codes[i] = i < count ? codes[i] | (uint32_t)(random_bits(&seed) << S)
                             : (uint32_t)random_bits(&seed);
    unpack_frames(format, frames, codes, HARD_NORMALS_MAX);
    for (size_t i = 0; i < HARD_NORMALS_MAX; i++) {
        const tangent_frame expected = decoded_by_the_page(codec, facing, S, N, codes[i]);
        if (!same_bytes(&frames[i].n, &expected.n, sizeof(normal)) || frames[i].w != expected.w ||
            !(degrees_between(frames[i].t, expected.t) <= 5e-5))
            ck_abort_msg("%s + %u: code 0x%X is %g degrees off", npk_codec_spec(codec), N, codes[i],
                         degrees_between(frames[i].t, expected.t));
    }
    npk_frame_close(format);
}

START_TEST(the_page_is_enough_to_decode_from) {
    try_the_page("hexband:bits=20", facings[_i], 20, 11);
    try_the_page("oct:bits=28", facings[_i], 28, 3);
    try_the_page("cryengine3:bits=8", facings[_i], 8, 23);
    try_the_page("meshopt:bits=12", facings[_i], 16, 7);
    try_the_page(scratch_text(LAYOUTS "gappy", build_dir), facings[_i], 20, 5);
}
END_TEST

START_TEST(the_page_has_a_true_example) {
    const tangent_frame f =
        decoded_by_the_page(open_spec("oct:bits=22"), "+z", 22, 9, golden_frames[13].code);
    assert_contains(read_file(scratch_text("%s/docs/reference/frames.md", source_dir), NULL),
                    scratch_text("| `0x%X` | %.5f, %.5f, %.5f | %.5f, %.5f, %.5f | %g |",
                                 golden_frames[13].code, f.n.x, f.n.y, f.n.z, f.t.x, f.t.y, f.t.z,
                                 f.w));
}
END_TEST

void add_tests(TCase *tests) {
    ADD_FOR_EACH_ISA(the_golden_vectors_hold);
    tcase_add_loop_test(tests, the_page_is_enough_to_decode_from, 0, COUNT_OF(facings));
    tcase_add_test(tests, the_page_has_a_true_example);
}
