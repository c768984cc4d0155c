/* Tangent frames through pack, unpack and transcode, and in files of floats. */
#include "frames.h"

#include <math.h>

enum { COUNT = 5000 };

static tangent_frame *write_some(const char *path) {
    tangent_frame *frames = scratch(COUNT, sizeof *frames);
    with_random_tangents(frames, some_normals(COUNT, WHOLE_SPHERE), COUNT, &(uint64_t){1});
    write_file(path, frames, COUNT * sizeof *frames);
    return frames;
}

START_TEST(codes_and_floats_are_the_librarys) {
    const uint32_t bits = (uint32_t[]){8, 16, 22}[_i], angle = (uint32_t[]){7, 7, 9}[_i];
    tangent_frame *frames = write_some("a.f32");
    npk_frame *format;
    ck_assert(!npk_frame_open(&format, open_spec("oct:bits=%u", bits), angle, NULL));
    const size_t size = npk_frame_code_size(format);
    char *codes = scratch(COUNT, size);
    npk_frame_pack(format, codes, 0, &frames->n.x, 28, &frames->t.x, 28, COUNT, NULL);
    npk_frame_unpack(format, &frames->n.x, 28, &frames->t.x, 28, codes, 0, COUNT);
    npk_frame_close(format);
    const char *how = scratch_text("--codec oct:bits=%u --tangent-bits %u", bits, angle);
    shell_ok("normpack pack %s a.f32 -o a.bin --index a.json && normpack pack %s a.f32 -o a.txt &&"
             "normpack unpack --index a.json a.bin -o b.f32 && normpack unpack %s a.txt -o c.f32",
             how, how, how);
    ck_assert_uint_eq(size, 2 + (size_t)_i);
    assert_holds("a.bin", codes, COUNT * size);
    assert_holds("b.f32", frames, COUNT * sizeof *frames);
    assert_holds("c.f32", frames, COUNT * sizeof *frames);
}

START_TEST(written_frames_read_back) {
    const char *name = (const char *[]){"b.npy", "b.csv", "b.tsv", "b.txt"}[_i];
    write_some("a.f32");
    shell_ok("normpack pack " FRAMES " a.f32 -o a.bin && normpack unpack " FRAMES
             " a.bin -o b.f32 &&"
             "normpack unpack " FRAMES " a.bin -o %s && normpack pack " FRAMES " %s -o b.bin &&"
             "normpack pack " FRAMES " b.f32 -o c.bin && cmp b.bin c.bin",
             name, name);
    assert_unreadable(name, "--tangent-bits");
    if (!_i)
        assert_contains(shell_ok("head -c 128 b.npy | tail -c+11"), "(5000, 7)");
}

static const char *const same_three[] = {
    "0.6 0 0.8 0 1 0 1\n0 -1 0 0.6 0 0.8 -1\n-0.48 0.64 -0.6 0.8 0.6 0 -1\n",
    "0,6;0;0,8;0;2;0;1\r\n0;-1;0;0,6;5;0,8;-1\r\n-0,48;0,64;-0,6;0,8;0,6;0;-1",
    ("id,w,TX,TY,TZ,nx,ny,nz\na,1,0,1,0,0.6,0,0.8\nb,-1,0.6,0,0.8,0,-1,0\nc,-1,0.8,0.6,0,-0.48,0."
     "64,"
     "-0.6"),
    ("# normal_x normal_y normal_z tangent_x tangent_y tangent_z tangent_w\n"
     "[0.6, 0, 0.8, 0, 1, 0, 1]\n0 -1 0 0.6 0 0.8 -1\n-0.48 0.64 -0.6 0.8 0.6 0 -1\n"),
    ",0,1,2,3,4,5,6\n0,0.6,0,0.8,0,1,0,1\n1,0,-1,0,0.6,0,0.8,-1\n2,-0.48,0.64,-0.6,0.8,0.6,0,-1\n",
};

START_TEST(each_way_of_saving_gives_the_same_frames) {
    write_text("a.csv", same_three[_i]);
    ck_assert_str_eq(assert_frames("a.csv", three_frames, 3, 0.4), "");
}

START_TEST(flipping_y_mirrors_the_bitangent_too) {
    write_text("a.txt", "0 0 1 1 0 0 1\n0 1 0 0 0 1 -1\n");
    assert_frames("a.txt --flip-y",
                  (tangent_frame[]){{{0, 0, 1}, {1, 0, 0}, -1}, {{0, -1, 0}, {0, 0, 1}, 1}}, 2,
                  1e-3);
}

