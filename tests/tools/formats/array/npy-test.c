#include <tests/tools/formats/expect.h>

#include <math.h>

enum { WIDTH = 7, HEIGHT = 300, COUNT = WIDTH * HEIGHT };

static void write_header(int version, const char *type, bool is_fortran, const char *shape) {
    const char *text = scratch_text("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", type,
                                    is_fortran ? "True" : "False", shape);
    write_file("a.npy",
               (uint8_t[]){0x93, 'N', 'U', 'M', 'P', 'Y', (uint8_t)version, 0,
                           (uint8_t)strlen(text), 0, 0, 0},
               version == 1 ? 10 : 12);
    append_bytes("a.npy", text, strlen(text));
}

/* For multiples of 1/1024 up to 1, which a half holds exactly. */
static uint16_t half_of(float value) {
    int exponent;
    const float fraction = frexpf(fabsf(value), &exponent);
    return (uint16_t)(value == 0
                          ? 0
                          : (value < 0) << 15 | ((exponent + 13) * 1024 + (int)(fraction * 2048)));
}

START_TEST(every_type_order_and_shape_is_read) {
    const bool is_fortran = _i & 1, is_image = _i & 2, is_big = _i & 4;
    const size_t size = (size_t[]){2, 4, 8, sizeof(long double)}[_i / 8];
    float *values = &some_normals(COUNT, WHOLE_SPHERE)->x;
    uint8_t *bytes = scratch(3 * COUNT, size);
    for (size_t i = 0; i < 3 * COUNT; i++) {
        const float value = values[i] = roundf(values[i] * 1024) / 1024 + 0;
        const void *const forms[] = {&(uint16_t){half_of(value)}, &value, &(double){value},
                                     &(long double){value}};
        const size_t texel = is_image ? i / 3 % WIDTH * HEIGHT + i / 3 / WIDTH : i / 3;
        uint8_t *at = bytes + size * (is_fortran ? i % 3 * COUNT + texel : i);
        for (size_t k = 0; k < size; k++)
            at[is_big ? size - 1 - k : k] = ((const uint8_t *)forms[_i / 8])[k];
    }
    write_header(1 + _i % 3, scratch_text("%cf%zu", is_big ? '>' : '<', size), is_fortran,
                 is_image ? "(300, 7, 3)" : "(2100, 3)");
    append_bytes("a.npy", bytes, 3 * COUNT * size);
    ck_assert_str_eq(assert_reads_as("a.npy", (normal *)values, COUNT), "");
    if (_i < 2)
        assert_cuts_refused("a.npy", 4);
}

START_TEST(unpack_writes_a_list_or_an_image) {
    normal *normals = some_normals(COUNT, WHOLE_SPHERE);
    write_file("a.f32", normals, COUNT * sizeof *normals);
    shell_ok(
        "normpack pack --codec oct a.f32 -o a.bin && normpack unpack --codec oct a.bin -o a.NPY %s",
        _i ? "--width 7" : "");
    round_trip(open_spec("oct"), normals, normals, COUNT, NULL);
    write_file("expected", "\x93NUMPY\1\0\x76\0", 10);
    append_bytes(
        "expected",
        scratch_text("%-117s\n",
                     scratch_text("{'descr': '<f4', 'fortran_order': False, 'shape': (%s, 3), }",
                                  _i ? "300, 7" : "2100")),
        118);
    append_bytes("expected", normals, COUNT * sizeof *normals);
    shell_ok("cmp expected a.NPY");
}

START_TEST(codes_are_an_array_of_unsigned_integers) {
    const char *spec = scratch_text("oct:bits=%d", 8 * _i), *width = _i % 2 ? "" : "--width 7";
    const normal *normals = some_normals(COUNT, WHOLE_SPHERE);
    write_file("a.f32", normals, COUNT * sizeof *normals);
    shell_ok("normpack pack --codec %s a.f32 %s -o codes.npy --index a.json", spec, width);
    size_t size;
    const char *array = read_file("codes.npy", &size);
    assert_contains(array + 10, ((const char *[]){"'|u1'", "'<u2'", "'<u4'", "'<u4'"}[_i - 1]));
    assert_contains(array + 10, _i % 2 ? "(2100, )" : "(300, 7, )");
    const size_t step = _i == 3 ? 4 : (size_t)_i;
    char *codes = scratch(COUNT, step);
    npk_pack(open_spec("%s", spec), codes, step, &normals->x, 0, COUNT, NULL);
    ck_assert(size == 128 + COUNT * step && memcmp(array + 128, codes, COUNT * step) == 0);
    ck_assert_str_eq(
        shell_ok("normpack transcode --index a.json --to %s codes.npy -o a.bin 2>&1", spec), "");
    assert_holds_codes("a.bin", spec, normals, COUNT);
}

START_TEST(wider_integers_are_codes_if_they_fit) {
    write_header(1, "<i8", false, "(1,)");
    append_bytes("a.npy", &(int64_t){0x7f00}, 8);
    ck_assert_str_eq(shell_ok("normpack unpack --codec oct a.npy -o -"), "0 1 0\n");
    assert_refused("unpack --codec oct:bits=8 a.npy -o -", "run from 0 to 255");
    write_header(1, "<f4", false, "(1, 3)");
    assert_refused("unpack --codec oct a.npy -o -", "pack reads it");
}

START_TEST(what_is_not_normals_is_named) {
    static const char *const cases[][3] = {
        {"<i4", "(1, 3)", "its type is <i4"},        {"|O", "(1, 3)", "normals are floats"},
        {"<f4", "(3, 1)", "move the axis"},          {"<f4", "(1, 4)", "its shape is (1, 4)"},
        {"<f4", "(0, 3)", "its shape is (0, 3)"},    {"<f4", "(1, 70000, 3)", "the limits are"},
        {"<f4", "(99999999999999, 3)", "truncated"}, {"<f2", "(1, 3)", "more bytes than"}};
    write_header(1, cases[_i][0], false, cases[_i][1]);
    append_bytes("a.npy", &(normal){0, 0, 1}, sizeof(normal));
    assert_unreadable("a.npy", cases[_i][2]);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_type_order_and_shape_is_read, 0, 32);
    tcase_add_loop_test(tests, unpack_writes_a_list_or_an_image, 0, 2);
    tcase_add_loop_test(tests, codes_are_an_array_of_unsigned_integers, 1, 5);
    tcase_add_test(tests, wider_integers_are_codes_if_they_fit);
    tcase_add_loop_test(tests, what_is_not_normals_is_named, 0, 8);
}
