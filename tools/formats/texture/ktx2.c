/* Khronos's KTX File Format 2.0, and its Data Format Specification 1.3. */
#include "container.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t identifier[12];
    uint32_t format, type_size, width, height, depth, layers, faces, level_count, scheme;
    uint32_t descriptor_offset, descriptor_size, keys_offset, keys_size;
    uint64_t global_offset, global_size;
} ktx2_header;

typedef struct {
    uint64_t offset, size, plain_size;
} ktx2_level;

typedef struct {
    uint16_t bit_offset;
    uint8_t bits_less_one, channel, position[4];
    uint32_t lowest, highest;
} ktx2_sample;

typedef struct {
    uint32_t total_size, vendor_and_type;
    uint16_t version, block_size;
    uint8_t model, primaries, transfer, flags, sides_less_one[4], plane_bytes[8];
    ktx2_sample samples[2];
} ktx2_descriptor;

_Static_assert(sizeof(ktx2_header) == 80 && sizeof(ktx2_descriptor) == 60, "they have no padding");

static const uint8_t identifier[12] = {0xAB, 'K',  'T',  'X',  ' ',  '2',
                                       '0',  0xBB, '\r', '\n', 0x1A, '\n'};

#define SPEC_KEY "normpack"

enum { SCHEME_BASIS = 1, SCHEME_ZSTD = 2, SCHEME_ZLIB = 3 };
enum { MODEL_RGB = 1, MODEL_BC5 = 132, MODEL_ETC2 = 161, MODEL_ASTC = 162 };
enum { DESCRIPTOR_1_3 = 2, TRANSFER_LINEAR = 1, CHANNEL_SIGNED = 0x40 };
enum { MOST_KEY_BYTES = 1 << 24 };

static char *unsupported(const ktx2_header *ktx) {
    if (ktx->scheme == SCHEME_BASIS || !ktx->format)
        return text_of("it is Basis Universal (ETC1S or UASTC), or has no Vulkan format. Start "
                       "from its source, or get a PNG with `ktx extract --transcode rgba8`");
    if (ktx->faces > 1)
        return text_of("it is a cube map" ONE_IMAGE_ADVICE);
    if (ktx->layers > 1)
        return text_of("it is an array of %u" ONE_IMAGE_ADVICE, ktx->layers);
    if (ktx->depth > 1)
        return text_of("it is a volume" ONE_IMAGE_ADVICE);
    if (ktx->scheme && ktx->scheme != SCHEME_ZSTD)
        return text_of("its supercompression is %s; save it with zstd or none",
                       ktx->scheme == SCHEME_ZLIB ? "zlib" : "unknown");
    return vulkan_format(ktx->format)
               ? NULL
               : text_of("its format is VkFormat %u" FORMATS_ADVICE, ktx->format);
}

static char *read_levels(texture_header *header, FILE *file) {
    ktx2_level index[MOST_LEVELS];
    const size_t index_size = header->level_count * sizeof *index;
    if (!read_at(file, sizeof(ktx2_header), index, index_size))
        return text_of("the KTX2 is truncated within its header");
    for (uint32_t i = 0; i < header->level_count; i++) {
        const uint64_t size = bytes_of_image(header->format, size_of_level(header->size, i));
        if (index[i].plain_size != size || (!header->has_zstd && index[i].size != size) ||
            index[i].offset < sizeof(ktx2_header) + index_size)
            return text_of("it is damaged: level %u is not %" PRIu64 " bytes after the header", i,
                           size);
        header->levels[i].offset = index[i].offset;
        header->levels[i].size = index[i].size;
    }
    return NULL;
}

/* Those that bring x and y to the front from where we look for them. */
static bool is_known_swizzle(const char *swizzle, channels usual) {
    const char *known = usual == CHANNELS_RG ? " rg rr" : " rg rr ra ga ag";
    return strlen(swizzle) == 4 && strstr(known, (char[]){' ', swizzle[0], swizzle[1], '\0'});
}

