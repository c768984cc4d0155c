/* A GPU, with the printed decoder, finds in every level the normals that we do. */
#include <tests/libs/shader/gpu.h>

#include "sampling.h"

enum { WIDTH = 37, HEIGHT = 22, LEVELS = 6 };

/* llvmpipe decodes BC5 and ASTC to 8 bits, where a step in both components is up to 0.9 degrees
 * here. A codec over the whole sphere makes it longer. */
static const struct {
    const char *flags;
    double degrees;
} forms[] = {
    {"", 0.9},
    {"--signed", 0.9},
    {"--format eac", 0.005},
    {"--format eac --signed", 0.005},
    {"--format rg8", 0.001},
    {"--format rg8 --signed", 0.001},
    {"--format rg16", 0.001},
    {"--format rg16 --signed", 0.001},
    {"--format rg16 --codec stereographic", 0.001},
    {"--format rg16 --signed --codec oct:storage=unorm,facing=+x", 0.001},
    {"--format rg16 --codec cesium", 0.001},
    {"--format rg16 --codec meshopt", 0.001},
#ifdef HAVE_ASTCENC
    {"--format astc", 0.9},
    {"--format astc --block 6x5 --codec hemioct", 0.9},
    {"--format astc --block 12x12", 0.9},
#endif
};

START_TEST(every_level_is_sampled_as_we_decode_it) {
    write_hills("map.f32", WIDTH, HEIGHT);
    shell_ok("normpack texture map.f32 --width %d -o a.ktx2 %s", WIDTH, forms[_i].flags);
    const char *ktx2 = read_file("a.ktx2", NULL);
    const char *decoder = shell_ok("normpack shader a.ktx2 --lang glsl");
    const normal *ours[LEVELS];
    for (uint32_t i = 0; i < LEVELS; i++)
        ours[i] = unpacked(scratch_text("a.ktx2 --level %u", i),
                           (size_t)level_width(ktx2, i) * level_height(ktx2, i));
    ck_assert(!gpu_problem());
    const GLuint map = upload_ktx2(ktx2);
    for (uint32_t i = 0; i < LEVELS; i++) {
        const normal *theirs =
            draw_level(ktx2, map, i, decoder,
                       "npk_from_texture(texelFetch(map, ivec2(gl_FragCoord.xy), level))");
        ck_assert_double_lt(
            largest_angle(theirs, ours[i], (size_t)level_width(ktx2, i) * level_height(ktx2, i)),
            forms[_i].degrees);
    }
}

void add_tests(TCase *tests) {
    if (has_gpu())
        tcase_add_loop_test(tests, every_level_is_sampled_as_we_decode_it, 0, COUNT_OF(forms));
}
