/* A libFuzzer harness for the DDS and KTX2 readers, which their first bytes choose between. */
#include "fuzz.h"

#include <tools/formats/texture/container.h>

enum { MOST_TEXELS_DECODED = 1 << 12 };

static void decode(const texture_header *header, image_size size, const uint8_t *blocks) {
    static float texels[4 * MOST_TEXELS_DECODED];
    const npk_texture_options options = options_for_format(header->format);
    const size_t bytes = bytes_of_image(header->format, size);
    npk_texture *texture;
    /* libastcenc is slow to start, and is not ours to fuzz. */
    if (!options.format || options.format == NPK_FORMAT_ASTC)
        return;
    REQUIRE(npk_texture_open(&texture, NULL, &options, NULL) == NPK_OK);
    REQUIRE(npk_texture_size(texture, size.width, size.height, 1) == bytes);
    REQUIRE(npk_texture_decompress(texture, texels, blocks, bytes, size.width, size.height, NULL) ==
            NPK_OK);
    for (size_t i = 0; i < (size_t)3 * size.width * size.height; i++)
        REQUIRE(texels[i] > -1.001f && texels[i] < 1.001f);
    npk_texture_close(texture);
}

/* A header that passes has levels that can be read, unless zstd finds otherwise. */
static void read_levels(const texture_header *header, FILE *file) {
    REQUIRE(header->level_count >= 1 && header->level_count <= MOST_LEVELS);
    REQUIRE(!header->spec[LONGEST_SPEC]);
    for (uint32_t i = 0; i < header->level_count; i++) {
        const image_size size = size_of_level(header->size, i);
        uint8_t *blocks;
        char *problem = read_level(&blocks, header, i, file);
        REQUIRE(!problem || header->has_zstd);
        if (!problem && (uint64_t)size.width * size.height <= MOST_TEXELS_DECODED)
            decode(header, size, blocks);
        free(problem);
        free(blocks);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    FILE *file = fmemopen((void *)data, size, "r");
    texture_header header;
    char *problem =
        read_texture_header(&header, *data == 'D' ? &dds_container : &ktx2_container, file, size);
    if (!problem)
        read_levels(&header, file);
    free(problem);
    fclose(file);
    return 0;
}
