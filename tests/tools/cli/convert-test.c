/* pack, unpack and transcode on raw files, and what they leave behind when they fail. */
#include <tests/tools/formats/expect.h>

#include <math.h>
#include <signal.h>
#include <sys/resource.h>

enum { COUNT = 5000 };

static normal *write_normals(zone within) {
    normal *normals = some_normals(COUNT, within);
    write_file("in.f32", normals, COUNT * sizeof(normal));
    return normals;
}

static void assert_holds_codes(const char *path, const char *spec, const normal *normals) {
    const npk_codec *codec = open_spec("%s", spec);
    void *expected = scratch(COUNT, 4);
    npk_pack(codec, expected, 0, (const float *)normals, 0, COUNT, NULL);
    assert_holds(path, expected, COUNT * npk_codec_code_size(codec));
}

START_TEST(files_hold_what_the_library_gives) {
    const char *spec = scratch_text("oct:bits=%d", 8 * _i);
    normal *normals = write_normals(WHOLE_SPHERE);
    shell_ok("normpack pack --codec %s in.f32 -o a.bin --strict && normpack unpack --codec %s "
             "a.bin -o b.F32 && "
             "normpack transcode --from %s --to xyz a.bin -o c.bin",
             spec, spec, spec);
    assert_holds_codes("a.bin", spec, normals);
    round_trip(open_spec("%s", spec), normals, normals, COUNT, NULL);
    assert_holds("b.F32", normals, COUNT * sizeof(normal));
    assert_holds_codes("c.bin", "xyz", normals);
}

START_TEST(transcoding_to_the_same_spec_keeps_a_drifting_codec_still) {
    write_normals(WHOLE_SPHERE);
    shell_ok("normpack pack --codec godot in.f32 -o a.bin && "
             "normpack transcode --from godot --to godot a.bin -o b.bin && cmp a.bin b.bin");
}

START_TEST(flip_y_negates_y) {
    normal *normals = write_normals(WHOLE_SPHERE);
    shell_ok("normpack pack --codec oct --flip-y in.f32 -o a.bin && normpack unpack --codec oct "
             "--flip-y a.bin -o b.f32 && "
             "normpack transcode --from oct --to oct --flip-y a.bin -o c.bin && normpack unpack "
             "--codec oct c.bin -o c.f32");
    ck_assert_double_lt(largest_angle(read_floats("b.f32", COUNT), normals, COUNT), 1);
    ck_assert_double_lt(largest_angle(read_floats("c.f32", COUNT), normals, COUNT), 1);
    for (size_t i = 0; i < COUNT; i++)
        normals[i].y = -normals[i].y;
    assert_holds_codes("a.bin", "oct", normals);
}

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
    assert_holds_codes("a.bin", "naive:facing=+z", normals);

    result = shell("normpack pack --codec oct --strict in.f32 -o a.bin");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "index 3000");
    assert_holds_codes("a.bin", "naive:facing=+z", normals);
    ck_assert_int_eq(
        shell(
            "echo 0x7f7f | normpack transcode --from oct --to naive:facing=+z --strict - -o b.bin")
            .status,
        1);
    ck_assert_str_eq(shell_ok("ls -A"), "a.bin\nin.f32\n");
}

