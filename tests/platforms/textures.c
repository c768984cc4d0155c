/* Prints a digest of each format's blocks and of their normals, to compare with the main build's.
 * It needs no codec, so it is also the host that tests/install builds. */
#include <stdio.h>

#include <normpack/texture.h>

enum { WIDTH = 150, HEIGHT = 10, LEVELS = 8 };

static uint32_t digest_of(const void *data, size_t size) {
    uint32_t digest = 0;
    for (size_t i = 0; i < size; i++)
        digest = digest * 31 + ((const uint8_t *)data)[i];
    return digest;
}

int main(void) {
    static uint8_t pixels[WIDTH * HEIGHT][3], blocks[WIDTH * HEIGHT * 6];
    static float normals[WIDTH * HEIGHT * 3];
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t reach = 1 + i % WIDTH;
        pixels[i][0] = (uint8_t)(128 - reach / 2 + i * i % 251 * reach / 251);
        pixels[i][1] = (uint8_t)(128 - reach / 2 + i * i % 241 * reach / 241);
        pixels[i][2] = (uint8_t)(255 - reach / 2);
    }
    const npk_image map = {sizeof map, WIDTH, HEIGHT, NPK_SAMPLE_U8, 3, .samples = pixels};
    const uint32_t formats[] = {NPK_FORMAT_BC5, NPK_FORMAT_EAC, NPK_FORMAT_RG8, NPK_FORMAT_RG16};
    for (uint32_t i = 0; i < 16; i++) {
        const npk_texture_options options = {.size = sizeof options,
                                             .format = formats[i / 4],
                                             .flags = i % 4 == 3 ? NPK_TEXTURE_SIGNED : 0,
                                             .effort = i % 4 % 3,
                                             .rdo = i < 8 && i % 4 == 3 ? 1.5f : 1};
        npk_texture *texture;
        npk_error error;
        if (npk_texture_open(&texture, NULL, &options, &error) != NPK_OK ||
            npk_texture_compress(texture, blocks, sizeof blocks, &map, LEVELS, NULL, &error) !=
                NPK_OK ||
            npk_texture_decompress(texture, normals, blocks, sizeof blocks, WIDTH, HEIGHT,
                                   &error) != NPK_OK) {
            puts(error.message);
            return 1;
        }
        const size_t size = npk_texture_size(texture, WIDTH, HEIGHT, LEVELS);
        printf("%u bytes: %08x %08x\n", (unsigned)size, digest_of(blocks, size),
               digest_of(normals, sizeof normals));
        npk_texture_close(texture);
    }
    return 0;
}
