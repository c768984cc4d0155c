/* Finding the columns of a normal by their names in a header. */
#ifndef NORMPACK_FORMATS_COLUMNS_H
#define NORMPACK_FORMATS_COLUMNS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t count; /* 3 if there is no header */
    size_t of_axis[3];
    char separator;    /* binding only with more than three columns */
    bool may_be_prose; /* as "the axes are x y z" is */
} columns;

/* False unless the line names all three. */
bool read_header(columns *layout, const char *line);

#endif
