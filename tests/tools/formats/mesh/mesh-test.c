/* OBJ, PLY, STL and FBX. */
#include "meshes.h"

#include <sys/resource.h>

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
static const normal facet[] = {{0.6f, 0, 0.8f}, {0.6f, 0, 0.8f}, {0.6f, 0, 0.8f}};

#define PLY_POINTS "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_NORMALS "property float nx\nproperty float ny\nproperty float nz\n"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"
#define PLY_TEXT "ply\nformat ascii 1.0\n" PLY_POINTS
#define PLY_HEADER PLY_TEXT PLY_NORMALS PLY_FACE "end_header\n"
#define PLY_START PLY_HEADER "0 0 0 0.6 0 0.8\n1 0 0 0 -1 0\n"
#define PLY PLY_START "0 1 0 -0.48 0.64 -0.6\n3 0 1 2\n"
#define STL_START(normal)                                                                          \
    "solid a\nfacet normal " normal                                                                \
    "\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
#define PLY_OF(type, x, y, z, rows)                                                                \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty " type " " x "\nproperty " type " " y       \
    "\nproperty " type " " z "\nend_header\n" rows
#define PLY_NAMING(x, y, z) PLY_OF("float", x, y, z, "0.6 0 0.8\n0 -1 0\n-0.48 0.64 -0.6\n")

static const char *const texts[][2] = {
    {"a.obj", OBJ},
    {"A.OBJ",
     OBJ_POINTS "vn 0,6 0 0,8\nvn 0 -1 0\nvn -0,48 0,64 -0,6\nl 1 2\nf -3//-3 \\\n-2//-2 -1//-1\n"},
    {"notes.obj",
     OBJ_POINTS "vn 0.6 0 0.8 # a\nvn 0 -1 0\nvn -0.48 0.64 -0.6\nf 1//1 2//2 3//3 # b\n"},
    {"points.obj", OBJ_POINTS OBJ_NORMALS},
    {"no-vt.obj", OBJ_POINTS OBJ_NORMALS "f 1/3/1 2/1/2 3/2/3\n"},
    {"open.obj", OBJ_POINTS OBJ_NORMALS "f 1//1 2//2 3//3"},
    {"loose.obj", OBJ "o helper\nv 1 2 3\n"},
    {"a.PLY", PLY},
    {"open.ply", PLY_START "0 1 0 -0.48 0.64 -0.6\n3 0 1 2"},
    {"b.ply", PLY_NAMING("normal_x", "normal_y", "normal_z")},
    {"c.ply", PLY_NAMING("NormalX", "NormalY", "NormalZ")},
    {"a.stl", STL_START("0.6 0 0.8") "endsolid a\n"},
};

START_TEST(text_meshes_read_however_they_are_saved) {
    const char *name = texts[_i][0];
    const normal *expected = strstr(name, ".stl") ? facet : three;
    write_text(name, texts[_i][1]);
    ck_assert_str_eq(assert_reads_as(name, expected, 3), "");
    shell_ok("(printf '\\357\\273\\277'; sed 's/^/  /; s/$/ \\r\\n\\r/' %s) >saved-%s", name, name);
    ck_assert_str_eq(assert_reads_as(scratch_text("saved-%s", name), expected, 3), "");
}

START_TEST(letter_case_tabs_and_old_line_ends_change_nothing) {
    const char *name = texts[_i][0];
    write_text("plain", texts[_i][1]);
    shell_ok("tr 'a-z \\n' 'A-Z\\t\\r' <plain >%s", name);
    ck_assert_str_eq(assert_reads_as(name, strstr(name, ".stl") ? facet : three, 3), "");
}

