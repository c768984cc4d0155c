#include <stdlib.h>

#include "guide.h"

START_TEST(the_recipe_packs_a_scan_and_keeps_its_gaps) {
    write_text("scan.xyz", "1 2 3 0 0.6 0.8 1 0 0\n"
                           "4 5 6 nan nan nan 0 1 0\n"
                           "7 8 9 0.48 -0.6 -0.64 0 0 1\n"
                           "1 5 9 0 0 0 1 0 0\n");
    run_guide("point-cloud.md");
    ck_assert_str_eq(shell_ok("wc -c <normals.bin; sed -n '2p;4p' normals.txt"),
                     "8\n0 0 0\n0 0 0\n");
    static const normal kept[] = {{0, 0.6f, 0.8f}, {0.48f, -0.6f, -0.64f}};
    char *text = shell_ok("sed -n '1p;3p' normals.txt");
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        float f[3];
        for (size_t k = 0; k < 3; k++)
            f[k] = strtof(text, &text);
        ck_assert_double_le(degrees_between((normal){f[0], f[1], f[2]}, kept[i]), 0.96);
    }
    if (_i)
        shell_ok("{ echo '#version 330'; cat normals.glsl points.glsl; } >all.vert && "
                 "glslangValidator all.vert");
}
END_TEST

void add_tests(TCase *tests) {
    const int compiles = has_program("glslangValidator");
    tcase_add_loop_test(tests, the_recipe_packs_a_scan_and_keeps_its_gaps, compiles, compiles + 1);
}
