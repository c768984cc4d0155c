/* What `normpack compare` recommends for a need, and what it says when nothing will do. */
#include <stdlib.h>
#include <sys/resource.h>

#include "results.h"

enum { COUNT = 4096 };

/* Even by area, from this height up along that axis. */
static void write_cap(const char *path, uint32_t axis, float lowest, size_t count) {
    normal *normals = scratch(count, sizeof *normals);
    random_normals(normals, count, (zone){lowest, 1}, &(uint64_t){1});
    for (size_t i = 0; i < count; i++)
        normals[i] = with_z_on_axis(normals[i], axis);
    write_file(path, normals, count * sizeof *normals);
}

/* Quicker than the built-in one. */
static void write_sphere(void) { write_cap("sphere.f32", 2, -1, COUNT); }

#define advice(...) json_object_get(compare(__VA_ARGS__), "recommended")

static const char *reasons_of(const json_t *answer) {
    char *dumped = json_dumps(json_object_get(answer, "reasons"), 0);
    const char *text = scratch_text("%s", dumped);
    free(dumped);
    return text;
}

START_TEST(the_manuals_first_table_has_the_commands_answers) {

    write_cap("terrain.f32", 1, 0, 8 * COUNT);
    char *page = read_file(scratch_text("%s/docs/reference/codecs.md", source_dir), NULL);
    page = strstr(page, "\n| --- ") + 1;
    size_t rows = 0;
    for (strsep(&page, "\n"); *page == '|'; rows++) {
        char flags[80], spec[80], bits[8], target[16], within[16];
        ck_assert_int_eq(sscanf(strsep(&page, "\n"),
                                "|%*[^|]| `%79[^`]` | `%79[^`]` | %7s | %15s | %15s", flags, spec,
                                bits, target, within),
                         5);
        const json_t *answer = advice("%s", flags);
        ck_assert_str_eq(text_at(answer, "name"), spec);
        ck_assert_double_eq(number_at(answer, "stored_bits"), strtod(bits, NULL));
        ck_assert_str_eq(
            json_is_null(json_object_get(answer, "target")) ? "none" : text_at(answer, "target"),
            target);
        ck_assert_double_le(number_at(answer, "max_deg"), strtod(within, NULL));
        ck_assert_double_ge(number_at(answer, "max_deg"), 0.95 * strtod(within, NULL));
    }
    ck_assert_uint_ge(rows, 8);
}
END_TEST

static const struct {
    const char *flags, *spec;
    double bits;
} sizes[] = {
    {"--max-error 0.1 --codec oct", "oct:bits=22,precise=true", 22},
    {"--max-error 0.1 --codec oct --use storage", "oct:bits=24,precise=true", 24},
    {"--max-error 0.1 --codec oct --use vertex", "oct:bits=32,precise=true", 32},
    {"--max-error 0.1 --codec oct:precise=false", "oct:precise=false,bits=24", 24},
    {"--max-error 1 --bits 24 --codec oct --use storage", "oct:bits=16,precise=true", 16},
    {"--bits 24 --use storage", "hexband:bits=24", 24},
    {"--bits 24 --use gbuffer --codec oct", "oct:bits=24", 24},
    {"--bits 23 --use gbuffer --codec oct", "oct:bits=20", 20},
    {"--bits 24 --use vertex --codec oct", "oct:bits=16,precise=true", 16},
    {"--max-error 0.005 --use gbuffer --codec oct", "oct:bits=32", 32},
};

START_TEST(sizes_count_as_the_use_stores_them) {
    write_sphere();
    const json_t *answer = advice("sphere.f32 %s", sizes[_i].flags);
    ck_assert_str_eq(text_at(answer, "name"), sizes[_i].spec);
    ck_assert_double_eq(number_at(answer, "stored_bits"), sizes[_i].bits);
}
END_TEST

/* Against every width of every codec in the config, measured here. */
START_TEST(no_smaller_form_stays_within_the_error) {
    static const double limits[] = {3, 0.2, 0.01};
    write_sphere();
    const normal *normals = (const void *)read_file("sphere.f32", NULL);
    normal *back = scratch(COUNT, sizeof *back);
    const json_t *answer = advice("sphere.f32 --max-error %g", limits[_i]);
    ck_assert_double_le(number_at(answer, "max_deg"), limits[_i]);
    npk_registry *registry;
    ck_assert_int_eq(npk_registry_open(&registry, NULL, NULL), NPK_OK);
    double least = INFINITY;
    for (size_t entry = 0; entry < npk_registry_count(registry); entry++) {
        for (int bits = 8; bits < number_at(answer, "stored_bits"); bits++) {
            npk_codec *codec;
            const char *name = npk_registry_name(registry, entry);
            if (npk_codec_open(&codec, registry,
                               scratch_text("%s:bits=%d,precise=true", name, bits), NULL))
                continue;
            round_trip(codec, back, normals, COUNT, NULL);
            npk_codec_close(codec);
            double largest = 0;
            for (size_t i = 0; i < COUNT && largest < least; i++)
                largest = fmax(largest, degrees_between(normals[i], back[i]));
            least = fmin(least, largest);
        }
    }
    npk_registry_close(registry);
    ck_assert_double_gt(least, limits[_i]);
    ck_assert_double_lt(least, 2 * limits[_i]);
}
END_TEST

