/* The pictures in a page: of a mesh in each format, of bad geometry, and of the sphere. */
#include <stdlib.h>

#include <configured.h>

#include "page.h"
#include <tests/tools/formats/mesh/meshes.h>
#include <tests/tools/render/images.h>

#ifdef HAVE_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

/* Follows keys and indices, such as "albums/0/exact". */
static const json_t *member(const json_t *value, const char *path) {
    for (char *rest = scratch_text("%s", path), *key; (key = strsep(&rest, "/"));)
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_get(value, key);
    ck_assert_msg(value, "nothing at %s", path);
    return value;
}

static image picture_at(const json_t *report, const char *path) {
    write_text("picture.txt", strchr(json_string_value(member(report, path)), ',') + 1);
    shell_ok("base64 -d picture.txt >picture.png");
    return load("picture.png");
}

/* Leaves the codec one form, so that there is little to draw. */
static const json_t *report_on(const char *input, const char *codec) {
    shell_ok("normpack compare %s --codec %s%sbits=16,storage=snorm,precise=false --html page.html",
             input, codec, strchr(codec, ':') ? "," : ":");
    return report_in("page.html");
}

static image drawing_of(const char *input) {
    const json_t *report = report_on(input, "oct");
    ck_assert_msg(json_is_null(member(report, "gallery/problem")), "%s: %s", input,
                  json_string_value(member(report, "gallery/problem")));
    return picture_at(report, "gallery/albums/0/exact/subject");
}

static int distance(const uint8_t a[3], const uint8_t b[3]) {
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]);
}

static double share_unlike(image a, image b) {
    if (a.width != b.width || a.height != b.height)
        return 1;
    double unlike = 0;
    for (size_t i = 0; i < (size_t)a.width * a.height; i++)
        unlike += distance(a.pixels[i], b.pixels[i]) > 6;
    return unlike / a.width / a.height;
}

#define assert_alike(a, b) ck_assert_double_lt(share_unlike(a, b), 0.001)

static const uint8_t *pixel_at(image in, double across, double down) {
    return in.pixels[(size_t)(down * in.height) * in.width + (size_t)(across * in.width)];
}

/* A bent quad with no symmetry. */
static const float quad[2][4][3] = {
    {{0, 0, 0}, {6, 0, 1}, {4, 3, 0}, {0, 2, 2}},
    {{0, 0, 1}, {0.6f, 0, 0.8f}, {0, 0.6f, 0.8f}, {-0.48f, 0.6f, 0.64f}}};
#define QUAD_NORMALS "vn 0 0 1\nvn .6 0 .8\nvn 0 .6 .8\nvn -.48 .6 .64\n"
#define QUAD_POINTS "v 0 0 0\nv 6 0 1\nv 4 3 0\nv 0 2 2\n"
#define QUAD_FACE "f 1//1 2//2 3//3 4//4\n"
#define QUAD QUAD_POINTS QUAD_NORMALS QUAD_FACE
#define QUAD_PLY(format)                                                                           \
    "ply\nformat " format " 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"           \
    "property float z\nproperty float nx\nproperty float ny\nproperty float nz\nelement face 1\n"  \
    "property list uchar uchar texcoord\nproperty list uchar uchar vertex_indices\nend_header\n"

/* A fan whose normals are the second 48 bytes of quad.bin. `view` is that of its positions. */
static void write_quad_gltf(const char *nodes, const char *positions, const char *view) {
    write_json("quad.gltf",
               scratch_text(
                   "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[%s],"
                   "'meshes':[{'primitives':[{'mode':6,'attributes':{'POSITION':0,'NORMAL':1}}]}],"
                   "'accessors':[{'bufferView':0,'count':4,'type':'VEC3',%s},"
                   "{'bufferView':1,'count':4,'type':'VEC3','componentType':5126}],"
                   "'bufferViews':[{'buffer':0,%s},{'buffer':0,'byteOffset':48,'byteLength':48}],"
                   "'buffers':[{'uri':'quad.bin'}]}",
                   nodes, positions, view));
}