/* Half of the ground's normals have z < 0, and none has y < 0. */
START_TEST(warnings_speak_of_the_facing_axis) {
    normal *normals = some_normals(COUNT, (zone){0.1f, 1});
    for (size_t i = 0; i < COUNT; i++)
        normals[i] = (normal){normals[i].y, normals[i].z, normals[i].x};
    normals[7] = (normal){0, 0, 0};
    write_file("in.f32", normals, COUNT * sizeof(normal));
    static const char *const cases[][4] = {
        {"+z", "as +z;", "0 <= z <= 1", "another axis; try facing=+y\n"},
        {"-x", "as -x;", "-1 <= x <= 0", "another axis; try facing=+y\n"},
        {"-y", "as -y;", "-1 <= y <= 0", "away from the codec; try facing=+y\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *err =
            shell("normpack pack --codec hemioct:facing=%s in.f32 -o a.bin", *cases[i]).err;
        for (size_t k = 1; k < 4; k++)
            assert_contains(err, cases[i][k]);
    }
    const char *err =
        shell("normpack pack --codec hemioct:facing=+y in.f32 -o a.bin --index a.json").err;
    ck_assert(strstr(err, "as +y;") && !strstr(err, "domain"));
    shell_ok("normpack unpack --index a.json a.bin -o b.f32");
    normals[7].y = 1;
    ck_assert_double_lt(largest_angle(read_floats("b.f32", COUNT), normals, COUNT), 0.7);

    write_file("in.f32", some_normals(COUNT, WHOLE_SPHERE), COUNT * sizeof(normal));
    err = shell("normpack pack --codec hemioct in.f32 -o a.bin").err;
    ck_assert(strstr(err, "domain") && !strstr(err, "try facing"));
}

START_TEST(over_one_in_a_hundred_far_from_unit_length_gets_a_warning) {
    normal *normals = some_normals(COUNT, WHOLE_SPHERE);
    for (size_t i = 0; i < 1000; i++)
        normals[i] = (normal){0, 0, i < 50 ? 0.94f : i % 2 ? 0.96f : 1.04f};
    write_file("in.f32", normals, COUNT * sizeof(normal));
    ck_assert_str_eq(assert_reads_as("in.f32", normals, COUNT), "");
    normals[COUNT - 1] = (normal){1.06f, 0, 0};
    write_file("in.f32", normals, COUNT * sizeof(normal));
    assert_contains(assert_reads_as("in.f32", normals, COUNT), "1.0% of it (51 of 5000) is far");
}

START_TEST(codes_stay_raw_under_a_misleading_name_with_a_warning) {
    const char *name = (const char *[]){"a.DDS", "a.ktx2", "a.npy", "a.xyz", "a.tga", "a.oct"}[_i];
    const normal *normals = write_normals(WHOLE_SPHERE);
    const char *packing = shell_ok("normpack pack --codec oct in.f32 -o %s 2>&1", name);
    const char *unpacking = shell_ok("normpack unpack --codec oct %s -o b.f32 2>&1", name);
    assert_holds_codes(name, "oct", normals);
    ck_assert_double_lt(largest_angle(read_floats("b.f32", COUNT), normals, COUNT), 1);
    ck_assert_int_eq(!!strstr(packing, "raw codes") + !!strstr(unpacking, "raw codes"),
                     _i < 5 ? 2 : 0);
    write_file("a.bin", "DDS |\0\0\0", 8);
    assert_contains(shell_ok("normpack unpack --codec oct a.bin -o b.f32 2>&1"),
                    "as a DDS texture");
}

START_TEST(long_work_shows_progress_on_a_terminal_only) {
    write_normals(WHOLE_SPHERE);
    write_text("slow", "mkfifo $1; (cat in.f32; sleep 1; cat in.f32) >$1 &\n"
                       "normpack pack --codec oct $1 -o a.bin\n");
    assert_contains(shell_ok("script -qec 'sh slow a.f32' /dev/null"), "] a.f32");
    ck_assert_str_eq(shell_ok("sh slow b.f32 2>&1"), "");
}

static const char *const misuses[][2] = {
    {"unpack --codec oct:bits=24 ten.bin -o old.f32",
     "10 bytes, is not a multiple of the 3 bytes of a code of oct:"},
    {"transcode --from oct:bits=32 --to oct ten.bin -o old.bin", "not a multiple of the 4 bytes"},
    {"pack --codec oct ten.f32 -o old.bin", "not a multiple of the 12 bytes of a normal"},
    {"pack --codec oct empty.f32 -o old.bin", "empty.f32: it is empty"},
    {"pack --codec oct numpy.f32 -o old.bin", "NumPy"},
    {"pack --codec oct absent.f32 -o old.bin", "absent.f32: cannot read it: No such file"},
    {"pack --codec oct . -o old.bin", "Is a directory"},
    {"pack --codec oct ten.bin -o old.bin", "a .bin holds codes"},
    {"pack --codec oct ten.dae -o old.bin", "normals are read from .gltf"},
    {"pack --codec oct in.f32 -o old.f32", "codes go in .bin"},
    {"pack --codec oct in.f32 -o absent/a.bin", "absent/a.bin: cannot write it: No such file"},
    {"pack --codec oct in.f32 -o a.png", "an image needs a width"},
    {"pack --codec oct in.f32 --width 7 -o old.bin", "5000 texels do not fill rows of --width 7"},
    {"pack --codec oct in.f32 --layer N -o old.bin", "for EXR images"},
    {"pack --codec oct up.txt -o ./up.txt", "it is also the input"},
    {"pack --codec oct in.f32 -o /dev/full", "/dev/full: cannot write it: No space left"},
    {"pack --codec oct up.txt -o - >/dev/full", "standard output: cannot write it: No space left"},
    {"unpack ten.bin -o old.f32", "give --codec SPEC"},
    {"unpack --codec oct in.f32 -o old.f32", "hold normals"},
    {"unpack --codec oct ten.bin -o old.bin", "normals are written to .f32"},
    {"unpack --codec oct ten.bin -o old.f32 --depth 8", "--depth is for PNG"},
    {"transcode --to oct ten.bin -o old.bin", "give --from SPEC"},
};

START_TEST(misuse_is_explained_and_changes_nothing) {
    write_normals(WHOLE_SPHERE);
    static const char *const tens[] = {"ten.bin", "ten.f32", "ten.dae", "old.bin", "old.f32"};
    for (size_t i = 0; i < COUNT_OF(tens); i++)
        write_text(tens[i], "0123456789");
    write_text("empty.f32", "");
    write_text("numpy.f32", "\x93NUMPY......");
    write_text("up.txt", "0 0 1\n");
    assert_refused(misuses[_i][0], misuses[_i][1]);
}

START_TEST(a_pipe_that_ends_inside_a_code_is_an_error) {
    const shell_result result =
        shell("printf abc | normpack unpack --codec oct /dev/stdin -o a.f32; ls -A");
    assert_contains(result.err, "3 bytes, is not a multiple");
    ck_assert_str_eq(result.out, "");
}

START_TEST(running_out_of_room_leaves_the_old_file) {
    write_normals(WHOLE_SPHERE);
    write_text("a.bin", "old");
    const shell_result result = shell("ulimit -f 4; normpack pack --codec oct in.f32 -o a.bin");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "a.bin: cannot write it: File too large");
    ck_assert_str_eq(shell_ok("ls -A; cat a.bin"), "a.bin\nin.f32\nold");
}

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

