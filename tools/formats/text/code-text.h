/* Codes as text: one a line, in decimal or, after 0x, in hexadecimal. */
#ifndef NORMPACK_FORMATS_CODE_TEXT_H
#define NORMPACK_FORMATS_CODE_TEXT_H

#include <tools/formats/io/writer.h>

code_reader read_text_codes;
extern const item_writer code_text_writer;

/* Sends codes of `code_size` bytes. Returns NULL, or the first problem as text to free. */
char *read_code_text(FILE *file, size_t code_size, const sink *to);

#endif
