/* Batches that go partly through kernels and partly through blocks. The scalar build has no
 * kernels, and says what they must give. */
#include <kit/runs.h>

#include "pipeline.h"
#include "wall.h"

static const char *const specs[] = {"oct",
                                    "oct:bits=32",
                                    "oct:storage=unorm",
                                    "oct:bits=32,storage=unorm",
                                    "oct:precise=true",
                                    "oct:bits=32,storage=unorm,precise=true",
                                    "hemioct",
                                    "naive:bits=32",
                                    "stalker",
                                    "cryengine3",
                                    "stereographic:bits=32,storage=snorm"};

static npk_kernels kernels_in(const npk_codec *codec) {
    return kernels_of(npk_codec_instance(codec), npk_codec_request(codec));
}

START_TEST(wide_vectors_have_kernels) {
    for (int isa = 0; nth_isa(isa); isa++) {
        const bool is_wide = nth_isa(isa) & (NPK_ISA_AVX2 | NPK_ISA_AVX512);
        ck_assert_int_eq(kernels_in(open_spec_on(nth_isa(isa), "%s", specs[_i])).pack != NULL,
                         is_wide);
    }
}
END_TEST

/* `skip` bytes move the codes against the cache lines. */
static void assert_as_scalar(const char *spec, const normal *normals, size_t count, size_t skip) {
    const npk_codec *scalar = open_spec_on(NPK_ISA_SCALAR, "%s", spec);
    const size_t size = count * npk_codec_code_size(scalar);
    char *expected = scratch(size, 1), *got = (char *)scratch(size + skip, 1) + skip;
    npk_tally expected_tally = {0};
    npk_pack(scalar, expected, 0, &normals->x, 0, count, &expected_tally);
    for (int way = 2; nth_isa(way / 2); way++) {
        npk_tally tally = {0};
        memset(got, 0xA5, size);
        npk_pack(open_spec_on(nth_isa(way / 2), "%s", spec), got, 0, &normals->x, 0, count,
                 way % 2 ? &tally : NULL);
        ck_assert_msg(same_bytes(got, expected, size), "%s on %s", spec,
                      npk_isa_name(nth_isa(way / 2)));
        ck_assert(way % 2 == 0 || same_bytes(&tally, &expected_tally, sizeof tally));
    }
    ck_assert_uint_eq(expected_tally.count, count);
}

static normal *sphere_of(size_t count) {
    normal *normals = scratch(count, sizeof *normals);
    random_normals(normals, count, WHOLE_SPHERE, &(uint64_t){4});
    return normals;
}

START_TEST(bad_normals_anywhere_are_mended_and_counted) {
    enum { COUNT = 12345 };
    static const size_t places[] = {COUNT - 1, 9000, 8191, 4096, 31, 0};
    normal *normals = sphere_of(COUNT);
    assert_as_scalar(specs[_i], normals, COUNT, 0);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        normals[places[i]] = i % 3 == 0   ? (normal){1, 2, 3}
                             : i % 3 == 1 ? (normal){0, NAN, 0}
                                          : (normal){0};
        assert_as_scalar(specs[_i], normals, COUNT, i);
    }
}
END_TEST

START_TEST(a_large_batch_may_start_anywhere) {
    enum { LARGE = (1 << 20) + 77 };
    static const size_t skips[] = {1, 4, 22, 40};
    normal *normals = sphere_of(LARGE);
    normals[_i * 3] = normals[LARGE / 2] = (normal){0};
    assert_as_scalar(specs[_i % 2], normals + 1, LARGE - 1, skips[_i]);
}
END_TEST

START_TEST(codes_in_a_vertex_buffer_leave_its_other_bytes) {
    enum { COUNT = 1024 };
    static const char *const sizes[] = {"oct", "hexband:bits=24", "oct:bits=32", "hexband:bits=12"};
    const npk_codec *scalar = open_spec_on(NPK_ISA_SCALAR, "%s", sizes[_i]);
    const npk_codec *codec = open_spec("%s", sizes[_i]);
    const size_t size = npk_codec_code_size(codec);
    normal *normals = sphere_of(COUNT), expected[COUNT], got[COUNT];
    normals[700] = (normal){0};
    uint32_t codes[COUNT];
    pack_codes(scalar, codes, normals, COUNT);
    unpack_codes(scalar, expected, codes, COUNT);
    for (size_t stride = 4; stride <= 68; stride += 16) {
        char *vertices = before_a_wall((COUNT - 1) * stride + size);
        npk_pack(codec, vertices, stride, &normals->x, 0, COUNT, NULL);
        ck_assert(holds(vertices, stride, codes, sizeof *codes, size, COUNT));
        npk_unpack(codec, &got->x, 0, vertices, stride, COUNT);
        ck_assert(same_bytes(got, expected, sizeof got));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, codes_in_a_vertex_buffer_leave_its_other_bytes, 0, 4);
    tcase_add_loop_test(tests, wide_vectors_have_kernels, 0, COUNT_OF(specs));
    tcase_add_loop_test(tests, bad_normals_anywhere_are_mended_and_counted, 0, COUNT_OF(specs));
    tcase_add_loop_test(tests, a_large_batch_may_start_anywhere, 0, 4);
}