#ifdef HAVE_ASSIMP
START_TEST(fbx) {
    write_text("a.FBX", FBX_BY("ByVertice"));
    const normal by_material[] = {three[0], three[1], three[2], three[2], three[0],
                                  three[1], three[1], three[2], three[0]};
    assert_reads_as("a.FBX", by_material, 9);
    assert_cuts_refused("a.FBX", 6);
    assert_unreadable("a.FBX --order file", "--index describes");
    write_text("a.fbx", FBX_BY("ByPolygon"));
    assert_unreadable("a.fbx", "normals per polygon");
    write_text("a.fbx", "; FBX 6.1.0 project file\nFBXHeaderExtension: {\nFBXVersion: 6100\n}\n");
    ck_assert(!strstr(assert_refused("pack --codec oct a.fbx -o -", "FBX 6.1,"), "damaged"));
    write_file("a.fbx", "Kaydara FBX Binary  \0\x1A\0\xD4\x17\0", 27);
    assert_unreadable("a.fbx", "export it again as FBX 7");
    write_text("a.fbx", "");
    assert_unreadable("a.fbx", "empty");
}
#endif

START_TEST(whole_numbers_in_a_ply_span_the_unit_range) {
    static const char *const files[] = {
        PLY_OF("uchar", "nx", "ny", "nz", "204 128 230\n128 0 128\n66 209 51\n"),
        PLY_OF("ushort", "nx", "ny", "nz", "52428 32768 58982\n32768 0 32768\n17039 53739 13107\n"),
        PLY_OF("int8", "nx", "ny", "nz", "76 0 102\n0 -127 0\n-61 81 -76\n"),
        PLY_OF("short", "nx", "ny", "nz", "19660 0 26214\n0 -32767 0\n-15728 20971 -19660\n")};
    write_text("a.ply", files[_i]);
    ck_assert_str_eq(assert_reads_near("a.ply", three, 3, _i % 2 ? 0.01 : 0.4), "");
}

START_TEST(a_ply_may_declare_any_number_of_things) {
    write_text("a.ply", scratch_text("ply\nformat ascii 1.0\n%selement vertex 1\n%s" PLY_NORMALS
                                     "end_header\n%s0.6 0 0.8\n",
                                     shell_ok("seq -f 'element e%%g 0' 40"),
                                     shell_ok("seq -f 'property float f%%g' 300"),
                                     shell_ok("seq 300 | tr '\\n' ' '")));
    ck_assert_str_eq(assert_reads_as("a.ply", three, 1), "");
}

