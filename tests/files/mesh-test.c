#include "expect.h"

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
static const normal three[] = {{0.75f, 0, 0.5f}, {0, -1, 0}, {-0.25f, 0.5f, -0.75f}};
static const normal facet[] = {{0.75f, 0, 0.5f}, {0.75f, 0, 0.5f}, {0.75f, 0, 0.5f}};

#define OBJ_POINTS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define OBJ_NORMALS "vn 0.75 0 0.5\nvn 0 -1 0\nvn -0.25 0.5 -0.75\n"
#define OBJ OBJ_POINTS OBJ_NORMALS "f 1//1 2//2 3//3\n"
#define PLY_POINTS "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_NORMALS "property float nx\nproperty float ny\nproperty float nz\n"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"
#define PLY_TEXT "ply\nformat ascii 1.0\n" PLY_POINTS
#define PLY_HEADER PLY_TEXT PLY_NORMALS PLY_FACE "end_header\n"
#define PLY_START PLY_HEADER "0 0 0 0.75 0 0.5\n1 0 0 0 -1 0\n"
#define PLY PLY_START "0 1 0 -0.25 0.5 -0.75\n3 0 1 2\n"
#define STL_START(normal)                                                                          \
    "solid a\nfacet normal " normal                                                                \
    "\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
#define FBX                                                                                        \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"           \
    "Geometry: 1, \"Geometry::a\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"          \
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayerElementNormal: 0 {\n"                            \
    "MappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"\n"          \
    "Normals: *9 {\na: 0.75,0,0.5,0,-1,0,-0.25,0.5,-0.75\n}\n}\n"                                  \
    "Layer: 0 {\nLayerElement: {\nType: \"LayerElementNormal\"\nTypedIndex: 0\n}\n}\n}\n"          \
    "Model: 2, \"Model::a\", \"Mesh\" {\nVersion: 232\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: "   \
    "\"OO\",1,2\n}"
#define GLTF(uri)                                                                                  \
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"          \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1}}]}],"                        \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"                  \
    "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC3'}],"              \
    "'bufferViews':[{'buffer':0,'byteLength':72}],'buffers':[{" uri "'byteLength':72}]}"

static const char *const texts[][2] = {
    {"a.obj", OBJ},
    {"A.OBJ", OBJ_POINTS
     "vn 0,75 0 0,5\nvn 0 -1 0\nvn -0,25 0,5 -0,75\nl 1 2\nf -3//-3 \\\n-2//-2 -1//-1\n"},
    {"notes.obj",
     OBJ_POINTS "vn 0.75 0 0.5 # a\nvn 0 -1 0\nvn -0.25 0.5 -0.75\nf 1//1 2//2 3//3 # b\n"},
    {"points.obj", OBJ_POINTS OBJ_NORMALS},
    {"a.PLY", PLY},
    {"a.stl", STL_START("0.75 0 0.5") "endsolid a\n"},
};

START_TEST(text_meshes_read_however_they_are_saved) {
    const char *name = texts[_i][0];
    const normal *expected = strstr(name, ".stl") ? facet : three;
    write_text(name, texts[_i][1]);
    ck_assert_str_eq(assert_reads_as(name, expected, 3), "");
    shell_ok("(printf '\\357\\273\\277'; sed 's/^/  /; s/$/ \\r\\n\\r/' %s) >saved-%s", name, name);
    ck_assert_str_eq(assert_reads_as(scratch_text("saved-%s", name), expected, 3), "");
}

START_TEST(fbx) {
    write_text("a.FBX", FBX);
    assert_reads_as("a.FBX", three, 3);
    assert_cuts_refused("a.FBX", 6);
}

static char *json_of(const char *text) {
    char *json = scratch_text("%-600s", text); /* a GLB wants a multiple of four bytes */
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json;
}

static void append(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "ab");
    ck_assert(file && fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0);
}

START_TEST(gltf_and_glb) {
    write_text("a.gltf", json_of(GLTF("'uri':'a.bin',")));
    write_file("a.bin", corners, sizeof corners);
    assert_unreadable("a.gltf", "truncated");
    append("a.bin", three, sizeof three);
    assert_reads_as("a.gltf", three, 3);

    append("a.GLB", (uint32_t[]){0x46546C67, 2, 700, 600, 0x4E4F534A}, 20);
    append("a.GLB", json_of(GLTF("")), 600);
    append("a.GLB", (uint32_t[]){72, 0x4E4942}, 8);
    append("a.GLB", read_file("a.bin", NULL), 72);
    assert_reads_as("a.GLB", three, 3);
    assert_cuts_refused("a.GLB", 6);
}

START_TEST(binary_stl) {
    append("a.stl", scratch_text("%-80s", "solid, as binary files too may begin"), 80);
    append("a.stl", &(uint32_t){1}, 4);
    append("a.stl", facet, sizeof *facet);
    append("a.stl", corners, sizeof corners);
    append("a.stl", &(uint16_t){0}, 2);
    assert_reads_as("a.stl", facet, 3);
    assert_cuts_refused("a.stl", 6);
}

static void append_word(const char *path, const void *word, bool big_endian) {
    uint32_t bits;
    memcpy(&bits, word, 4);
    append(path, &(uint32_t){big_endian ? __builtin_bswap32(bits) : bits}, 4);
}

/* Left to itself, assimp shifts the vertices after a first byte of 10, or an unknown element. */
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
    append("a.ply", "\3", 1);
    for (uint32_t i = 0; i < 3; i++)
        append_word("a.ply", &i, big_endian);
    assert_reads_as("a.ply", three, 3);
    assert_cuts_refused("a.ply", _i ? 3 : 12);
    append("a.ply", "x", 1);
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
    {"a.obj", OBJ "f 1//1 2//2 3//4\n", "normal 4 of 3"},
    {"a.ply", PLY_TEXT, "truncated"},
    {"a.ply", PLY_START, "vertex 3 of 3"},
    {"a.ply", PLY_START "0 1 0 -0.25 0.5\n3 0 1 2\n", "vertex 3 of 3"},
    {"a.ply", "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nend_header\n",
     "vertex 1 of 4000000000"},
    {"a.stl", STL_START("0 0 1"), "truncated"},
    {"a.stl", STL_START("0 0") "endsolid\n", "should have three numbers"},
    {"a.fbx", "", "empty"},
};

START_TEST(missing_normals_are_never_invented) {
    write_text(refused[_i][0], refused[_i][1]);
    assert_unreadable(refused[_i][0], refused[_i][2]);
}

START_TEST(what_is_left_out_or_doubtful_is_said) {
    write_text("a.obj", OBJ "o bare\nf 1 2 3\n");
    assert_contains(assert_reads_as("a.obj", three, 3), "leaving out 1 of 2 meshes");
    write_file("a.obj", OBJ, strlen(OBJ) - 1);
    assert_contains(assert_reads_as("a.obj", three, 3), "last line has no end");
    shell_ok("truncate -s 3G a.obj");
    assert_unreadable("a.obj", "the limit is 2 GiB");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, text_meshes_read_however_they_are_saved, 0, COUNT_OF(texts));
    tcase_add_test(tests, fbx);
    tcase_add_test(tests, gltf_and_glb);
    tcase_add_test(tests, binary_stl);
    tcase_add_loop_test(tests, binary_ply, 0, 3);
    tcase_add_loop_test(tests, missing_normals_are_never_invented, 0, COUNT_OF(refused));
    tcase_add_test(tests, what_is_left_out_or_doubtful_is_said);
}
