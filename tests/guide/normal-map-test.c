#include <tests/libs/shader/gpu.h>
#include <tests/tools/formats/texture/sampling.h>

#include "guide.h"

enum { SIDE = 48, COUNT = SIDE * SIDE };

START_TEST(the_recipe_lights_the_map) {
    const normal *normals = write_hills("map.f32", SIDE, SIDE);
    shell_ok("normpack texture map.f32 --width %d --format rg16 -o exact.dds && "
             "normpack unpack exact.dds --depth 8 -o rock.png",
             SIDE);
    assert_contains(run_guide("normal-map.md"), "rock.ktx2: 48x48 BC5 of plain x and y, 6 levels");
    const char *source = shell_ok("cat rock.glsl lit.glsl"), *ktx2 = read_file("rock.ktx2", NULL);
    ck_assert(!gpu_problem());

    /* A mirrored wall that faces +x, whose tangent is +y, and so whose bitangent is -z. */
    const normal *lit = draw_level(
        ktx2, upload_ktx2(ktx2), 0, source,
        "vec3(diffuse(map, uv, vec3(1, 0, 0), vec4(0, 1, 0, -1), vec3(0.8, 0.36, 0.48)))");
    double worst = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const normal n = normals[i];
        worst = fmax(worst, fabs(lit[i].x - fmax(0.8 * n.z + 0.36 * n.x - 0.48 * n.y, 0)));
    }
    ck_assert_double_lt(worst, 0.06);
}

void add_tests(TCase *tests) {
    if (has_gpu())
        tcase_add_test(tests, the_recipe_lights_the_map);
}