START_TEST(what_windows_prints_for_nan_is_one_invalid_normal) {
    const normal expected[] = {three[0], {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    write_text("a.obj", OBJ_POINTS "vn 0.6 0 0.8#a\nvn -1.#IND00 1.#QNAN0 1.#INF # b\n"
                                   "vn -nan(ind) 0 1.#J\nf 1//1 2//2 3//3\n");
    assert_contains(assert_reads_as("a.obj", expected, 3), "2 of 3 normals are invalid");
    write_text("a.stl", STL_START("0.6 0 0.8") STL_START("-1.#IND00e+000 0 0") "endsolid\n");
    assert_reads_as("a.stl --order file", expected, 2);
    write_text("a.ply", PLY_OF("float", "nx", "ny", "nz", "0.6 0 0.8\n-1.#IND 0 0\n0 1.#INF 0\n"));
    assert_reads_as("a.ply", expected, 3);
}

START_TEST(a_binary_ply_may_mix_types_and_lists) {
    write_text("a.ply",
               "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty double nz\n"
               "property list uchar short seen\nproperty float ny\nproperty ushort nx\n"
               "end_header\n");
    for (size_t i = 0; i < 3; i++) {
        append_bytes("a.ply", &(double){three[i].z}, 8);
        append_bytes("a.ply", (uint8_t[5]){(uint8_t)i}, 1 + 2 * i);
        append_bytes("a.ply", &three[i].y, 4);
        append_bytes("a.ply", &(uint16_t){(uint16_t)((three[i].x + 1) * 32767.5f)}, 2);
    }
    assert_reads_near("a.ply", three, 3, 0.01);
}

START_TEST(memory_does_not_grow_with_a_ply) {
    long peaks[2];
    for (size_t i = 0; i < 2; i++) {
        const size_t count = i ? 4000000 : 1;
        write_text(
            "a.ply",
            scratch_text("ply\nformat binary_little_endian 1.0\nelement vertex %zu\n" PLY_NORMALS
                         "end_header\n",
                         count));
        append_bytes("a.ply", three, sizeof *three);
        shell_ok("truncate -s +%zu a.ply && normpack pack --codec oct a.ply -o /dev/null",
                 12 * (count - 1));
        struct rusage usage;
        getrusage(RUSAGE_CHILDREN, &usage);
        peaks[i] = usage.ru_maxrss;
    }
    ck_assert_int_lt(peaks[1] - peaks[0], 8000);
}

#define FACE(n) "f 1//" #n " 2//" #n " 3//" #n "\n"

/* Each order is what release 1.0 gave, a digit for each face's normal. */
START_TEST(an_obj_keeps_its_released_order) {
    static const char *const cases[][2] = {
        {"o a\n" FACE(1) "o b\n" FACE(2) "o a\n" FACE(3), "123"},
        {"o a\nusemtl m\n" FACE(1) "o b\n" FACE(2) "o a\nusemtl n\n" FACE(3), "132"},
        {"o a 1\nusemtl m\n" FACE(1) "o b\n" FACE(2) "o a 2\nusemtl n\n" FACE(3), "132"},
        {"g a\nusemtl m\n" FACE(1) "g b\n" FACE(2) "g a\nusemtl n\n" FACE(3), "123"},
        {"usemtl m\n" FACE(3) "usemtl n\n" FACE(1) "usemtl m\n" FACE(2), "312"}};
    write_text("a.obj", scratch_text(OBJ_POINTS OBJ_NORMALS "%s", cases[_i][0]));
    normal expected[9];
    for (size_t i = 0; i < 9; i++)
        expected[i] = three[cases[_i][1][i / 3] - '1'];
    assert_reads_as("a.obj", expected, 9);
    assert_reads_as("a.obj --order file", three, 3);
}

/* strtof would give 0x10a72cbe. */
START_TEST(numbers_round_as_they_did_in_the_release) {
    write_text("a.obj", "v 0 0 0\nvn 5.459802e-01 2.032225e-01 8.127769e-01\n");
    ck_assert_str_eq(shell_ok("normpack pack --codec " FINE_CODEC " a.obj -o -"), "0x10a72cbd\n");
}

START_TEST(binary_stl) {
    append_bytes("a.stl", scratch_text("%-80s", "solid, as binary files too may begin"), 80);
    append_bytes("a.stl", &(uint32_t){1}, 4);
    append_bytes("a.stl", facet, sizeof *facet);
    append_bytes("a.stl", corners, sizeof corners);
    append_bytes("a.stl", &(uint16_t){0}, 2);
    assert_reads_as("a.stl", facet, 3);
    assert_reads_as("a.stl --order file", facet, 1);
    assert_cuts_refused("a.stl", 6);
}

static void append_word(const char *path, const void *word, bool big_endian) {
    uint32_t bits;
    memcpy(&bits, word, 4);
    append_bytes(path, &(uint32_t){big_endian ? __builtin_bswap32(bits) : bits}, 4);
}

/* A first byte of 10 is no part of the header's last line. */
START_TEST(binary_ply) {
    const bool big_endian = _i == 1, has_camera = _i == 2;
    write_text("a.ply",
               scratch_text("ply\nformat binary_%s_endian 1.0\n%s" PLY_POINTS PLY_NORMALS PLY_FACE
                            "end_header\n%s",
                            big_endian ? "big" : "little",
                            has_camera ? "element camera 1\nproperty float zoom\n" : "",
                            has_camera ? "abcd" : ""));
    for (size_t i = 0; i < 18; i++)
        append_word("a.ply",
                    i % 6 < 3 ? (const void *)"\n\n\n\n" : (const float *)&three[i / 6] + i % 3,
                    big_endian);
    append_bytes("a.ply", "\3", 1);
    for (uint32_t i = 0; i < 3; i++)
        append_word("a.ply", &i, big_endian);
    assert_reads_as("a.ply", three, 3);
    assert_cuts_refused("a.ply", _i ? 3 : 12);
    append_bytes("a.ply", "x", 1);
    assert_unreadable("a.ply", "more than its header declares");
}

static const char *const refused[][3] = {
    {"a.obj", OBJ_POINTS "f 1 2 3\n", "no normals"},
    {"a.ply", PLY_TEXT "end_header\n0 0 0\n1 0 0\n0 1 0\n", "no normals"},
    {"a.ply", PLY_TEXT "property float nx\nend_header\n0 0 0 1\n1 0 0 1\n0 1 0 1\n",
     "nx, ny and nz"},
    {"a.stl", STL_START("0 0 0") "endsolid\n", "no normals"},
    {"a.obj", OBJ_POINTS "vn 0 0 1\n", "truncated"},
    {"a.obj", OBJ_POINTS "vn 0 0", "\"vn 0 0\" should have three numbers"},
    {"a.obj", OBJ "f 1//1 2//2 3/", "truncated"},
    {"a.obj", OBJ "v 1 2 0.", "truncated"},
    {"a.obj", OBJ "v 1 1 1\nvn 0 0 1\nf 1//1 2//2 3//1", "stops within a line"},
    {"a.ply", PLY_OF("uchar", "nx", "ny", "nz", "0 0 127\n0 129 0\n76 0 102\n"),
     "declare them signed"},
    {"a.obj", OBJ "f 1//1 2//2 3//4\n", "normal 4 of 3"},
    {"a.obj", OBJ "#\u00A0more\nf\u00A03//3 2//2 1//1\n", "line 9: it has a no-break space"},
    {"a.ply", PLY_TEXT, "truncated"},
    {"a.ply", PLY_START, "vertex 3 of 3"},
    {"a.ply", PLY_START "0 1 0 -0.25 0.5\n3 0 1 2\n", "vertex 3 of 3"},
    {"a.ply", "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nend_header\n",
     "vertex 1 of 4000000000"},
    {"a.stl", STL_START("0 0 1"), "truncated"},
    {"a.stl", STL_START("0 0") "endsolid\n", "should have three numbers"},
    {"a.obj", OBJ "f 1//1 2//2 4//3\n", "vertex 4 of 3"},
    {"a.obj", OBJ_POINTS OBJ_NORMALS "f 1 2 3\n", "--order file reads its vn lines"},
    {"a.stl", "solid\nfacet normal 0 0 1\nvertex 0 0 0\nendsolid\n", "three vertices"},
};

START_TEST(missing_normals_are_never_invented) {
    write_text(refused[_i][0], refused[_i][1]);
    assert_unreadable(refused[_i][0], refused[_i][2]);
}

START_TEST(what_is_left_out_or_doubtful_is_said) {
    write_text("a.obj", OBJ "o bare\nf 1 2 3\n");
    assert_contains(assert_reads_as("a.obj", three, 3), "leaving out 1 of 2 parts");
    write_text("a.obj", OBJ "o cut\nv 1 1 1\nvn 0 0 1\nvn 0 1 0\n");
    assert_contains(assert_reads_as("a.obj", three, 3), "leaving out its last 2 normals");
    shell_ok("truncate -s 3G a.obj");
    assert_unreadable("a.obj", "the limit is 2 GiB");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, text_meshes_read_however_they_are_saved, 0, COUNT_OF(texts));
    tcase_add_loop_test(tests, letter_case_tabs_and_old_line_ends_change_nothing, 0,
                        COUNT_OF(texts));
#ifdef HAVE_ASSIMP
    tcase_add_test(tests, fbx);
#endif
    tcase_add_loop_test(tests, whole_numbers_in_a_ply_span_the_unit_range, 0, 4);
    tcase_add_test(tests, a_ply_may_declare_any_number_of_things);
    tcase_add_test(tests, what_windows_prints_for_nan_is_one_invalid_normal);
    tcase_add_test(tests, a_binary_ply_may_mix_types_and_lists);
    tcase_add_test(tests, memory_does_not_grow_with_a_ply);
    tcase_add_loop_test(tests, an_obj_keeps_its_released_order, 0, 5);
    tcase_add_test(tests, numbers_round_as_they_did_in_the_release);
    tcase_add_test(tests, binary_stl);
    tcase_add_loop_test(tests, binary_ply, 0, 3);
    tcase_add_loop_test(tests, missing_normals_are_never_invented, 0, COUNT_OF(refused));
    tcase_add_test(tests, what_is_left_out_or_doubtful_is_said);
}