START_TEST(a_mesh_looks_the_same_in_obj_and_ply) {
    write_text("quad.obj", QUAD);
    const image plain = drawing_of("quad.obj");
    write_text("far.obj", "V 5e8 0 0 1 1 1\r\nv 500000006 0 1,0\r\nv 500000004 3 0\r\nv 5e8 2 2\r\n"
                          "v nan 0 0\r\n" QUAD_NORMALS
                          "f -5/1/1 2/1/-3\\\n3//3 \\\n4//4 # 1//1\nf 1//1 2//1 5//1\n");
    assert_alike(drawing_of("far.obj"), plain);
    write_text("text.ply", QUAD_PLY("ascii") "0 0 0 0 0 1\n6 0 1 .6 0 .8\n4 3 0 0 .6 .8\n"
                                             "0 2 2 -.48 .6 .64\n3 3 1 0 4 0 1 2 3\n");
    assert_alike(drawing_of("text.ply"), plain);
    write_text("binary.ply", QUAD_PLY("binary_little_endian"));
    for (size_t i = 0; i < 8; i++)
        append_bytes("binary.ply", quad[i % 2][i / 2], sizeof quad[0][0]);
    append_bytes("binary.ply", "\0\4\0\1\2\3", 6);
    assert_alike(drawing_of("binary.ply"), plain);

    ck_assert_double_gt(share_unlike(drawing_of("quad.obj --flip-y"), plain), 0.1);
    write_text("flipped.obj",
               QUAD_POINTS "vn 0 0 1\nvn .6 0 .8\nvn 0 -.6 .8\nvn -.48 -.6 .64\n" QUAD_FACE);
    assert_alike(drawing_of("flipped.obj --flip-y"), plain);
}
END_TEST

START_TEST(a_gltf_is_drawn_as_its_nodes_place_it) {
    write_text("quad.obj", QUAD);
    const image plain = drawing_of("quad.obj");
    write_file("quad.bin", quad, sizeof quad);
    append_bytes("quad.bin",
                 (const uint8_t[]){0, 0, 0, 0, 240, 0, 40, 0, 160, 120, 0, 0, 0, 80, 80, 0}, 16);
    write_quad_gltf("{'mesh':0}", "'componentType':5121,'normalized':true",
                    "'byteOffset':96,'byteLength':16,'byteStride':4");
    assert_alike(drawing_of("quad.gltf"), plain);

    /* Doubled in x, turned a quarter about z, and then mirrored in x: (x, y, z) to (y, 2x, z). */
    write_quad_gltf("{'children':[1],'matrix':[-1,0,0,0,0,1,0,0,0,0,1,0,7,8,9,1]},"
                    "{'mesh':0,'scale':[2,1,1],'rotation':[0,0,0.70710678,0.70710678]}",
                    "'componentType':5126", "'byteLength':48");
    write_text("moved.obj", "v 0 0 0\nv 0 12 1\nv 3 8 0\nv 2 0 2\n"
                            "vn 0 0 1\nvn 0 .3 .8\nvn .6 0 .8\nvn .6 -.24 .64\n" QUAD_FACE);
    ck_assert_double_lt(share_unlike(drawing_of("quad.gltf"), drawing_of("moved.obj")), 0.15);

    write_quad_gltf("{'mesh':0,'children':[1]},{'mesh':0,'translation':[9,0,0]}",
                    "'componentType':5126", "'byteLength':48");
    write_text("two.obj", QUAD "v 9 0 0\nv 15 0 1\nv 13 3 0\nv 9 2 2\nf 5//1 6//2 7//3 8//4\n");
    assert_alike(drawing_of("quad.gltf"), drawing_of("two.obj"));

#ifdef HAVE_MESHOPTIMIZER
    unsigned char packed[1000];
    const size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, quad[0], 4, 12);
    append_bytes("quad.bin", packed, size);
    write_quad_gltf(
        "{'mesh':0}", "'componentType':5126",
        scratch_text(
            "'byteLength':1,'extensions':{'EXT_meshopt_compression':{'buffer':0,"
            "'byteOffset':112,'byteLength':%zu,'count':4,'byteStride':12,'mode':'ATTRIBUTES'}}",
            size));
    assert_alike(drawing_of("quad.gltf"), plain);
#endif
}
END_TEST

START_TEST(stl_and_fbx_are_drawn) {
    write_text("text.stl",
               "solid normal vertex\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\n"
               "vertex 0 1 0\nendloop\nendfacet\nendsolid normal\n");
    write_file("binary.stl", (const uint32_t[21]){[20] = 1}, 84);
    append_bytes("binary.stl", (const float[13]){0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0}, 50);
    assert_alike(drawing_of("text.stl"), drawing_of("binary.stl"));
#ifdef HAVE_ASSIMP
    write_text("a.fbx", FBX_BY("ByVertice"));
    write_text("a.obj", OBJ "f 2//2 3//3 1//1\nf 3//3 1//1 2//2\n");
    assert_alike(drawing_of("a.fbx"), drawing_of("a.obj"));
#endif
}
END_TEST

