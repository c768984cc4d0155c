/* Normals that are bad, doubtful or outside the domain: a warning, a refusal, or the spare code. */
#include <tests/tools/formats/expect.h>

#include <math.h>

enum { COUNT = 5000 };

START_TEST(bad_normals_are_counted_and_fail_only_strict) {
    normal *normals = some_normals(COUNT, (zone){0.1f, 1});
    normals[3000] = (normal){0, 0, 0};
    normals[4500].y = NAN;
    normals[2500] = (normal){0, 0, -1};
    write_file("in.f32", normals, COUNT * sizeof(normal));
    shell_result result = shell("normpack pack --codec naive:facing=+z in.f32 -o a.bin");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.err, "2 of 5000 normals are invalid (zero, NaN or infinite), and packed "
                                "as +z; the first is at index 3000\n");
    assert_contains(result.err, "1 of 5000 normals is outside the domain of naive, 0 <= z <= 1, "
                                "and will come back wrong; the first is at index 2500\n");
    assert_holds_codes("a.bin", "naive:facing=+z", normals, COUNT);

    result = shell("normpack pack --codec oct --strict in.f32 -o a.bin");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "index 3000");
    assert_holds_codes("a.bin", "naive:facing=+z", normals, COUNT);
    ck_assert_int_eq(
        shell(
            "echo 0x7f7f | normpack transcode --from oct --to naive:facing=+z --strict - -o b.bin")
            .status,
        1);
    ck_assert_str_eq(shell_ok("ls -A"), "a.bin\nin.f32\n");
}

/* Half of the ground's normals have z < 0, and none has y < 0. */
START_TEST(a_refusal_for_the_domain_names_what_fits) {
    normal *normals = some_normals(COUNT, (zone){0.1f, 1});
    for (size_t i = 0; i < COUNT; i++)
        normals[i] = (normal){normals[i].y, normals[i].z, normals[i].x};
    normals[7] = (normal){0, 0, 0};
    write_file("in.f32", normals, COUNT * sizeof(normal));
    static const char *const cases[][3] = {{"+z", "as +z;", "0 <= z <= 1"},
                                           {"-x", "as -x;", "-1 <= x <= 0"},
                                           {"-y", "as -y;", "-1 <= y <= 0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *err = assert_refused(
            scratch_text("pack --codec hemioct:facing=%s in.f32 -o a.bin", *cases[i]),
            "add facing=+y to the spec, or give --allow-outside");
        assert_contains(err, cases[i][1]);
        assert_contains(err, cases[i][2]);
    }
    const char *err =
        shell("normpack pack --codec hemioct:facing=+y in.f32 -o a.bin --index a.json").err;
    ck_assert(strstr(err, "as +y;") && !strstr(err, "domain"));
    shell_ok("normpack unpack --index a.json a.bin -o b.f32");
    normals[7].y = 1;
    ck_assert_double_lt(largest_angle(read_floats("b.f32", COUNT), normals, COUNT), 0.7);
}

START_TEST(over_one_in_a_hundred_outside_the_domain_is_refused) {
    normal *normals = some_normals(COUNT, (zone){0.1f, 1});
    for (size_t i = 0; i < COUNT / 100; i++)
        normals[i].z *= -1;
    write_file("in.f32", normals, COUNT * sizeof(normal));
    assert_contains(shell_ok("normpack pack --codec hemioct in.f32 -o a.bin 2>&1"), "50 of 5000");
    normals[COUNT - 1].z *= -1;
    write_file("in.f32", normals, COUNT * sizeof(normal));
    assert_refused("pack --codec hemioct in.f32 -o a.bin", "a codec for the whole sphere");
    shell_ok("normpack pack --codec oct in.f32 -o b.bin");
    assert_refused("transcode --from oct --to hemioct b.bin -o a.bin", "51 of 5000");
    assert_contains(shell_ok("normpack pack --codec hemioct in.f32 -o a.bin --allow-outside 2>&1"),
                    "warning: in.f32: 51 of 5000");
    assert_holds_codes("a.bin", "hemioct", normals, COUNT);
}

static const char *const warned_of[] = {
    "echo 1 2 3 | normpack pack --codec oct - -o -",
    "printf 'A title\\n0 0 1' | normpack pack --codec oct - -o a.bin",
    "echo 0 0 1 1 0 0 0.5 | normpack pack --codec oct --tangent-bits 7 - -o a.bin",
    "echo 0 0 -1 | normpack pack --codec hemioct --allow-outside - -o a.bin",
};

