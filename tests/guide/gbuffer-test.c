#include <math.h>

#include <normpack/shader.h>
#include <tests/libs/shader/gpu.h>
#include <tools/conformance/gpu/pass.h>

#include "guide.h"

enum { COUNT = PASS_WIDTH, CLEARED = 512 | 512 << 10 };

/* Draws `result` for each item, which it knows as `given`. */
static void draw(const char *result, layer from, layer to) {
    compile_log log;
    const GLuint program = build_program(
        GL_FRAGMENT_SHADER,
        scratch_text(
            "#version 330\n%s\nuniform sampler2D items; out vec4 result; void main() {\n"
            "vec4 given = texelFetch(items, ivec2(gl_FragCoord.xy), 0); result = %s; }",
            shell_ok("cat normals.glsl geometry.glsl lighting.glsl decal.glsl history.glsl"),
            result),
        &log);
    ck_assert_msg(program, "%s", log.text);
    ck_assert(run_pass(program, from, to, COUNT));
}

START_TEST(the_recipe_lights_decals_and_matches_surfaces) {
    assert_contains(run_guide("gbuffer.md"), "within 0.25 degrees: oct:bits=20\n");
    assert_contains(read_file("normals.glsl", NULL), "(512, 512) / 1023");
    ck_assert(!gpu_problem());

    normal normals[COUNT], lit[COUNT], same[COUNT], mixed[COUNT];
    uint32_t texels[COUNT], decaled[COUNT];
    random_normals(normals, COUNT, WHOLE_SPHERE, &(uint64_t){1});
    const layer gbuffer = {target_format(NPK_TARGET_RGB10_A2), texels};
    draw("store_surface(given.xyz, 1.0, 2u)", (layer){&normal_format, normals}, gbuffer);
    texels[0] = CLEARED;
    draw("vec4(shade(given, vec3(0, 1, 0), vec3(7)), 0)", gbuffer, (layer){&normal_format, lit});
    draw("apply_decal(given, vec3(1, 0, 0), 0.25)", gbuffer, (layer){gbuffer.format, decaled});
    draw("vec4(is_same_surface(given, given), "
         "is_same_surface(given, npk_to_target(-npk_from_target(given))), 0, 0)",
         gbuffer, (layer){&normal_format, same});
    unpack_codes(open_spec("oct:bits=20"), mixed, decaled, COUNT);

    ck_assert(lit[0].x == 7 && decaled[0] == CLEARED && same[0].x == 0);
    size_t wrong = 0;
    for (size_t i = 1; i < COUNT; i++) {
        const normal n = normals[i], expected = {3 * n.x + 1, 3 * n.y, 3 * n.z};
        wrong += fabsf(lit[i].x - fmaxf(n.y, 0)) > sin(0.25 * M_PI / 180) ||
                 degrees_between(mixed[i], expected) > 0.65 || decaled[i] >> 20 != 0xBFF ||
                 same[i].x != 1 || same[i].y != 0;
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

void add_tests(TCase *tests) {
    if (has_gpu())
        tcase_add_test(tests, the_recipe_lights_decals_and_matches_surfaces);
}
