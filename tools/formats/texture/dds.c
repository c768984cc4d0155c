/* DirectDraw Surface, as in Microsoft's "Programming Guide for DDS". */
#include "container.h"

#include <string.h>

typedef struct {
    uint32_t size, flags;
    char code[4];
    uint32_t bits, red, green, blue, alpha;
} dds_pixel_format;

typedef struct {
    char magic[4];
    uint32_t size, flags, height, width, pitch, depth, level_count;
    uint32_t reserved[9];
    /* The last two reserved words, where writers leave their name. The header has no room for a
     * spec, so any but the plain one follows the last level. */
    char writer[4];
    uint32_t spec_size;
    dds_pixel_format pixels;
    uint32_t caps, caps2, unused[3];
} dds_header;

typedef struct {
    uint32_t format, dimension, flags, array_size, alpha_mode;
} dx10_header;

_Static_assert(sizeof(dds_header) == 128, "the header has no padding");

#define WRITER "NPCK"

enum { REQUIRED_FIELDS = 0x1007, HAS_PITCH = 0x8, HAS_LEVEL_COUNT = 0x20000, HAS_SIZE = 0x80000 };
enum { PIXELS_ALPHA = 0x1, PIXELS_CODE = 0x4, PIXELS_SIGNED = 0x80000 };
enum { CAPS_TEXTURE = 0x1000, CAPS_MIPS = 0x400008, CAPS2_CUBE = 0x200, CAPS2_VOLUME = 0x200000 };
enum { DX10_2D = 3, DX10_3D = 4, DX10_CUBE = 0x4 };
enum { DXGI_DXT5 = 77, DXGI_BC5 = 83, DXGI_SIGNED_BC5 = 84, DXGI_BGRA = 87, DXGI_BGRX = 88 };

static const texel_format *format_of_code(const char *code) {
    static const struct {
        const char *code;
        uint32_t dxgi;
    } codes[] = {{"ATI2", DXGI_BC5},        {"A2XY", DXGI_BC5},  {"BC5U", DXGI_BC5},
                 {"BC5S", DXGI_SIGNED_BC5}, {"DXT5", DXGI_DXT5}, {"RXGB", DXGI_DXT5}};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (memcmp(code, codes[i].code, 4) == 0)
            return dxgi_format(codes[i].dxgi);
    return NULL;
}

static const texel_format *format_of_masks(const dds_pixel_format *pixels) {
    static const struct {
        uint32_t bits, red, green, vulkan, signed_vulkan;
    } masks[] = {{16, 0xFF, 0xFF00, 16, 17}, {32, 0xFFFF, 0xFFFF0000, 77, 78},
                 {24, 0xFF, 0xFF00, 23, 0},  {24, 0xFF0000, 0xFF00, 30, 0},
                 {32, 0xFF, 0xFF00, 37, 0},  {32, 0xFF0000, 0xFF00, 44, 0}};
    /* Direct3D 9 had no RG8, so tools store it as luminance and alpha. */
    const uint32_t green = pixels->green || pixels->bits != 16 ? pixels->green : pixels->alpha;
    for (size_t i = 0; i < COUNT_OF(masks); i++)
        if (masks[i].bits == pixels->bits && masks[i].red == pixels->red && masks[i].green == green)
            return vulkan_format(pixels->flags & PIXELS_SIGNED ? masks[i].signed_vulkan
                                                               : masks[i].vulkan);
    return NULL;
}

/* `dx10` is NULL in a file without one. */
static char *find_format(texture_header *header, const dds_pixel_format *pixels,
                         const dx10_header *dx10) {
    if (dx10) {
        header->ignores_alpha = dx10->format == DXGI_BGRX;
        header->format = dxgi_format(header->ignores_alpha ? DXGI_BGRA : dx10->format);
        return header->format
                   ? NULL
                   : text_of("its format is DXGI_FORMAT %u" FORMATS_ADVICE, dx10->format);
    }
    if (pixels->flags & PIXELS_CODE) {
        header->format = format_of_code(pixels->code);
        return header->format ? NULL : text_of("its format is %.4s" FORMATS_ADVICE, pixels->code);
    }
    header->ignores_alpha = !(pixels->flags & PIXELS_ALPHA);
    header->format = format_of_masks(pixels);
    return header->format ? NULL
                          : text_of("its texels have %u bits, with red at 0x%X" FORMATS_ADVICE,
                                    pixels->bits, pixels->red);
}

/* Returns where they end. */
static uint64_t place_levels(texture_header *header, uint64_t offset) {
    for (uint32_t i = 0; i < header->level_count; offset += header->levels[i++].size) {
        header->levels[i].offset = offset;
        header->levels[i].size = bytes_of_image(header->format, size_of_level(header->size, i));
    }
    return offset;
}

