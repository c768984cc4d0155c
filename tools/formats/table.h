/* Normals as text, one a line, as programs print them and spreadsheets save them. */
#ifndef NORMPACK_FORMATS_TABLE_H
#define NORMPACK_FORMATS_TABLE_H

#include "formats.h"

/* Returns NULL, or the first problem as text to free. `path` is for warnings. */
char *read_table(FILE *file, const char *path, const sink *to);

#endif
