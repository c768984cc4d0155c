/* Headerless files: floats or codes, one after another. */
#ifndef NORMPACK_FORMATS_RAW_H
#define NORMPACK_FORMATS_RAW_H

#include <tools/formats/io/writer.h>

normal_reader read_raw_normals;
code_reader read_raw_codes;
void write_raw(writer *file, const void *items, size_t count);
extern const item_writer raw_writer;

#endif
