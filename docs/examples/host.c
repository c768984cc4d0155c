/* Packs the normals of a vertex buffer in place, and reads them back. Valid C and C++. */
#include <stdio.h>

#include <normpack/normpack.h>

typedef struct {
    float normal[3];
    uint8_t code[4]; /* room for any codec */
} vertex;

int main(int argc, char **argv) {
    npk_registry *registry;
    npk_codec *codec = NULL;
    npk_error error;
    if (npk_registry_open(&registry, NULL, &error) == NPK_OK)
        npk_codec_open(&codec, registry, argc > 1 ? argv[1] : "oct:bits=24", &error);
    npk_registry_close(registry); /* the codec outlives it */
    if (!codec) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    vertex mesh[3] = {{{0.6f, 0, 0.8f}, {0}}, {{0, -2, 0}, {0}}, {{0, 0, 0}, {0}}};
    npk_tally tally = {0, 0, 0, 0, 0, {0}};
    npk_pack(codec, mesh->code, sizeof(vertex), mesh->normal, sizeof(vertex), 3, &tally);
    printf("%s, %zu bytes each\n", npk_codec_spec(codec), npk_codec_code_size(codec));
    if (tally.invalid)
        printf("normal %u is not a direction\n", (unsigned)tally.first_invalid);

    float normals[3][3];
    npk_unpack(codec, normals[0], 0, mesh->code, sizeof(vertex), 3);
    for (int i = 0; i < 3; i++)
        printf("%.2f %.2f %.2f\n", normals[i][0], normals[i][1], normals[i][2]);
    npk_codec_close(codec);
    return 0;
}