START_TEST(bad_tangents_are_counted_and_fail_only_strict) {
    tangent_frame *frames = write_some("a.f32");
    frames[2500].t = frames[2500].n;
    frames[3000].t = (normal){0, 0, 0};
    frames[4000].t.x = NAN;
    frames[4500].w = 0;
    write_file("a.f32", frames, COUNT * sizeof *frames);
    const shell_result result = shell("normpack pack " FRAMES " a.f32 -o a.bin");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.err, "3 of 5000 tangents are invalid");
    assert_contains(result.err, "index 2500\n");
    assert_contains(result.err, "1 of 5000 frames has a w that is neither");
    ck_assert_str_eq(shell("normpack pack " FRAMES " a.f32 --strict -o b.bin; echo $?; ls").out,
                     "1\na.bin\na.f32\n");
}

START_TEST(transcode_keeps_the_tangents) {
    write_file("a.f32", three_frames, sizeof three_frames);
    shell_ok(
        "normpack pack " FRAMES " a.f32 -o a.bin --index a.json &&"
        "normpack transcode --index a.json --to oct:bits=22 a.bin -o b.bin && cmp a.bin b.bin &&"
        "normpack transcode --index a.json --to hexband:bits=20 --to-tangent-bits 11 a.bin "
        "-o c.bin --write-index c.json && normpack unpack --index c.json c.bin -o c.f32");
    assert_contains(read_file("c.json", NULL), "\"tangent_bits\": 11,");
    assert_frames("c.f32", three_frames, 3, 0.9);
}

static const char *const refused[][2] = {
    {"pack " FRAMES " a.png -o b.bin", "read from .gltf .glb .vrm .fbx .f32 .npy .txt"},
    {"pack " FRAMES " a.obj -o b.bin", "finds no tangents"},
    {"pack " FRAMES " a.f32 --width 1 -o b.png", "puts no tangents in files of this kind"},
    {"pack " FRAMES " normals.f32 -o b.bin", "28 bytes of a frame"},
    {"pack " FRAMES " normals.txt -o b.bin", "has 3 values, not 7"},
    {"pack " FRAMES " gap.csv -o b.bin", "line 1: ny is \"n/a\""},
    {"pack " FRAMES " header.csv -o b.bin", "line 1: its header names a normal but no whole"},
    {"pack --codec oct:bits=24 --tangent-bits 8 a.f32 -o b.bin", "32"},
    {"pack --codec oct --tangent-bits 1 a.f32 -o b.bin", "from 2 to 23"},
    {"pack --codec oct --tangent-bits auto a.f32 -o b.bin", "compare IN --tangent-bits auto"},
    {"unpack --index a.json a.bin -o b.exr", "written to .f32 .npy .txt"},
    {"unpack --index a.json a.bin --tangent-bits 8 -o b.f32", "contradicts the index's own, 9"},
    {"unpack --index normals.json normals.bin --tangent-bits 8 -o b.f32", "without tangents"},
    {"unpack --index damaged.json a.bin -o b.f32", "tangent_bits must be from 2 to 23"},
    {"unpack " FRAMES " normals.bin -o b.f32", "4 bytes of a frame over oct"},
    {"transcode --from oct --to oct --to-tangent-bits 7 normals.bin -o b.bin", "is for frames"},
    {"bench --gpu --tangent-bits 7", "no tangents"},
    {"bench --codec oct:bits=32 --tangent-bits 7", "32"},
};

START_TEST(what_cannot_hold_frames_is_refused) {
    write_file("a.f32", three_frames, sizeof three_frames);
    write_file("normals.f32", three, sizeof three);
    shell_ok("echo 0 0 1 >normals.txt; printf 'nx,ny,nz\\n0,0,1' >header.csv; touch a.png a.obj;"
             "echo 0,n/a,1,1,0,0,1 >gap.csv;"
             "normpack pack " FRAMES " a.f32 -o a.bin --index a.json &&"
             "normpack pack --codec oct normals.f32 -o normals.bin --index normals.json &&"
             "sed '/tangent_bits/s/9/-9/' a.json >damaged.json");
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_refused(refused[i][0], refused[i][1]);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, codes_and_floats_are_the_librarys, 0, 3);
    tcase_add_loop_test(tests, written_frames_read_back, 0, 4);
    tcase_add_loop_test(tests, each_way_of_saving_gives_the_same_frames, 0, COUNT_OF(same_three));
    tcase_add_test(tests, flipping_y_mirrors_the_bitangent_too);
    tcase_add_test(tests, bad_tangents_are_counted_and_fail_only_strict);
    tcase_add_test(tests, transcode_keeps_the_tangents);
    tcase_add_test(tests, what_cannot_hold_frames_is_refused);
}
