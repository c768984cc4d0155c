/* Strides, tails and the host's floating-point state. */
#include <fenv.h>

#include "pipeline.h"
#include "wall.h"

static const char *const specs[] = {"oct:bits=8",
                                    "oct",
                                    "oct:bits=20,storage=unorm",
                                    "oct:bits=32",
                                    "oct:storage=half",
                                    "oct:precise=true",
                                    "xyz:bits=15",
                                    "xyz:bits=30,facing=-z",
                                    "stereographic",
                                    "hexband",
                                    "hexband:bits=22",
                                    "draco:bits=32"};

/* The scalar build, one long tight batch, says what every other way must give. */
static void try_layout(const npk_codec *codec, const normal *normals, const uint32_t *codes,
                       const normal *decoded, size_t count, size_t normal_stride, size_t code_gap) {
    const size_t size = npk_codec_code_size(codec), code_stride = size + code_gap;
    const size_t extent = (count - 1) * normal_stride + sizeof(normal);
    char *input = before_a_wall(extent), *output = before_a_wall(extent);
    char *packed = before_a_wall((count - 1) * code_stride + size);
    for (size_t i = 0; i < count; i++)
        memcpy(input + i * normal_stride, &normals[i], sizeof(normal));
    npk_pack(codec, packed, code_stride, (float *)input, normal_stride, count, NULL);
    npk_unpack(codec, (float *)output, normal_stride, packed, code_stride, count);
    if (!holds(packed, code_stride, codes, sizeof *codes, size, count) ||
        !holds(output, normal_stride, decoded, sizeof(normal), sizeof(normal), count))
        ck_abort_msg("%s: %zu normals at strides %zu and %zu", npk_codec_spec(codec), count,
                     normal_stride, code_stride);
}

typedef struct {
    normal *normals, *decoded;
    uint32_t *codes;
} reference;

static reference reference_for(const char *spec, size_t count) {
    const reference r = {scratch(count, sizeof(normal)), scratch(count, sizeof(normal)),
                         scratch(count, sizeof(uint32_t))};
    const npk_codec *scalar = open_spec_on(NPK_ISA_SCALAR, "%s", spec);
    random_normals(r.normals, count, WHOLE_SPHERE, &(uint64_t){9});
    r.normals[2].x = 3;
    r.normals[5] = (normal){1e-40f, -1e-41f, 0};
    r.normals[40].y = NAN;
    r.normals[41] = (normal){1e-39f, -1e-30f, 1};
    r.normals[count / 2].z = 1e30f;
    pack_codes(scalar, r.codes, r.normals, count);
    unpack_codes(scalar, r.decoded, r.codes, count);
    return r;
}

START_TEST(strides_and_counts_change_nothing) {
    static const size_t counts[] = {1, 2, 15, 16, 17, 33, 127, 128, 129, 255, 256, 257, 600};
    static const size_t strides[] = {12, 16, 20, 32, 44};
    const reference r = reference_for(specs[_i], 600);
    for (int isa = 0; nth_isa(isa); isa++) {
        const npk_codec *codec = open_spec_on(nth_isa(isa), "%s", specs[_i]);
        for (size_t c = 0; c < COUNT_OF(counts); c++)
            for (size_t s = 0; s < 2 * COUNT_OF(strides); s++)
                try_layout(codec, r.normals, r.codes, r.decoded, counts[c], strides[s / 2],
                           s % 2 * (1 + s / 2));
        for (size_t i = 1; i < 64; i++)
            try_layout(codec, r.normals + i, r.codes + i, r.decoded + i, 1, 12, 0);
    }
}
END_TEST

/* Large batches take another way through memory. Each count gives another alignment. */
START_TEST(a_large_batch_is_no_different) {
    enum { LARGE = (1 << 20) + 100 };
    const char *spec = specs[1 + 2 * (_i % 2)];
    const reference r = reference_for(spec, LARGE);
    const npk_codec *codec = open_spec_on(nth_isa(_i / 2), "%s", spec);
    for (size_t count = LARGE; count > LARGE - 64; count -= 29)
        try_layout(codec, r.normals, r.codes, r.decoded, count, 12, 0);
}
END_TEST

