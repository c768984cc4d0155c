/* The table of file formats, and what each can do. A file's extension alone decides, in any letter
 * case. */
#ifndef NORMPACK_FORMATS_H
#define NORMPACK_FORMATS_H

#include <tools/formats/image/image.h>
#include <tools/formats/io/input.h>
#include <tools/formats/io/writer.h>
#include <tools/formats/mesh/mesh.h>
#include <tools/formats/texture/container.h>

enum {
    IS_MESH = 1 << 0,
    IS_MAP = 1 << 1,   /* or may be: it takes --channels, --range, --gamma and --background */
    IS_RAW = 1 << 2,   /* it takes --width */
    IS_TABLE = 1 << 3, /* it takes --columns */
    HAS_LAYERS = 1 << 4,
    HAS_LEVELS = 1 << 5,
    HOLDS_FRAMES = 1 << 6, /* in place of its normals, or as its codes */
    ONCE_RAW = 1 << 7,     /* release 1.1 stored raw codes under this name, and they still open */
    IS_LIST = 1 << 8,      /* or may be: floats that do not say what they are. It takes --range */
};

/* The spec that a file records, to free; NULL if this one has none. */
typedef char *spec_reader(const char *path);

/* What a format cannot do is 0 or NULL. */
typedef struct {
    const char *extensions, *name;
    unsigned traits;
    normal_reader *read_normals;
    image_reader *read_image;
    mesh_reader *read_mesh;
    const texture_container *container;
    const item_writer *write_normals;
    code_reader *read_codes;
    const item_writer *write_codes;
    spec_reader *read_spec;
    unsigned depths;  /* the bits that a written sample may have, as 8 | 16; a code fills two */
    uint32_t storage; /* how a GPU samples its codes: the default where the codec has it */
} file_format;

/* Never NULL: a name that is not listed has a format without extensions. */
const file_format *format_of(const char *path);

typedef enum { READ_NORMALS = 1, WRITE_NORMALS = 2, READ_CODES = 4, WRITE_CODES = 8 } file_use;

/* The same, except for raw codes under a name that is ONCE_RAW. */
const file_format *format_for(const char *path, file_use use);
/* Stops, with the extensions that would do, unless the file's format has this use. */
const file_format *require_format(const char *path, file_use use);
/* The same for frames in place of normals, or for their codes. */
void require_frames(const char *path, file_use use);
/* Stops if the flag is given and the format lacks the trait that it needs. */
void require_trait(const char *path, file_use use, unsigned trait, const char *flag, bool is_given);
/* The bits of each sample that holds half a code; 0 in a format without samples. Stops if the
 * codes fit no depth. */
unsigned depth_of_codes(const char *path, const file_format *format, const npk_codec *codec);

/* A list for each of the uses, for --help. */
void print_formats(unsigned uses);

#endif
