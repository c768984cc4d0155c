#include <tests/tools/formats/frames.h>

size_t write_draco_triangle(void *bytes, const float *normals, const float *tangents);

static const float tangents[] = {0, 1, 0, 1, 0.6f, 0, 0.8f, -1, 0.8f, 0.6f, 0, -1};

START_TEST(draco_primitives_take_their_place_in_either_order) {
    char bytes[1000];
    const size_t size = write_draco_triangle(bytes, &three->x, tangents);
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
    assert_unreadable("a.gltf", "Draco");
}

START_TEST(tangents_are_inside_draco_or_beside_it) {
    char bytes[1000] = {0};
    const size_t size =
        write_draco_triangle(mempcpy(bytes, tangents, sizeof tangents), &three->x, tangents);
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

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, tangents_are_inside_draco_or_beside_it, 0, 2);
    tcase_add_test(tests, draco_primitives_take_their_place_in_either_order);
}
