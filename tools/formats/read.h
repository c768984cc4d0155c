/* Reading normals or codes from a file of any format, with what is checked of them all. */
#ifndef NORMPACK_FORMATS_READ_H
#define NORMPACK_FORMATS_READ_H

#include <tools/formats/io/input.h>

normal_reader read_normals;
code_reader read_codes;

typedef struct {
    normal *normals; /* to free */
    size_t count;    /* at least 1 */
    image_size size;
} normal_set;

/* All at once, at 12 bytes each. */
normal_set load_normals(const normal_source *source);
/* Likewise, at 28 bytes each, to free. */
tangent_frame *load_frames(normal_source source, size_t *count);

#endif