static const struct {
    const char *flags, *miss, *reason;
} misses[] = {
    {"--use gbuffer --blend --bits 16", "xyz:bits=24,storage=unorm", "but takes 24 bits"},
    {"--max-error 0.1 --bits 16", "hexband:bits=22", "in 16, hexband:bits=16 is up to 0."},
    {"--use texture --bits 16", "xyz:bits=30", "but takes 32 bits"},
    {"--max-error 0.001", "hexband:bits=32", "most accurate"},
    {"--use texture --codec hexband", "hexband", "cannot be mixed"},
    {"--blend --codec oct", "oct", "only one hemisphere"},
    {"--use vertex --codec hemioct", "hemioct:bits=16", "does not hold all"},
    {"--use storage --bits 8 --codec xyz", "xyz:bits=15", "but takes 16 bits"},
};

START_TEST(a_miss_is_named_and_fails) {
    keep_to("oct hemioct hexband xyz stereographic");
    write_sphere();
    shell_result result = shell("normpack compare sphere.f32 --json %s", misses[_i].flags);
    ck_assert_int_eq(result.status, EXIT_CHECK_FAILED);
    const json_t *results = parsed(result.out), *miss = json_object_get(results, "nearest_miss");
    ck_assert(json_is_null(json_object_get(results, "recommended")));
    assert_contains(text_at(miss, "name"), misses[_i].miss);
    assert_contains(text_at(miss, "reason"), misses[_i].reason);
    result = shell("normpack compare sphere.f32 %s", misses[_i].flags);
    ck_assert_int_eq(result.status, EXIT_CHECK_FAILED);
    assert_contains(result.out, scratch_text("The nearest miss: %s\n", text_at(miss, "name")));
}
END_TEST

START_TEST(a_promised_error_can_be_asked_for) {
    keep_to("oct hexband");
    write_sphere();
    const double promised = number_at(advice("sphere.f32 --use vertex --bits 16"), "max_deg");
    ck_assert_double_eq(
        number_at(advice("sphere.f32 --use vertex --max-error %.17g", promised), "stored_bits"),
        16);
}
END_TEST

static const char *facing_in(const json_t *row) {
    return scratch_text("%.2s", strstr(text_at(row, "spec"), "facing=") + strlen("facing="));
}

START_TEST(terrain_turns_a_codec_that_gains_and_no_engines) {
    static const char *const facings[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    static const char *const engines[] = {"meshopt", "cesium", "draco", "godot", "unity"};
    keep_to(_i == 2 ? "oct hemioct meshopt cesium draco godot unity" : "oct hemioct meshopt");
    write_cap("in.f32", (uint32_t)_i / 2, 0, COUNT);
    normal *normals = (void *)read_file("in.f32", NULL);
    for (size_t i = 0; _i % 2 && i < COUNT; i++)
        normals[i] = (normal){-normals[i].x, -normals[i].y, -normals[i].z};
    write_file("in.f32", normals, COUNT * sizeof *normals);

    const json_t *results = compare("in.f32");
    ck_assert_str_eq(facing_in(row_of(results, "hemioct")), facings[_i]);
    ck_assert_str_eq(facing_in(row_of(results, "oct")), "+z");
    /* Only turned can the octahedral ones be filtered here. */
    results = compare("in.f32 --use texture");
    ck_assert_str_eq(facing_in(row_of(results, "oct")), facings[_i]);
    ck_assert_str_eq(facing_in(json_object_get(results, "recommended")), facings[_i]);
    for (size_t i = 0; i < (_i == 2 ? COUNT_OF(engines) : 1); i++)
        ck_assert_str_eq(facing_in(row_of(results, engines[i])), "+z");
}
END_TEST

START_TEST(a_slight_majority_turns_nothing) {
    keep_to("naive stalker");
    write_cap("in.f32", 2, -0.7f, COUNT);
    const json_t *results = compare("in.f32");
    ck_assert_str_eq(facing_in(row_of(results, "naive")), "-z");
    ck_assert_str_eq(facing_in(row_of(results, "stalker")), "-z");
}
END_TEST

START_TEST(the_reasons_tell_what_would_surprise) {
    keep_to("oct hexband");
    write_sphere();
    const char *reasons = reasons_of(advice("sphere.f32 --use gbuffer --bits 24"));
    assert_contains(reasons, "8 spare bits, in A");
    assert_contains(reasons, "ask with --blend");
    write_text("up.txt", "0 0 1\n");
    assert_contains(reasons_of(advice("up.txt --use vertex --bits 16 --codec oct:bits=16")),
                    "others in its domain can be 0.9");
    ck_assert_double_eq(number_at(advice("--scene --bits 12 --codec oct --use any"), "stored_bits"),
                        12);
    assert_contains(reasons_of(advice("--scene --bits 12 --codec hexband")),
                    "It is not for a G-buffer");
}
END_TEST

START_TEST(the_commands_and_the_ini_repeat_what_was_given) {
    write_text("my own.ini", scratch_text("[mine]\nplugin = %s/lib/normpack/oct.so\n", build_dir));
    write_text("-it's $(here)\t.txt", "0 0.6 0.8\n");
    const json_t *answer = advice("--config my*.ini --use storage --bits 32 --flip-y -- -it*");
    const char *pack = json_string_value(json_array_get(json_object_get(answer, "commands"), 0));
    shell_ok(
        "%s && normpack unpack --config my*.ini --index ./*-codes.json ./*-codes.bin -o back.f32",
        pack);
    const normal *back = (const void *)read_file("back.f32", NULL);
    ck_assert_double_lt(degrees_between(*back, (normal){0, -0.6f, 0.8f}), 0.003);

    write_text("game.ini", text_at(answer, "ini"));
    assert_contains(shell_ok("normpack --config game.ini info normals"), text_at(answer, "spec"));
}
END_TEST

START_TEST(the_ini_keeps_a_path_that_looks_like_a_comment) {
    shell_ok("mkdir 'take #2 ;b' && cp \"$BUILD/lib/normpack/oct.so\" take*/");
    const json_t *answer = advice("--codec './take #2 ;b/oct.so:bits=16'");
    shell_ok("mkdir game");
    write_text("game/game.ini", text_at(answer, "ini"));
    assert_contains(shell_ok("normpack --config game/game.ini info normals"),
                    text_at(answer, "spec"));
}
END_TEST

/* As a map's z of 127 is. */
START_TEST(normals_just_outside_the_domain_can_still_be_packed) {
    write_text("rim.txt", "0.6 0.8 -0.003\n0.36 0.48 0.8\n");
    const json_t *answer = advice("rim.txt --use vertex --codec hemioct");
    shell_ok("%s", json_string_value(json_array_get(json_object_get(answer, "commands"), 0)));
}
END_TEST

static long peak_kilobytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
}

