/* pack, unpack and transcode on raw files, and what they leave behind when they fail. */
#include <tests/tools/formats/expect.h>

#include <signal.h>
#include <sys/resource.h>

enum { COUNT = 5000 };

static normal *write_normals(zone within) {
    normal *normals = some_normals(COUNT, within);
    write_file("in.f32", normals, COUNT * sizeof(normal));
    return normals;
}

START_TEST(files_hold_what_the_library_gives) {
    const char *spec = scratch_text("oct:bits=%d", 8 * _i);
    normal *normals = write_normals(WHOLE_SPHERE);
    shell_ok("normpack pack --codec %s in.f32 -o a.bin --strict && normpack unpack --codec %s "
             "a.bin -o b.F32 && "
             "normpack transcode --from %s --to xyz a.bin -o c.bin",
             spec, spec, spec);
    assert_holds_codes("a.bin", spec, normals, COUNT);
    round_trip(open_spec("%s", spec), normals, normals, COUNT, NULL);
    assert_holds("b.F32", normals, COUNT * sizeof(normal));
    assert_holds_codes("c.bin", "xyz", normals, COUNT);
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
    assert_holds_codes("a.bin", "oct", normals, COUNT);
}

START_TEST(raw_codes_open_under_a_name_that_an_earlier_release_allowed) {
    const char *name = (const char *[]){"a.DDS", "a.ktx2", "a.npy", "a.xyz", "a.tga", "a.h"}[_i];
    const normal *normals = write_normals(WHOLE_SPHERE);
    assert_contains(shell_ok("normpack pack --codec oct in.f32 -o a.oct && mv a.oct %s &&"
                             "normpack unpack --codec oct %s -o b.f32 2>&1",
                             name, name),
                    "reading it as raw codes");
    ck_assert_double_lt(largest_angle(read_floats("b.f32", COUNT), normals, COUNT), 1);
}

START_TEST(a_file_of_another_format_is_not_read_as_codes) {
    write_file("a.bin", "DDS |\0\0\0", 8);
    assert_refused("unpack --codec oct a.bin -o b.f32", "it is a DDS texture");
    write_file("a.tga", (char[22]){[2] = 2, [12] = 1, [14] = 1, [16] = 32}, 22);
    assert_refused("unpack --codec oct a.tga -o b.f32", "hold normals");
    write_text("a.h", "0x7f, 0x00,\n");
    assert_refused("unpack --codec oct a.h -o b.f32", "promises another format");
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
    {"pack --codec oct in.f32 -o old.f32", "codes are written to .bin"},
    {"pack --codec oct in.f32 -o absent/a.bin", "absent/a.bin: cannot write it: No such file"},
    {"pack --codec oct in.f32 -o a.png", "an image needs a width"},
    {"pack --codec oct in.f32 --width 7 -o old.bin", "5000 texels do not fill rows of --width 7"},
    {"pack --codec oct in.f32 --layer N -o old.bin", "--layer is for .exr"},
    {"pack --codec oct up.txt -o ./up.txt", "it is also the input"},
    {"pack --codec oct in.f32 -o /dev/full", "/dev/full: cannot write it: No space left"},
    {"pack --codec oct up.txt -o - >/dev/full", "standard output: cannot write it: No space left"},
    {"unpack ten.bin -o old.f32", "give --codec SPEC"},
    {"unpack --codec oct in.f32 -o old.f32", "hold normals"},
    {"unpack --codec oct ten.bin -o old.bin", "normals are written to .f32"},
    {"unpack --codec oct ten.bin -o old.f32 --depth 8", "--depth is for"},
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
        "truncate -s %d a.f32 && normpack pack --codec oct:bits=32 --spare a.f32 -o /dev/stdout |"
        "normpack transcode --from oct:bits=32 --to oct --spare /dev/stdin -o /dev/stdout | wc -c";
    ck_assert_str_eq(shell_ok(run, 12), "2\n");
    const long small = peak_kilobytes_of_children();
    ck_assert_str_eq(shell_ok(run, 12 * 8000000), "16000000\n");
    ck_assert_int_lt(peak_kilobytes_of_children() - small, 8000);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_file_of_another_format_is_not_read_as_codes);
    tcase_add_loop_test(tests, files_hold_what_the_library_gives, 1, 5);
    tcase_add_test(tests, transcoding_to_the_same_spec_keeps_a_drifting_codec_still);
    tcase_add_test(tests, flip_y_negates_y);
    tcase_add_loop_test(tests, raw_codes_open_under_a_name_that_an_earlier_release_allowed, 0, 6);
    tcase_add_test(tests, long_work_shows_progress_on_a_terminal_only);
    tcase_add_loop_test(tests, misuse_is_explained_and_changes_nothing, 0, COUNT_OF(misuses));
    tcase_add_test(tests, a_pipe_that_ends_inside_a_code_is_an_error);
    tcase_add_test(tests, running_out_of_room_leaves_the_old_file);
    tcase_add_loop_test(tests, an_interrupt_leaves_the_old_file, 0, COUNT_OF(interrupts));
    tcase_add_test(tests, an_output_keeps_its_mode_and_its_links);
    tcase_add_test(tests, memory_does_not_grow_with_a_raw_file);
}