START_TEST(strict_fails_on_every_warning) {
    ck_assert_str_eq(shell("%s --strict; echo $?; ls -A", warned_of[_i]).out, "1\n");
    assert_contains(shell_ok("%s 2>&1", warned_of[_i]), "warning: ");
}

START_TEST(points_without_a_normal_come_back_without_one) {
    write_text("a.txt", "0 0 1\n0 0 0\nnan 0 1\n1 0 0\n");
    static const char back[] = "0 0 1\n0 0 0\n0 0 0\n1 0 0\n";
    ck_assert_str_eq(
        shell_ok("normpack pack --codec oct --spare --strict a.txt -o a.bin --index a.json &&"
                 "normpack unpack --codec oct --spare a.bin -o - 2>&1"),
        back);
    ck_assert_str_eq(
        shell_ok("normpack transcode --index a.json --to xyz --strict a.bin -o b.bin "
                 "--write-index b.json && normpack unpack --index b.json b.bin -o - 2>&1"),
        back);
    assert_refused("transcode --index a.json --to cesium a.bin -o c.bin", "has no spare code");
    assert_refused("pack --codec oct --spare --tangent-bits 7 a.txt -o c.bin", "frames have no");
    write_text("a.txt", "0 0 0\n");
    assert_refused("pack --codec oct a.txt -o c.bin", "it holds no normal");
}

START_TEST(a_spare_code_is_read_only_as_told) {
    uint16_t codes[COUNT] = {[4000] = 0x8080};
    write_file("a.bin", codes, sizeof codes);
    assert_contains(assert_refused("unpack --codec oct a.bin -o b.txt", "index 4000 has the spare"),
                    "--spare reads it as no normal, and --no-spare as");
    assert_refused("transcode --from oct --to xyz a.bin -o b.bin", "--no-spare");
    assert_refused("unpack --codec oct --spare --no-spare a.bin -o b.txt", "contradict");
    ck_assert_str_eq(shell("echo 0x8080 | normpack unpack --codec oct - -o -; echo $?").out, "2\n");
    shell_ok("normpack transcode --from oct --to oct a.bin -o b.bin && cmp a.bin b.bin");

    write_text("a.txt", "0 0 0\n");
    ck_assert_str_eq(
        shell_ok("normpack pack --codec oct --spare a.txt -o a.bin --index a.json &&"
                 "normpack unpack --index a.json --no-spare --strict a.bin -o - | cut -d' ' -f3"),
        "-1\n");
    /* Bits above the code's are the user's. */
    write_file("a.bin", (uint8_t[]){0x00, 0x02, 0xF8}, 3);
    assert_refused("unpack --codec oct:bits=20 a.bin -o b.txt", "index 0 has the spare");
    ck_assert_str_eq(shell_ok("normpack unpack --codec oct:bits=20 --spare a.bin -o -"), "0 0 0\n");
}

START_TEST(floats_in_longer_rows_are_refused) {
    const size_t step = (size_t[]){4, 6, 7, 8}[_i], offset = step % 2 || step == 4 ? 0 : 3;
    const size_t rows = 24;
    float *floats = scratch(rows * step, sizeof *floats);
    const normal *normals = some_normals(rows, WHOLE_SPHERE);
    for (size_t i = 0; i < rows; i++) {
        floats[i * step + 3 - offset] = step == 4 ? 0 : 5;
        memcpy(floats + i * step + offset, normals + i, sizeof *normals);
    }
    write_file("a.f32", floats, rows * step * sizeof *floats);
    assert_unreadable("a.f32", scratch_text("rows of %zu, with a normal at %zu", step, offset + 1));
    ck_assert_int_eq(shell("normpack pack --codec oct --strict a.f32 -o a.bin").status, 1);
    assert_reads_as("a.f32 --range signed", (normal *)floats, rows * step / 3);
}

START_TEST(doubles_are_not_taken_for_floats) {
    const float *floats = &some_normals(COUNT, WHOLE_SPHERE)->x;
    double *doubles = scratch(3 * COUNT, sizeof *doubles);
    for (size_t i = 0; i < 3 * COUNT; i++)
        doubles[i] = floats[i];
    write_file("a.f32", doubles, 3 * COUNT * sizeof *doubles);
    assert_unreadable("a.f32", "float64");
}

