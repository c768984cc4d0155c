#include "meshes.h"

size_t write_draco_triangle(void *bytes, const float *normals);

START_TEST(draco_primitives_take_their_place_in_either_order) {
    char bytes[1000];
    const size_t size = write_draco_triangle(bytes, &three->x);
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

void add_tests(TCase *tests) {
    tcase_add_test(tests, draco_primitives_take_their_place_in_either_order);
}