START_TEST(an_interrupt_leaves_the_old_file) {
    write_normals(WHOLE_SPHERE);
    write_text("a.bin", "old");
    signal(interrupts[_i], SIG_DFL);
    /* Three copies overfill the pipe, so the command is under way when the signal comes. */
    const shell_result result = shell(
        "mkfifo pipe.f32; sh -c '(cat in.f32 in.f32 in.f32; ls -A >&2; kill -%d $$) >pipe.f32 &"
        "exec normpack pack --codec oct pipe.f32 -o a.bin'; echo $?; ls -A; cat a.bin",
        interrupts[_i]);
    assert_contains(result.err, ".normpack-");
    ck_assert_str_eq(result.out,
                     scratch_text("%d\na.bin\nin.f32\npipe.f32\nold", 128 + interrupts[_i]));
}

START_TEST(an_output_keeps_its_mode_and_its_links) {
    write_text("up.txt", "0 0 1\n");
    ck_assert_str_eq(
        shell_ok(
            "umask 027; normpack pack --codec oct up.txt -o a.bin; stat -c %%a a.bin;"
            "chmod 604 a.bin; ln -s a.bin link.bin; normpack pack --codec xyz up.txt -o link.bin;"
            "stat -c '%%a %%s' a.bin; readlink link.bin"),
        "640\n604 3\na.bin\n");
}

static long peak_kilobytes_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
}

START_TEST(memory_does_not_grow_with_a_raw_file) {
    static const char run[] =
        "truncate -s %d a.f32 && normpack pack --codec oct:bits=32 a.f32 -o /dev/stdout |"
        "normpack transcode --from oct:bits=32 --to oct /dev/stdin -o /dev/stdout | wc -c";
    ck_assert_str_eq(shell_ok(run, 12), "2\n");
    const long small = peak_kilobytes_of_children();
    ck_assert_str_eq(shell_ok(run, 12 * 8000000), "16000000\n");
    ck_assert_int_lt(peak_kilobytes_of_children() - small, 8000);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, warnings_speak_of_the_facing_axis);
    tcase_add_loop_test(tests, files_hold_what_the_library_gives, 1, 5);
    tcase_add_test(tests, transcoding_to_the_same_spec_keeps_a_drifting_codec_still);
    tcase_add_test(tests, flip_y_negates_y);
    tcase_add_test(tests, bad_normals_are_counted_and_fail_only_strict);
    tcase_add_test(tests, over_one_in_a_hundred_far_from_unit_length_gets_a_warning);
    tcase_add_loop_test(tests, codes_stay_raw_under_a_misleading_name_with_a_warning, 0, 6);
    tcase_add_test(tests, long_work_shows_progress_on_a_terminal_only);
    tcase_add_loop_test(tests, misuse_is_explained_and_changes_nothing, 0, COUNT_OF(misuses));
    tcase_add_test(tests, a_pipe_that_ends_inside_a_code_is_an_error);
    tcase_add_test(tests, running_out_of_room_leaves_the_old_file);
    tcase_add_loop_test(tests, an_interrupt_leaves_the_old_file, 0, COUNT_OF(interrupts));
    tcase_add_test(tests, an_output_keeps_its_mode_and_its_links);
    tcase_add_test(tests, memory_does_not_grow_with_a_raw_file);
}
