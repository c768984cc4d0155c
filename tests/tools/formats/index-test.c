/* pack --index, and reading codes through it. */
#include <tests/tools/formats/mesh/meshes.h>

#include <jansson.h>

#define OCT "oct:version=1,bits=16,storage=snorm,precise=false,facing=+z"
#define PART(mesh, primitive, name, first, count)                                                  \
    "{'mesh':" #mesh ",'primitive':" #primitive ",'name':" name ",'first':" #first                 \
    ",'count':" #count "}"

static void assert_index(const char *path, const char *members) {
    json_t *found = json_load_file(path, 0, NULL);
    ck_assert_int_eq(json_object_del(found, "digest"), 0);
    json_t *expected = json_loads(json_of(scratch_text("{%s}", members)), 0, NULL);
    ck_assert_msg(json_equal(found, expected), "%s\nis not\n%s", read_file(path, NULL), members);
    json_decref(found);
    json_decref(expected);
}

static const struct {
    const char *input;
    int count;
    const char *parts;
} meshes[] = {
    {"a.gltf", 8,
     PART(3, 0, "''", 0, 3) "," PART(3, 1, "''", 3, 3) "," PART(1, 0, "'<b>\u00e9'", 6,
                                                                1) "," PART(0, 0, "''", 7, 1)},
    {"a.gltf --order file", 6,
     PART(0, 0, "''", 0, 1) "," PART(1, 0, "'<b>\u00e9'", 1, 1) "," PART(
         2, 0, "'spare'", 2, 1) "," PART(3, 0, "''", 3, 3) "," PART(3, 1, "''", 3, 3)},
    {"a.obj", 10,
     PART(0, 0, "''", 0, 3) "," PART(1, 0, "'left arm','material':'m'", 3,
                                     4) "," PART(1, 1, "'left arm','material':'\\\\xFF'", 7, 3)},
    {"a.obj --order file", 3, PART(0, 0, "''", 0, 3)},
    {"a.f32", 3, PART(0, 0, "''", 0, 3)},
#ifdef HAVE_ASSIMP
    {"a.fbx", 9,
     PART(0, 0, "'a','material':'wood'", 0, 6) "," PART(0, 1, "'a','material':'skin'", 6, 3)},
#endif
};

START_TEST(the_index_places_each_part) {
    write_file("a.bin", three, sizeof three);
    write_file("a.f32", three, sizeof three);
    write_json("a.gltf", GLTF_SCENE);
    write_text("a.obj",
               OBJ "o left arm\nusemtl m\nf 1//1 2//2 3//3 1//1\nusemtl \xFF\nf 1//1 2//2 3//3\n");
    write_text("a.fbx", FBX_BY("ByVertice"));
    shell_ok("normpack pack --codec oct %s -o codes.bin --index codes.json", meshes[_i].input);
    assert_index("codes.json",
                 scratch_text("'spec':'" OCT "','code_size':2,'count':%d,'parts':[%s]",
                              meshes[_i].count, meshes[_i].parts));
}

static void pack_three(const char *options) {
    write_file("a.f32", three, sizeof three);
    shell_ok("normpack pack a.f32 -o a.bin --index a.json %s", options);
}

START_TEST(the_index_stands_for_the_codec) {
    pack_three("--codec stereographic:bits=24,facing=-z --allow-outside");
    shell_ok("normpack unpack --codec stereographic:bits=24,facing=-z a.bin -o b.f32 &&"
             "normpack unpack --index a.json a.bin -o c.f32 && cmp b.f32 c.f32 &&"
             "(printf '\\357\\273\\277'; sed 's/: 3,/: 3.0,/; s/$/\\r/' a.json) >saved.json && "
             "echo >empty.ini &&"
             "normpack --config empty.ini unpack --index saved.json a.bin -o d.f32"
             " --codec \"$BUILD/lib/normpack/stereographic.so\" && cmp b.f32 d.f32 &&"
             "normpack transcode --index a.json --to oct a.bin -o e.bin --write-index e.json &&"
             "normpack pack --codec oct b.f32 -o f.bin && cmp e.bin f.bin");
    assert_index("e.json",
                 "'spec':'" OCT "','code_size':2,'count':3,'parts':[" PART(0, 0, "''", 0, 3) "]");
    assert_refused("unpack --index a.json --codec oct a.bin -o b.f32", "contradicts the index's");
}

START_TEST(an_image_keeps_its_shape) {
    pack_three("--codec oct --width 1");
    assert_contains(shell_ok("normpack unpack --index a.json a.bin -o a.npy && tail -c+11 a.npy"),
                    "(3, 1, 3)");
}