static char *take_pair(texture_header *header, const char *key, const char *value) {
    if (strcmp(key, SPEC_KEY) == 0) {
        if (!*value || *header->spec || strlen(value) > LONGEST_SPEC)
            return text_of("it is damaged: its spec is empty, too long, or there twice");
        memcpy(header->spec, value, strlen(value));
    } else if (strcmp(key, "KTXorientation") == 0) {
        if (*value != 'r')
            return text_of("its orientation is \"%.4s\"; save it as rd or ru", value);
        header->is_bottom_up = value[1] == 'u';
    } else if (strcmp(key, "KTXswizzle") == 0 &&
               !is_known_swizzle(value, header->format->channels)) {
        return text_of("its swizzle is \"%.4s\"; save it with x first and no swizzle", value);
    }
    return NULL;
}

static char *take_pairs(texture_header *header, const char *keys, size_t size) {
    char *problem = NULL;
    for (size_t at = 0; !problem && at + sizeof(uint32_t) <= size;) {
        uint32_t length;
        memcpy(&length, keys + at, sizeof length);
        at += sizeof length;
        if (length > size - at || !memchr(keys + at, '\0', length))
            return text_of("it is damaged: a key or its value has no end");
        const size_t key_size = strlen(keys + at) + 1;
        char *value = text_of("%.*s", (int)(length - key_size), keys + at + key_size);
        problem = take_pair(header, keys + at, value);
        free(value);
        at += (length + 3) & ~3u;
    }
    return problem;
}

static char *read_keys(texture_header *header, const ktx2_header *ktx, FILE *file) {
    if (ktx->keys_size > MOST_KEY_BYTES)
        return text_of("it has %u bytes of keys and values; the limit is 16 MiB", ktx->keys_size);
    char *keys = allocate(ktx->keys_size + 1, 1);
    char *problem = read_at(file, ktx->keys_offset, keys, ktx->keys_size)
                        ? take_pairs(header, keys, ktx->keys_size)
                        : text_of("the KTX2 is truncated within its keys and values");
    free(keys);
    return problem;
}

static char *read_header(texture_header *header, FILE *file, uint64_t file_size) {
    ktx2_header ktx = {0};
    const bool is_whole = read_at(file, 0, &ktx, sizeof ktx);
    if (memcmp(ktx.identifier, "\xABKTX 11", 7) == 0)
        return text_of("it is KTX 1; `ktx2ktx2` converts it");
    if (memcmp(ktx.identifier, identifier,
               file_size < sizeof identifier ? file_size : sizeof identifier) != 0)
        return text_of("it is not a KTX2 texture, whatever its name");
    if (!is_whole)
        return text_of("the KTX2 is truncated within its header");
    header->format = vulkan_format(ktx.format);
    header->size = (image_size){ktx.width, ktx.height ? ktx.height : 1};
    header->level_count = ktx.level_count ? ktx.level_count : 1;
    header->has_zstd = ktx.scheme == SCHEME_ZSTD;
    char *problem = unsupported(&ktx);
    if (problem || (problem = check_shape(header)) || (problem = read_levels(header, file)))
        return problem;
    return read_keys(header, &ktx, file);
}

