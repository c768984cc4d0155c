/* Packs normals straight into the elements of meshoptimizer's octahedral filter, and has
 * meshoptimizer decode them.
 *
 *     cc meshopt-filter.c $(pkg-config --cflags --libs normpack) -lmeshoptimizer
 */
#include <meshoptimizer.h>
#include <normpack/normpack.h>
#include <stdio.h>

enum { COUNT = 4, COMPONENT_BITS = 12 };

static const float normals[COUNT][3] = {
    {0, 0, 1}, {-1, 0, 0}, {0, 0.6f, -0.8f}, {0.36f, -0.48f, 0.8f}};

int main(void) {
    npk_registry *registry;
    npk_codec *codec;
    npk_error error;
    npk_status status = npk_registry_open(&registry, NULL, &error);
    if (status == NPK_OK)
        status = npk_codec_open(&codec, registry, "meshopt:bits=24", &error);
    npk_registry_close(registry);
    if (status != NPK_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    /* The third lane tells the filter what 1.0 is, and the fourth is the host's to use. With 8 bits
     * a component or fewer, the lanes are int8_t. */
    int16_t elements[COUNT][4] = {{0}};
    for (size_t i = 0; i < COUNT; i++)
        elements[i][2] = (1 << (COMPONENT_BITS - 1)) - 1;

    /* Each code fills the first two lanes, and the stride steps over the others. */
    npk_pack(codec, elements, sizeof *elements, normals[0], 0, COUNT, NULL);
    npk_codec_close(codec);

    meshopt_decodeFilterOct(elements, COUNT, sizeof *elements);
    for (size_t i = 0; i < COUNT; i++)
        printf("%.3f %.3f %.3f\n", elements[i][0] / 32767.0, elements[i][1] / 32767.0,
               elements[i][2] / 32767.0);
    return 0;
}
