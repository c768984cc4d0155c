#include "container.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_ZSTD
#include <zstd.h>
#endif

bool read_at(FILE *file, uint64_t offset, void *into, size_t size) {
    return offset <= INT64_MAX && fseeko(file, (off_t)offset, SEEK_SET) == 0 &&
           fread(into, 1, size, file) == size;
}

char *check_shape(const texture_header *header) {
    const image_size size = header->size;
    char *problem = size_problem(size.width, size.height);
    if (!problem && header->level_count > npk_texture_levels(size.width, size.height))
        return text_of("it is damaged: %ux%u texels cannot have %u levels", size.width, size.height,
                       header->level_count);
    return problem;
}

char *read_texture_header(texture_header *header, const texture_container *container, FILE *file,
                          uint64_t file_size) {
    *header = (texture_header){0};
    char *problem = container->read_header(header, file, file_size);
    for (uint32_t i = 0; !problem && i < header->level_count; i++)
        if (header->levels[i].offset > file_size ||
            header->levels[i].size > file_size - header->levels[i].offset)
            return text_of("the %s is truncated: it has %" PRIu64 " bytes, and level %u is cut",
                           container->name, file_size, i);
    return problem;
}

#ifdef HAVE_ZSTD
static char *undo_zstd(uint8_t **blocks, size_t stored_size, size_t size) {
    /* A block of zstd takes at least 4 bytes for 128 KiB. */
    if (size >> 15 > stored_size)
        return text_of("it is damaged: a level's zstd stream is too short");
    uint8_t *stored = *blocks;
    *blocks = allocate(size, 1);
    const size_t found = ZSTD_decompress(*blocks, size, stored, stored_size);
    free(stored);
    return found == size ? NULL
                         : text_of("it is damaged: a level's zstd stream is wrong (%s)",
                                   ZSTD_isError(found) ? ZSTD_getErrorName(found) : "too short");
}

uint8_t *with_zstd(uint8_t *blocks, uint64_t *size, int strength, unsigned threads) {
    /* Each holds about 150 MB. Their number does not change the bytes. */
    enum { MOST_WORKERS = 4 };
    const size_t room = ZSTD_compressBound(*size);
    uint8_t *stored = allocate(room, 1);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        stop("out of memory");
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, strength);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_nbWorkers,
                           threads < MOST_WORKERS ? (int)threads : MOST_WORKERS);
    *size = ZSTD_compress2(context, stored, room, blocks, *size);
    if (ZSTD_isError(*size))
        stop("zstd failed: %s", ZSTD_getErrorName(*size));
    ZSTD_freeCCtx(context);
    free(blocks);
    return stored;
}
#else
#define NO_ZSTD "this normpack was built without libzstd; install it and build again"

static char *undo_zstd(uint8_t **blocks, size_t stored_size, size_t size) {
    (void)blocks, (void)stored_size, (void)size;
    return text_of("it is compressed with zstd, and " NO_ZSTD);
}

uint8_t *with_zstd(uint8_t *blocks, uint64_t *size, int strength, unsigned threads) {
    (void)blocks, (void)size, (void)strength, (void)threads;
    stop(NO_ZSTD);
}
#endif

char *read_level(uint8_t **blocks, const texture_header *header, uint32_t level, FILE *file) {
    const size_t stored_size = header->levels[level].size;
    const size_t size = bytes_of_image(header->format, size_of_level(header->size, level));
    *blocks = allocate(stored_size, 1);
    if (!read_at(file, header->levels[level].offset, *blocks, stored_size))
        return text_of("its size changed while it was read");
    return header->has_zstd ? undo_zstd(blocks, stored_size, size) : NULL;
}

void print_texture_summary(const texture_header *header) {
    printf("%ux%u %s%s", header->size.width, header->size.height, header->format->name,
           *header->spec ? " of " : "");
    put_printable(strcmp(header->spec, PLAIN_SPEC) == 0 ? "plain x and y" : header->spec, stdout);
    printf(", %u level%s%s", header->level_count, header->level_count == 1 ? "" : "s",
           header->has_zstd ? ", zstd" : "");
}