/* The primaries are left unspecified, as for all data that is not colour. */
static ktx2_descriptor descriptor_of(const texel_format *format) {
    const unsigned count = format->format == NPK_FORMAT_ASTC ? 1 : 2;
    const unsigned bits = 8 * format->block_bytes / count;
    const uint32_t size =
        (uint32_t)(offsetof(ktx2_descriptor, samples) + count * sizeof(ktx2_sample));
    ktx2_descriptor descriptor = {
        .total_size = size,
        .version = DESCRIPTOR_1_3,
        .block_size = (uint16_t)(size - sizeof descriptor.total_size),
        .model = format->format == NPK_FORMAT_BC5    ? MODEL_BC5
                 : format->format == NPK_FORMAT_EAC  ? MODEL_ETC2
                 : format->format == NPK_FORMAT_ASTC ? MODEL_ASTC
                                                     : MODEL_RGB,
        .transfer = TRANSFER_LINEAR,
        .sides_less_one = {(uint8_t)(format->block_width - 1), (uint8_t)(format->block_height - 1)},
        .plane_bytes = {format->block_bytes}};
    const uint32_t highest = (bits < 32 ? (1u << bits) - 1 : UINT32_MAX) >> format->is_signed;
    const uint32_t lowest = !format->is_signed ? 0 : bits < 32 ? -highest : ~highest;
    for (unsigned i = 0; i < count; i++)
        descriptor.samples[i] =
            (ktx2_sample){.bit_offset = (uint16_t)(i * bits),
                          .bits_less_one = (uint8_t)(bits - 1),
                          .channel = (uint8_t)(i | (format->is_signed ? CHANNEL_SIGNED : 0)),
                          .lowest = lowest,
                          .highest = highest};
    return descriptor;
}

/* `to` is zeroed. Returns the pair's end. */
static char *put_pair(char *to, const char *key, const char *value) {
    const uint32_t length = (uint32_t)(strlen(key) + strlen(value) + 2);
    char *start = put_bytes(to, &length, sizeof length);
    put_bytes(put_bytes(start, key, strlen(key) + 1), value, strlen(value));
    return start + ((length + 3) & ~3u);
}

static uint64_t write_ktx2(output *out, texture_header *header, uint8_t *const *levels) {
    const texel_format *format = header->format;
    const ktx2_descriptor descriptor = descriptor_of(format);
    char keys[LONGEST_SPEC + 128] = {0}, *end = keys; /* which must be sorted */
    end = put_pair(end, "KTXorientation", "rd");
    end = put_pair(end, "KTXwriter", "normpack " PACKAGE_VERSION);
    end = put_pair(end, SPEC_KEY, header->spec);

    ktx2_level index[MOST_LEVELS];
    const uint32_t index_size = header->level_count * (uint32_t)sizeof *index;
    ktx2_header ktx = {.format = format->vulkan[0],
                       .type_size = format->format == NPK_FORMAT_RG16 ? 2 : 1,
                       .width = header->size.width,
                       .height = header->size.height,
                       .faces = 1,
                       .level_count = header->level_count,
                       .scheme = header->has_zstd ? SCHEME_ZSTD : 0,
                       .descriptor_offset = (uint32_t)sizeof ktx + index_size,
                       .descriptor_size = descriptor.total_size,
                       .keys_size = (uint32_t)(end - keys)};
    memcpy(ktx.identifier, identifier, sizeof identifier);
    ktx.keys_offset = ktx.descriptor_offset + ktx.descriptor_size;

    /* The smallest level comes first. */
    const uint64_t alignment = header->has_zstd          ? 1
                               : format->block_bytes < 4 ? 4
                                                         : format->block_bytes;
    uint64_t size = ktx.keys_offset + ktx.keys_size, padding[MOST_LEVELS];
    for (uint32_t i = header->level_count; i--;) {
        padding[i] = -size % alignment;
        index[i] = (ktx2_level){size + padding[i], header->levels[i].size,
                                bytes_of_image(format, size_of_level(header->size, i))};
        size = index[i].offset + index[i].size;
    }
    write_output(out, &ktx, sizeof ktx);
    write_output(out, index, index_size);
    write_output(out, &descriptor, descriptor.total_size);
    write_output(out, keys, ktx.keys_size);
    for (uint32_t i = header->level_count; i--;) {
        write_output(out, (char[16]){0}, padding[i]);
        write_output(out, levels[i], index[i].size);
    }
    return size;
}

static bool holds(const texel_format *format) { return format->vulkan[0]; }

const texture_container ktx2_container = {"KTX2", read_header, write_ktx2, holds, true};