START_TEST(each_side_shows_the_error_of_its_nearer_face) {
    /* hemioct cannot hold the normal of the small square, which lies on one side of the large. */
    static const uint8_t hot[] = {255, 252, 214}, cold[] = {10, 14, 48};
    write_text("two.obj",
               scratch_text("v -1 -1 %1$g\nv 1 -1 %1$g\nv 1 1 %1$g\nv -1 1 %1$g\nv -4 -4 0\n"
                            "v 4 -4 0\nv 4 4 0\nv -4 4 0\nvn 0 0 1\nvn 0 .8 -.6\n"
                            "f 1//2 2//2 3//2 4//2\nf 5//1 6//1 7//1 8//1\n",
                            _i ? -0.1 : 0.1));
    const image errors =
        picture_at(report_on("two.obj", "hemioct"), "gallery/albums/0/forms/0/errors");
    ck_assert_int_eq(distance(pixel_at(errors, 0.25, 0.5), _i ? cold : hot), 0);
    ck_assert_int_eq(distance(pixel_at(errors, 0.75, 0.5), _i ? hot : cold), 0);
    ck_assert_int_eq(distance(pixel_at(errors, 0.125, 0.5), cold), 0);
}
END_TEST

static const struct {
    const char *name, *text, *why;
} undrawable[] = {
    {"a.obj", OBJ_POINTS OBJ_NORMALS, "it has no faces"},
    {"a.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\n" OBJ_NORMALS "f 1//1 2//2 3//3\n", "next to nothing"},
    {"a.obj", "v 1 1 1\n" OBJ_NORMALS "f 1//1 1//2 1//3\n", "next to nothing"},
    {"a.obj", "v inf 0 0\nv 1 0\nv 0 1 0\n" OBJ_NORMALS "f 1//1 2//2 3//3\n", "sound positions"},
    {"a.obj", OBJ "v 1e300 0 0\nv -1e300 0 0\nf 1//1 4//1 5//1\n", "next to nothing"},
    {"a.gltf",
     "{'asset':{'version':'2.0'},'meshes':[{'primitives':[{'indices':7,'attributes':{'POSITION':0,"
     "'NORMAL':0}}]}],'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
     "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'uri':'a.bin'}]}",
     "it refers to accessors[7]"},
    {"a.gltf",
     "{'asset':{'version':'2.0'},'meshes':[{'primitives':[{'attributes':{'POSITION':1,'NORMAL':0}}]"
     "}],"
     "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},{'bufferView':1,"
     "'componentType':5126,'count':3,'type':'VEC3'}],'bufferViews':[{'buffer':0,'byteLength':36},"
     "{'buffer':1,'byteLength':36}],'buffers':[{'uri':'a.bin'},{'uri':'gone.bin'}]}",
     "gone.bin: No such file"},
};

START_TEST(bad_geometry_does_not_cost_the_report) {
    shell_ok("mkdir private");
    write_file("private/a.bin", three, sizeof three);
    const char *path = scratch_text("private/%s", undrawable[_i].name);
    write_json(path, undrawable[_i].text);
    const json_t *gallery = member(report_on(path, "oct"), "gallery");
    assert_contains(text_at(gallery, "problem"), undrawable[_i].why);
    ck_assert_str_eq(text_at(gallery, "subject"), "scene");
    ck_assert(!strstr(read_file("page.html", NULL), "private/"));
}
END_TEST

START_TEST(a_scene_past_the_limit_is_not_drawn) {
    shell_ok(
        "head -c 36012 /dev/zero | tr '\\0' '?' >a.bin && nodes=$(seq -s, 0 3400) && "
        "printf '%%s' \"%s\" | tr \"'\" '\"' >a.gltf",
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[$nodes]}],"
        "'nodes':[$(echo $nodes | sed \"s/[0-9][0-9]*/{'mesh':0}/g\")],'meshes':[{'primitives':"
        "[{'mode':5,'attributes':{'POSITION':0,'NORMAL':0}}]}],'accessors':[{'bufferView':0,"
        "'componentType':5126,'count':3001,'type':'VEC3'}],'bufferViews':[{'buffer':0,"
        "'byteLength':36012}],'buffers':[{'uri':'a.bin'}]}");
    ck_assert_str_eq(text_at(member(report_on("a.gltf", "oct"), "gallery"), "problem"),
                     "it has more than 10 million triangles");
}
END_TEST

