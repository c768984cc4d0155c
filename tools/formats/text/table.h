/* Normals or frames as text, one a line, as programs print them and spreadsheets save them. */
#ifndef NORMPACK_FORMATS_TABLE_H
#define NORMPACK_FORMATS_TABLE_H

#include <tools/formats/io/writer.h>

normal_reader read_text;
/* The same, but without a header its rows may be a position, anything, and then a normal. */
normal_reader read_point_cloud;
extern const item_writer text_writer;

/* At most one is not NULL, and is to free. */
typedef struct {
    char *error; /* in the text */
    char *doubt; /* that the columns which were read are the normals */
} table_problems;

/* Their work. */
table_problems read_table(FILE *file, const normal_source *source, bool is_point_cloud,
                          const sink *to);

#endif