START_TEST(a_list_from_0_to_1_needs_its_range) {
    write_text("a.txt", "0.5 0.5 1\n1 0.5 0.5\n");
    assert_unreadable("a.txt", "--range unsigned reads");
    ck_assert_str_eq(assert_reads_as("a.txt --range unsigned", (normal[]){{0, 0, 1}, {1, 0, 0}}, 2),
                     "");
    ck_assert_str_eq(assert_reads_as("a.txt --range signed", (normal[]){{1, 1, 2}, {2, 1, 1}}, 2),
                     "");
    write_text("a.txt", "128 128 255\n");
    assert_unreadable("a.txt", "pixels from 0 to 255");
}

START_TEST(over_one_in_a_hundred_far_from_unit_length_gets_a_warning) {
    normal *normals = some_normals(COUNT, WHOLE_SPHERE);
    for (size_t i = 0; i < 1000; i++)
        normals[i] = (normal){0, 0, i < 50 ? 0.94f : i % 2 ? 0.96f : 1.04f};
    write_file("in.f32", normals, COUNT * sizeof(normal));
    ck_assert_str_eq(assert_reads_as("in.f32", normals, COUNT), "");
    normals[COUNT - 1] = (normal){1.06f, 0, 0};
    write_file("in.f32", normals, COUNT * sizeof(normal));
    assert_contains(assert_reads_as("in.f32", normals, COUNT), "51 of 5000 normals are over 5%");
}

/* Of every twenty rows, how many have this length. */
static const struct {
    size_t rows;
    float length;
    bool is_refused;
} odd_lengths[] = {{20, 300, true},  {10, 0.3f, true},  {3, 1.3f, true},
                   {16, 0.9f, true}, {11, 0.9f, true},  {2, 300, false},
                   {15, 0.8f, true}, {10, 0.8f, false}, {5, 1.15f, false}};

START_TEST(positions_are_refused_and_filtered_normals_are_not) {
    normal *normals = some_normals(COUNT, WHOLE_SPHERE);
    const float length = odd_lengths[_i].length;
    for (normal *n = normals; n < normals + COUNT; n++)
        if ((size_t)(n - normals) % 20 < odd_lengths[_i].rows)
            *n = (normal){n->x * length, n->y * length, n->z * length};
    write_file("a.f32", normals, COUNT * sizeof(normal));
    if (odd_lengths[_i].is_refused)
        assert_unreadable("a.f32", "if they are directions, --range signed reads them");
    else
        assert_contains(assert_reads_as("a.f32", normals, COUNT), "and normalized");
    ck_assert_str_eq(assert_reads_as("a.f32 --range signed", normals, COUNT), "");
}

START_TEST(rows_that_are_named_as_normals_may_have_any_length) {
    static const normal meant[] = {{3, 0, 4}, {0, -7, 1}};
    write_text("a.csv", "x,y,z\n3,0,4\n0,-7,1\n");
    assert_unreadable("a.csv", "2 of its 2 rows are far from unit length");
    ck_assert_int_eq(shell("normpack pack --codec oct --strict a.csv -o a.bin").status, 1);
    assert_reads_as("a.csv --columns 1,2,3", meant, 2);
    write_text("a.csv", "nx,ny,nz\n3,0,4\n0,-7,1\n");
    assert_reads_as("a.csv", meant, 2);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, bad_normals_are_counted_and_fail_only_strict);
    tcase_add_test(tests, a_refusal_for_the_domain_names_what_fits);
    tcase_add_test(tests, over_one_in_a_hundred_outside_the_domain_is_refused);
    tcase_add_loop_test(tests, strict_fails_on_every_warning, 0, COUNT_OF(warned_of));
    tcase_add_test(tests, points_without_a_normal_come_back_without_one);
    tcase_add_test(tests, a_spare_code_is_read_only_as_told);
    tcase_add_loop_test(tests, floats_in_longer_rows_are_refused, 0, 4);
    tcase_add_test(tests, doubles_are_not_taken_for_floats);
    tcase_add_test(tests, a_list_from_0_to_1_needs_its_range);
    tcase_add_test(tests, over_one_in_a_hundred_far_from_unit_length_gets_a_warning);
    tcase_add_loop_test(tests, positions_are_refused_and_filtered_normals_are_not, 0,
                        COUNT_OF(odd_lengths));
    tcase_add_test(tests, rows_that_are_named_as_normals_may_have_any_length);
}
