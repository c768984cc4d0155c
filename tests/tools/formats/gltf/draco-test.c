#include <tests/tools/formats/frames.h>

size_t write_draco_triangle(void *bytes, const void *normals, bool are_bytes,
                            const float *tangents);

static const float tangents[] = {0, 1, 0, 1, 0.6f, 0, 0.8f, -1, 0.8f, 0.6f, 0, -1};

START_TEST(draco_primitives_take_their_place_in_either_order) {
    char bytes[1000];
    const size_t size = write_draco_triangle(bytes, three, false, tangents);
    write_file("a b.bin", bytes, size);
    write_json(
        "a.gltf",
        scratch_text(
            "{'asset':{'version':'2.0'},'extensionsRequired':['KHR_draco_mesh_compression'],"
            "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'meshes':[{'primitives':[%1$s,%1$s]}],"
            "'accessors':[{'componentType':5126,'count':3,'type':'VEC3'}],'bufferViews':[{'buffer':"
            "0,"
            "'byteLength':%2$zu}],'buffers':[{'uri':'a%%20b.bin','byteLength':%2$zu}]}",
            "{'attributes':{'POSITION':0,'NORMAL':0},'extensions':{'KHR_draco_mesh_compression':"
            "{'bufferView':0,'attributes':{'POSITION':0,'NORMAL':1}}}}",
            size));
    const normal twice[] = {three[0], three[1], three[2], three[0], three[1], three[2]};
    ck_assert_str_eq(assert_reads_near("a.gltf", twice, 6, 0.1), "");
    assert_reads_near("a.gltf --order file", three, 3, 0.1);
    write_file("a b.bin", memset(bytes, 1, size), size);
    assert_unreadable("a.gltf", "libdraco cannot decode view 0");
}

START_TEST(tangents_are_inside_draco_or_beside_it) {
    char bytes[1000] = {0};
    const size_t size =
        write_draco_triangle(mempcpy(bytes, tangents, sizeof tangents), three, false, tangents);
    write_glb(
        "a.glb",
        scratch_text(
            "{'asset':{'version':'2.0'},'meshes':[{'primitives':[{'attributes':{'POSITION':0,"
            "'NORMAL':0,'TANGENT':1},'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,"
            "'attributes':{'POSITION':0,'NORMAL':1%s}}}}]}],'accessors':[{'componentType':5126,"
            "'count':3,'type':'VEC3'},{%s'componentType':5126,'count':3,'type':'VEC4'}],"
            "'bufferViews':[{'buffer':0,'byteOffset':48,'byteLength':%zu},{'buffer':0,"
            "'byteLength':48}],'buffers':[{'byteLength':1000}]}",
            _i ? "" : ",'TANGENT':2", _i ? "'bufferView':1," : "", size),
        bytes, sizeof bytes);
    ck_assert_str_eq(assert_frames("a.glb", three_frames, 3, 0.5), "");
}

/* Two primitives over the same accessors, which declare `count`. Each has a stream of its own. */
static void write_pair(int count, const int8_t *first, const int8_t *second, const float *with) {
    char bytes[2][500] = {0};
    const size_t sizes[] = {write_draco_triangle(bytes[0], first, true, with),
                            write_draco_triangle(bytes[1], second, true, with)};
#define IN_VIEW(view)                                                                              \
    "{'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':1},'extensions':{"                           \
    "'KHR_draco_mesh_compression':{'bufferView':" #view                                            \
    ",'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2}}}}"
    write_glb("a.glb",
              scratch_text(
                  "{'asset':{'version':'2.0'},'meshes':[{'primitives':[%s,%s]}],'accessors':["
                  "{'componentType':5120,'normalized':true,'count':%d,'type':'VEC3'},"
                  "{'componentType':5126,'count':%d,'type':'VEC4'}],'bufferViews':["
                  "{'buffer':0,'byteLength':%zu},{'buffer':0,'byteOffset':500,'byteLength':%zu}],"
                  "'buffers':[{'byteLength':1000}]}",
                  IN_VIEW(0), IN_VIEW(1), count, count, sizes[0], sizes[1]),
              bytes, sizeof bytes);
}

static const int8_t as_bytes[] = {76, 0, 102, 0, -127, 0, -61, 81, -76, 76, 0, 102};

START_TEST(each_stream_has_its_own_count_and_values) {
    write_pair(2 + _i, as_bytes, as_bytes + 3, tangents);
    const normal both[] = {three[0], three[1], three[2], three[1], three[2], three[0]};
    ck_assert_str_eq(assert_reads_near("a.glb", both, 6, 0.4), "");
    ck_assert_str_eq(assert_reads_near("a.glb --order file", both, 6, 0.4), "");
}

START_TEST(a_zero_tangent_keeps_its_sign) {
    write_pair(3, as_bytes, as_bytes, (const float[]){0, 0, 0, -1, 0, 0, 0, 1, 0.8f, 0.6f, 0, -1});
    ck_assert_str_eq(shell_ok("normpack pack " FRAMES
                              " a.glb -o a.bin 2>log && normpack unpack " FRAMES
                              " a.bin -o - | awk '!/^#/ { printf \"%%d \", $7 }'"),
                     "-1 1 -1 -1 1 -1 ");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_stream_has_its_own_count_and_values, 0, 3);
    tcase_add_test(tests, a_zero_tangent_keeps_its_sign);
    tcase_add_loop_test(tests, tangents_are_inside_draco_or_beside_it, 0, 2);
    tcase_add_test(tests, draco_primitives_take_their_place_in_either_order);
}
