#include <tests/libs/shader/gpu.h>
#include <tools/conformance/gpu/pass.h>

#include "guide.h"

static const struct {
    normal position, normal, tangent;
    float sign;
} vertices[] = {{{0, 0, 0}, {0, 0.6f, 0.8f}, {1, 0, 0}, 1},
                {{1, 0, 0}, {0.48f, -0.6f, -0.64f}, {0.8f, 0, 0.6f}, -1},
                {{0, 1, 0}, {-1, 0, 0}, {0, 0.8f, 0.6f}, 1}};

START_TEST(the_recipe_packs_a_mesh_for_its_vertex_shader) {
    write_file("model.bin", vertices, sizeof vertices);
#define ACCESSOR(offset, type)                                                                     \
    "{\"bufferView\":0,\"byteOffset\":" #offset                                                    \
    ",\"componentType\":5126,\"count\":3,\"type\":\"" #type "\"}"
    write_text(
        "model.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"model.bin\",\"byteLength\":120}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":120,\"byteStride\":40}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"NORMAL\":1,\"TANGENT\":2}}]"
        "}],"
        "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"accessors\":[" ACCESSOR(0, VEC3) "," ACCESSOR(12, VEC3) "," ACCESSOR(24, VEC4) "]}");
    run_guide("vertex-buffer.md");
    ck_assert_str_eq(shell_ok("wc -c <frames.bin"), "12\n");
    char *text = read_file("frames.txt", NULL);
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        float f[7];
        for (size_t k = 0; k < 7; k++)
            f[k] = strtof(text, &text);
        ck_assert_double_le(degrees_between((normal){f[0], f[1], f[2]}, vertices[i].normal), 0.12);
        ck_assert_double_le(degrees_between((normal){f[3], f[4], f[5]}, vertices[i].tangent), 0.38);
        ck_assert(f[6] == vertices[i].sign);
    }
    compile_log log;
    ck_assert(!gpu_problem());
    ck_assert_msg(compile_shader(GL_VERTEX_SHADER,
                                 shell_ok("echo '#version 330'; cat frames.glsl mesh.vert"), &log),
                  "%s", log.text);
}
END_TEST

void add_tests(TCase *tests) {
    if (has_gpu())
        tcase_add_test(tests, the_recipe_packs_a_mesh_for_its_vertex_shader);
}