START_TEST(codes_of_another_length_are_refused) {
    pack_three("--codec oct");
    write_file("short.bin", "abcd", 4);
    write_text("long.txt", "1\n2\n3\n4\n");
    assert_refused("unpack --index a.json short.bin -o -",
                   "it has 4 bytes, but a.json is the index of 3 codes");
    assert_refused("transcode --index a.json --to xyz long.txt -o b.bin", "it has 4 codes, but");
}

START_TEST(a_stale_index_is_refused) {
    /* The digest is the published FNV-1a of "a". */
    shell_ok("echo 97 | normpack transcode --from oct:bits=8 --to oct:bits=8 - -o a.bin "
             "--write-index a.json");
    assert_contains(read_file("a.json", NULL), "\"digest\": \"fnv1a64:af63dc4c8601ec8c\"");
    pack_three("--codec oct");
    shell_ok("normpack pack --codec stereographic:bits=16 --allow-outside a.f32 -o a.bin");
    assert_refused("unpack --index a.json a.bin -o b.f32", "stale");
    assert_refused("transcode --index a.json --to xyz a.bin -o b.bin", "stale");
}

START_TEST(an_index_of_release_1_1_opens) {
    write_json("a.json",
               "{'spec':'" OCT "','code_size':2,'count':1,'parts':[" PART(0, 0, "''", 0, 1) "]}");
    write_file("a.bin", "\x7f", 2);
    ck_assert_str_eq(shell_ok("normpack unpack --index a.json a.bin -o - 2>&1"), "1 0 0\n");
}

START_TEST(shader_and_info_take_an_index) {
    write_text("a.txt", "0 0 1 1 0 0 1\n");
    shell_ok("normpack pack --codec oct:bits=22 --tangent-bits 9 a.txt -o a.bin --index a.index");
    ck_assert_str_eq(shell_ok("normpack shader a.index --lang glsl | cksum"),
                     shell_ok("normpack shader oct:bits=22 --tangent-bits 9 --lang glsl | cksum"));
    const char *info = shell_ok("normpack info a.index");
    assert_contains(info, shell_ok("normpack info oct:bits=22"));
    assert_contains(info, "--tangent-bits 9");
    assert_refused("info a.bin", "it names no codec");
}

#ifdef HAVE_SPNG
START_TEST(baking_says_what_it_wrote_and_shader_takes_that) {
    write_file("a.f32", &(normal){0, 0, 1}, sizeof(normal));
    assert_contains(shell_ok("normpack pack --codec oct --strict --width 1 a.f32 -o a.png 2>&1"),
                    "a.png holds oct:version=1,bits=16,storage=unorm");
    ck_assert_str_eq(shell_ok("normpack shader a.png --lang glsl | cksum; normpack info a.png"),
                     shell_ok("spec=oct:storage=unorm; normpack shader $spec --lang glsl | cksum;"
                              "normpack info $spec"));
}
#endif

START_TEST(a_bad_index_is_named) {
    static const char *const faults[][2] = {
        {"s/\"oct:/\"..\\/oct.so:/", "never be a path"},
        {"s/\"oct:/\"absent:/", "absent"},
        {"s/\"code_size\": 2/\"code_size\": 3/", "take 2 bytes"},
        {"/\"spec\"/d", "it has no spec"},
        {"s/\"count\": 3/\"count\": -3/", "its count must be from 1"},
        {"s/fnv1a64:/&0/", "16 hexadecimal digits"},
        {"s/\"count\": 3,/& \"spare_code\": 1,/", "spare_code is not that of"},
        {"s/\"code_size\": 2/\"code_size\": \"2\"/", "its code_size must be"},
        {"$d", "an index is JSON"}};
    pack_three("--codec oct");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        shell_ok("sed '%s' a.json >b.json", faults[i][0]);
        assert_refused("unpack --index b.json a.bin -o b.f32", faults[i][1]);
    }
}

START_TEST(strict_failure_leaves_no_index) {
    ck_assert_str_eq(shell("echo 0 0 0 | normpack pack --codec oct --strict - -o a.bin --index "
                           "a.json; echo $?; ls -A")
                         .out,
                     "1\n");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_index_places_each_part, 0, COUNT_OF(meshes));
    tcase_add_test(tests, the_index_stands_for_the_codec);
    tcase_add_test(tests, an_image_keeps_its_shape);
    tcase_add_test(tests, codes_of_another_length_are_refused);
    tcase_add_test(tests, a_stale_index_is_refused);
    tcase_add_test(tests, an_index_of_release_1_1_opens);
    tcase_add_test(tests, shader_and_info_take_an_index);
#ifdef HAVE_SPNG
    tcase_add_test(tests, baking_says_what_it_wrote_and_shader_takes_that);
#endif
    tcase_add_test(tests, a_bad_index_is_named);
    tcase_add_test(tests, strict_failure_leaves_no_index);
}
