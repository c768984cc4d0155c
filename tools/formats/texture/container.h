/* What DDS and KTX2 files share: one 2D texture, with its levels and the spec of its codec. */
#ifndef NORMPACK_FORMATS_CONTAINER_H
#define NORMPACK_FORMATS_CONTAINER_H

#include <tools/formats/io/output.h>

#include "texel-format.h"

/* Plain x and y, which need no plugin. */
#define PLAIN_SPEC "naive:facing=+z"

enum { MOST_LEVELS = 17, LONGEST_SPEC = 4095 };

typedef struct {
    const texel_format *format;
    image_size size;
    uint32_t level_count;
    bool has_zstd, is_bottom_up;
    bool ignores_alpha;          /* its fourth byte is padding */
    char spec[LONGEST_SPEC + 1]; /* empty in another tool's file */
    /* As they are stored, largest first. A writer needs only the sizes. */
    struct {
        uint64_t offset, size;
    } levels[MOST_LEVELS];
} texture_header;

/* The functions that read return NULL, or what is wrong with the file, as text to free. */
typedef struct {
    const char *name;
    /* Takes a zeroed header, and checks it with check_shape before it looks at the levels. */
    char *(*read_header)(texture_header *header, FILE *file, uint64_t file_size);
    /* Returns the file's size. */
    uint64_t (*write)(output *out, texture_header *header, uint8_t *const *levels);
    bool (*holds)(const texel_format *format);
    bool has_zstd;
} texture_container;

extern const texture_container dds_container, ktx2_container;

/* Afterwards every level is known to lie within the file. */
char *read_texture_header(texture_header *header, const texture_container *container, FILE *file,
                          uint64_t file_size);
/* Sets *blocks, to free, even on failure. */
char *read_level(uint8_t **blocks, const texture_header *header, uint32_t level, FILE *file);
/* Frees a level's blocks, and returns them compressed, with their new size. Stops on failure. */
uint8_t *with_zstd(uint8_t *blocks, uint64_t *size, int strength, unsigned threads);

/* Such as "512x512 BC5 of plain x and y, 10 levels", with no line end. */
void print_texture_summary(const texture_header *header);

/* For the containers. */
#define ONE_IMAGE_ADVICE ", and normpack reads only a single 2D texture; export each image alone"
#define FORMATS_ADVICE                                                                             \
    "; normpack reads BC5, DXT5, EAC RG11, ASTC, RG8, RG16, RGB8 and RGBA8. Convert it to PNG, "   \
    "or "                                                                                          \
    "start from its source"
char *check_shape(const texture_header *header);
bool read_at(FILE *file, uint64_t offset, void *into, size_t size);

#endif
