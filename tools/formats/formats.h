/* The table of file formats. A file's extension alone decides, in any letter case. */
#ifndef NORMPACK_FORMATS_H
#define NORMPACK_FORMATS_H

#include <tools/formats/io/input.h>
#include <tools/formats/io/writer.h>

enum {
    IS_MESH = 1 << 0,
    IS_MAP = 1 << 1, /* or may be: it takes --channels */
    IS_RAW = 1 << 2, /* it takes --width */
    HAS_LAYERS = 1 << 3,
    /* Codes under this name are raw, as under any unlisted one, although it promises more. */
    MISNAMES_CODES = 1 << 4,
    HOLDS_FRAMES = 1 << 5, /* in place of its normals */
};

typedef struct {
    const char *extensions, *name;
    unsigned traits;
    normal_reader *read_normals; /* each is NULL where the format has none */
    const item_writer *write_normals;
    code_reader *read_codes;
    const item_writer *write_codes;
} file_format;

/* Never NULL: a name that is not listed has a format without extensions. */
const file_format *format_of(const char *path);

typedef enum { READ_NORMALS = 1, WRITE_NORMALS = 2, KEEP_CODES = 4 } file_use;

/* Stops, with the extensions that would do, unless the file's format has this use. */
const file_format *require_format(const char *path, file_use use);
/* The same for frames in place of normals, or for their codes. */
void require_frames(const char *path, file_use use);
/* A list for each of the uses, for --help. */
void print_formats(unsigned uses);

#endif