/* Each is the pole, and 37 degrees from it towards the upper right of its disc. */
static const struct {
    const char *facing, *normals, *pole;
    int side;
} headings[] = {{"+z", "0 0 1\n.48 .36 .8\n", "+z", 0},
                {"+y", "0 1 0\n.48 .8 -.36\n", "+y", 0},
                {"-x", "-1 0 0\n-.8 .36 -.48\n", "\u2212x", 1}};

START_TEST(the_discs_look_along_the_axis_that_the_normals_face) {
    write_text("in.txt", headings[_i].normals);
    const int side = headings[_i].side;
    const json_t *report =
        report_on("in.txt", scratch_text("hemioct:facing=%s", headings[_i].facing));
    const json_t *own = member(report, scratch_text("atlas/sides/%d", side));
    ck_assert_str_eq(text_at(own, "pole"), headings[_i].pole);
    ck_assert_double_eq(number_at(own, "share"), 1);
    const image density = picture_at(own, "picture");
    const double right = 0.485 * 0.48 / sqrt(1.8), up = 0.485 * 0.36 / sqrt(1.8);
    ck_assert_int_eq(pixel_at(density, 0.5 + right, 0.5 - up)[0], 255);
    ck_assert_int_lt(pixel_at(density, 0.5 - right, 0.5 - up)[0], 20);
    ck_assert_int_lt(pixel_at(density, 0.5 + right, 0.5 + up)[0], 20);

    const image front = picture_at(report, scratch_text("atlas/globes/0/pictures/%d", side));
    const image back = picture_at(report, scratch_text("atlas/globes/0/pictures/%d", !side));
    for (int i = 0; i < 4; i++) {
        ck_assert_int_lt(pixel_at(front, i & 1 ? 0.3 : 0.7, i & 2 ? 0.3 : 0.7)[0], 60);
        ck_assert_int_eq(pixel_at(back, i & 1 ? 0.3 : 0.7, i & 2 ? 0.3 : 0.7)[0], 255);
    }

    /* The scene and the panel lie within the codec's half, so it bands them but no more. */
    const double scene = share_unlike(picture_at(report, "gallery/albums/0/exact/subject"),
                                      picture_at(report, "gallery/albums/0/forms/0/subject"));
    const double panel = share_unlike(picture_at(report, "gallery/albums/0/exact/panel"),
                                      picture_at(report, "gallery/albums/0/forms/0/panel"));
    ck_assert_msg(scene < 0.25 && panel > 0.2 && panel < 0.75, "%f and %f", scene, panel);
}
END_TEST

START_TEST(a_map_that_faces_y_is_lit_from_above) {
    enum { SIDE = 16 };
    const image upright = {SIDE, SIDE, scratch((size_t)SIDE * SIDE, 3)};
    const image level = {SIDE, SIDE, scratch((size_t)SIDE * SIDE, 3)};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint8_t right = (uint8_t)(96 + i % SIDE * 4), up = (uint8_t)(96 + i / SIDE * 4);
        memcpy(upright.pixels[i], (const uint8_t[]){right, up, 252}, 3);
        memcpy(level.pixels[i], (const uint8_t[]){right, 252, (uint8_t)(255 - up)}, 3);
    }
    save("upright.png", upright);
    save("level.png", level);
    shell_ok("normpack render upright.png --mode exact -o a.png && "
             "normpack render level.png --channels rgb --codec hemioct:bits=32,facing=+y -o b.png");
    assert_alike(load("a.png"), load("b.png"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_mesh_looks_the_same_in_obj_and_ply);
    tcase_add_test(tests, a_gltf_is_drawn_as_its_nodes_place_it);
    tcase_add_test(tests, stl_and_fbx_are_drawn);
    tcase_add_loop_test(tests, each_side_shows_the_error_of_its_nearer_face, 0, 2);
    tcase_add_loop_test(tests, bad_geometry_does_not_cost_the_report, 0, COUNT_OF(undrawable));
    tcase_add_test(tests, a_scene_past_the_limit_is_not_drawn);
    tcase_add_loop_test(tests, the_discs_look_along_the_axis_that_the_normals_face, 0,
                        COUNT_OF(headings));
    tcase_add_test(tests, a_map_that_faces_y_is_lit_from_above);
}
