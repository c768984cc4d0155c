/* The header of NumPy's .npy, for arrays of normals and of codes alike. */
#ifndef NORMPACK_FORMATS_NPY_HEADER_H
#define NORMPACK_FORMATS_NPY_HEADER_H

#include <tools/formats/io/scalar.h>
#include <tools/formats/io/writer.h>

enum { MOST_AXES = 4 };

typedef struct {
    char type_name[32], shape[80]; /* as the file has them, for messages */
    scalar_type type;              /* of size 0 if it is no plain number */
    bool is_fortran;
    size_t rank; /* MOST_AXES for that many or more */
    int64_t sides[MOST_AXES];
} npy_header;

npy_header read_npy_header(FILE *file, const char *path);

/* Gets a run of items, each of whose numbers lie together, as in C order. */
typedef void npy_handler(void *context, const uint8_t *numbers, size_t count);

/* The size of an array whose first `axes`, 0 to 2, count its items. Two make an image. */
image_size npy_image_size(const npy_header *header, size_t axes, const char *path);
/* Reads all that follows the header, and closes the file. An item has one number, or one for each
 * place on the next axis. */
void read_npy_items(FILE *file, const char *path, const npy_header *header, size_t axes,
                    npy_handler *handle, void *context);

/* For an item_writer. Each item has `numbers` of the type, such as "<f4"; 0 gives it no axis. */
void begin_npy(writer *file, const char *type, size_t numbers);
void end_npy(writer *file, bool keep);

#endif