static char *read_spec(texture_header *header, const dds_header *dds, FILE *file, uint64_t offset) {
    if (memcmp(dds->writer, WRITER, 4) != 0)
        return NULL;
    if (!dds->spec_size)
        memcpy(header->spec, PLAIN_SPEC, sizeof PLAIN_SPEC);
    else if (dds->spec_size > LONGEST_SPEC ||
             !read_at(file, offset, header->spec, dds->spec_size) ||
             strlen(header->spec) != dds->spec_size)
        return text_of("the DDS is truncated or damaged: the spec after its levels is not whole");
    return NULL;
}

static char *read_header(texture_header *header, FILE *file, uint64_t file_size) {
    dds_header dds = {0};
    dx10_header dx10 = {.dimension = DX10_2D};
    const bool is_whole = read_at(file, 0, &dds, sizeof dds);
    if (memcmp(dds.magic, "DDS ", file_size < 4 ? file_size : 4) != 0)
        return text_of("it is not a DDS texture, whatever its name");
    const bool has_dx10 = dds.pixels.flags & PIXELS_CODE && memcmp(dds.pixels.code, "DX10", 4) == 0;
    if (!is_whole || (has_dx10 && !read_at(file, sizeof dds, &dx10, sizeof dx10)))
        return text_of("the DDS is truncated within its header");
    if (dds.size != sizeof dds - sizeof dds.magic)
        return text_of("it is damaged: its header claims %u bytes, not 124", dds.size);
    if (dds.caps2 & CAPS2_CUBE || dx10.flags & DX10_CUBE)
        return text_of("it is a cube map" ONE_IMAGE_ADVICE);
    if ((dds.caps2 & CAPS2_VOLUME || dx10.dimension == DX10_3D) && dds.depth > 1)
        return text_of("it is a volume" ONE_IMAGE_ADVICE);
    if (dx10.array_size > 1)
        return text_of("it is an array of %u" ONE_IMAGE_ADVICE, dx10.array_size);
    header->size = (image_size){dds.width, dds.height};
    header->level_count = dds.level_count ? dds.level_count : 1; /* many omit its flag */
    char *problem = find_format(header, &dds.pixels, has_dx10 ? &dx10 : NULL);
    if (problem || (problem = check_shape(header)))
        return problem;
    const uint64_t end = place_levels(header, sizeof dds + (has_dx10 ? sizeof dx10 : 0));
    return end > file_size ? NULL : read_spec(header, &dds, file, end);
}

/* Unsigned BC5 gets the old header, which more readers know. Some take a bare ATI2 to have y first,
 * and A2XY in place of the bits tells them otherwise. */
static uint64_t write_dds(output *out, texture_header *header, uint8_t *const *levels) {
    const texel_format *format = header->format;
    const bool has_mips = header->level_count > 1, has_blocks = format->block_width > 1;
    const bool has_dx10 = format->dxgi[0] != DXGI_BC5;
    const dx10_header dx10 = {.format = format->dxgi[0], .dimension = DX10_2D, .array_size = 1};
    const uint64_t end = place_levels(header, sizeof(dds_header) + (has_dx10 ? sizeof dx10 : 0));
    dds_header dds = {
        .magic = {'D', 'D', 'S', ' '},
        .size = sizeof dds - sizeof dds.magic,
        .flags = REQUIRED_FIELDS | HAS_LEVEL_COUNT | (has_blocks ? HAS_SIZE : HAS_PITCH),
        .height = header->size.height,
        .width = header->size.width,
        .pitch = has_blocks ? (uint32_t)header->levels[0].size
                            : header->size.width * format->block_bytes,
        .level_count = header->level_count,
        .spec_size = strcmp(header->spec, PLAIN_SPEC) == 0 ? 0 : (uint32_t)strlen(header->spec),
        .pixels = {.size = sizeof dds.pixels, .flags = PIXELS_CODE},
        .caps = CAPS_TEXTURE | (has_mips ? CAPS_MIPS : 0)};
    memcpy(dds.writer, WRITER, sizeof dds.writer);
    memcpy(dds.pixels.code, has_dx10 ? "DX10" : "ATI2", sizeof dds.pixels.code);
    if (!has_dx10)
        memcpy(&dds.pixels.bits, "A2XY", sizeof dds.pixels.bits);
    write_output(out, &dds, sizeof dds);
    write_output(out, &dx10, has_dx10 ? sizeof dx10 : 0);
    for (uint32_t i = 0; i < header->level_count; i++)
        write_output(out, levels[i], header->levels[i].size);
    write_output(out, header->spec, dds.spec_size);
    return end + dds.spec_size;
}

static bool holds(const texel_format *format) { return format->dxgi[0]; }

const texture_container dds_container = {"DDS", read_header, write_dds, holds, false};