/* No two normals are the same, and the worst is in the middle. */
START_TEST(memory_does_not_grow_with_the_input) {
    enum { PART = 1 << 12, SMALL = 128, LARGE = 1024 };
    normal *part = scratch(PART, sizeof *part);
    uint64_t seed = 1;
    long peaks[2];
    for (int is_large = 0; is_large < 2; is_large++) {
        const int parts = is_large ? LARGE : SMALL;
        FILE *file = fopen("in.f32", "wb");
        for (int i = 0; i < parts; i++) {
            random_normals(part, PART, (zone){0, 1}, &seed);
            part[5] = i == parts / 2 ? (normal){0, 0.8f, -0.6f} : part[5];
            fwrite(part, sizeof *part, PART, file);
        }
        fclose(file);
        const json_t *results = compare("in.f32 --codec hemioct:bits=16,precise=false");
        peaks[is_large] = peak_kilobytes();
        ck_assert_double_eq(number_at(results, "count"), parts * PART);
        ck_assert_double_eq(number_at(row_of(results, "hemioct"), "out_of_domain"), 1);
        assert_near(number_at(row_of(results, "hemioct"), "mean_deg"), 0.240, 0.01);
        assert_near(number_at(row_of(results, "hemioct"), "max_deg"), 2 * asin(0.6) * 180 / M_PI,
                    0.01);
    }
    ck_assert_int_lt(peaks[1] - peaks[0], 4096); /* the input grew by 43,008 */

    const shell_result result = shell("TMPDIR=gone normpack compare in.f32 --codec oct");
    ck_assert_int_eq(result.status, EXIT_BAD_INPUT);
    assert_contains(result.err, "set TMPDIR");
}
END_TEST

START_TEST(a_more_accurate_row_that_loses_is_explained) {
    write_cap("map.f32", 2, 0.5f, COUNT);
    keep_to("godot xyz");
    const char *table = shell_ok("normpack compare map.f32 --use texture --bits 32");
    assert_contains(table, "promise to filter its format:\n  godot\n");
    assert_contains(table, "in 32 bits: xyz:");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_more_accurate_row_that_loses_is_explained);
    tcase_add_test(tests, the_manuals_first_table_has_the_commands_answers);
    tcase_add_loop_test(tests, sizes_count_as_the_use_stores_them, 0, COUNT_OF(sizes));
    tcase_add_loop_test(tests, no_smaller_form_stays_within_the_error, 0, 3);
    tcase_add_loop_test(tests, a_miss_is_named_and_fails, 0, COUNT_OF(misses));
    tcase_add_test(tests, a_promised_error_can_be_asked_for);
    tcase_add_loop_test(tests, terrain_turns_a_codec_that_gains_and_no_engines, 0, 6);
    tcase_add_test(tests, a_slight_majority_turns_nothing);
    tcase_add_test(tests, the_reasons_tell_what_would_surprise);
    tcase_add_test(tests, the_commands_and_the_ini_repeat_what_was_given);
    tcase_add_test(tests, the_ini_keeps_a_path_that_looks_like_a_comment);
    tcase_add_test(tests, normals_just_outside_the_domain_can_still_be_packed);
    tcase_add_test(tests, memory_does_not_grow_with_the_input);
}