START_TEST(buffers_may_interleave) {
    struct {
        normal n;
        uint32_t code;
    } vertices[100];
    const reference r = reference_for("oct:bits=32", 100);
    const npk_codec *codec = open_spec_on(nth_isa(_i), "oct:bits=32");
    for (size_t i = 0; i < 100; i++)
        vertices[i].n = r.normals[i];
    npk_pack(codec, &vertices->code, 16, &vertices->n.x, 16, 100, NULL);
    npk_unpack(codec, &vertices->n.x, 16, &vertices->code, 16, 100);
    for (size_t i = 0; i < 100; i++)
        ck_assert(vertices[i].code == r.codes[i] && same_bytes(&vertices[i].n, &r.decoded[i], 12));
}
END_TEST

START_TEST(bad_buffers_are_refused_before_any_write) {
    const npk_codec *codec = open_spec("oct");
    float normals[8] = {0, 0, 1, 0, 1, 0};
    uint16_t codes[2] = {7, 7};
    ck_assert_int_eq(npk_pack(codec, codes, 1, normals, 0, 2, NULL), NPK_ERROR_ARGUMENT);
    ck_assert_int_eq(npk_pack(codec, codes, 0, normals, 8, 2, NULL), NPK_ERROR_ARGUMENT);
    ck_assert_int_eq(npk_pack(codec, codes, 0, normals, 8, 1, NULL), NPK_ERROR_ARGUMENT);
    ck_assert_int_eq(npk_pack(codec, codes, 0, normals, 14, 2, NULL), NPK_ERROR_ARGUMENT);
    ck_assert_int_eq(npk_pack(codec, codes, 0, NULL, 0, 1, NULL), NPK_ERROR_ARGUMENT);
    ck_assert_int_eq(npk_pack(NULL, codes, 0, normals, 0, 1, NULL), NPK_ERROR_ARGUMENT);
    ck_assert_int_eq(npk_pack(codec, codes, 0, normals, 0, SIZE_MAX / 4, NULL), NPK_ERROR_ARGUMENT);
    ck_assert_int_eq(npk_unpack(codec, normals, 8, codes, 0, 2), NPK_ERROR_ARGUMENT);
    ck_assert_int_eq(npk_unpack(codec, normals, 0, NULL, 0, 1), NPK_ERROR_ARGUMENT);
    ck_assert_int_eq(npk_encode(codec, normals + 6, 4, normals, 0, 1, NULL), NPK_ERROR_ARGUMENT);
    ck_assert(codes[0] == 7 && codes[1] == 7 && normals[2] == 1 && normals[0] == 0);
    ck_assert_int_eq(npk_pack(codec, NULL, 0, NULL, 0, 0, NULL), NPK_OK);
}
END_TEST

static void flush_denormals(void) {
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24));
#endif
}

START_TEST(the_hosts_floating_point_state_is_neither_used_nor_changed) {
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    const reference r = reference_for(specs[_i], 300);
    for (int way = 0; nth_isa(way / 5); way++) {
        const npk_codec *codec = open_spec_on(nth_isa(way / 5), "%s", specs[_i]);
        fenv_t before, after;
        fesetenv(FE_DFL_ENV);
        if (way % 5 < 4) { /* and once in the default state, whose flags must stay clear */
            flush_denormals();
            fesetround(modes[way % 5]);
            feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        }
        fegetenv(&before);
        try_layout(codec, r.normals, r.codes, r.decoded, 300, 12, 0);
        try_layout(codec, r.normals + 5, r.codes + 5, r.decoded + 5, 1, 12, 0);
        try_layout(codec, r.normals, r.codes, r.decoded, 1, 12, 0);
        fegetenv(&after);
        fesetenv(FE_DFL_ENV);
        ck_assert(same_bytes(&before, &after, sizeof before));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, strides_and_counts_change_nothing, 0, COUNT_OF(specs));
    tcase_add_loop_test(tests, a_large_batch_is_no_different, 0,
                        2 * __builtin_popcount(npk_isas()));
    ADD_FOR_EACH_ISA(buffers_may_interleave);
    tcase_add_test(tests, bad_buffers_are_refused_before_any_write);
    tcase_add_loop_test(tests, the_hosts_floating_point_state_is_neither_used_nor_changed, 0,
                        COUNT_OF(specs));
}
