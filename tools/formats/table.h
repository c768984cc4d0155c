/* Normals as text, one a line, as programs print them and spreadsheets save them. */
#ifndef NORMPACK_FORMATS_TABLE_H
#define NORMPACK_FORMATS_TABLE_H

#include "writer.h"

normal_reader read_text;
/* The same, but without a header its rows may be a position, anything, and then a normal. */
normal_reader read_point_cloud;
extern const item_writer text_writer;

/* Their work. Returns NULL, or the first problem as text to free. `path` is for warnings. */
char *read_table(FILE *file, const char *path, bool is_point_cloud, const sink *to);

#endif
