/* Normals or frames as text, one a line, as programs print them and spreadsheets save them. */
#ifndef NORMPACK_FORMATS_TABLE_H
#define NORMPACK_FORMATS_TABLE_H

#include <tools/formats/io/writer.h>

normal_reader read_text;
/* The same, but without a header its rows may be a position, anything, and then a normal. */
normal_reader read_point_cloud;
extern const item_writer text_writer;

typedef enum { TABLE_OF_NORMALS, TABLE_OF_POINTS, TABLE_OF_FRAMES } table_kind;

/* Their work. Returns NULL, or the first problem as text to free. `path` is for warnings. */
char *read_table(FILE *file, const char *path, table_kind kind, const sink *to);

#endif
