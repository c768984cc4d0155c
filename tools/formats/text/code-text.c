#include "code-text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cells.h"
#include <tools/formats/io/lines.h>

typedef struct {
    const sink *to;
    size_t code_size, count;
    uint8_t run[4 * LONGEST_RUN];
} code_list;

static char *take_line(void *context, char *line, uint64_t number) {
    (void)number;
    code_list *list = context;
    if (comment_in(line))
        return NULL;
    row cells;
    split_row(&cells, line, ',');
    trim_row(&cells);
    if (!cells.count)
        return NULL;
    const cell text = cells.cells[0];
    const uint32_t largest = UINT32_MAX >> (32 - 8 * list->code_size);
    char *end;
    const uint64_t code = strtoull(text.text, &end, strncasecmp(text.text, "0x", 2) == 0 ? 16 : 10);
    if (cells.count > 1 || !isdigit((unsigned char)*text.text) || end != text.text + text.length ||
        code > largest)
        return text_of("\"%.80s\" is not one code from 0 to %u (0x%x)", line, largest, largest);
    if (list->count == LONGEST_RUN) {
        list->to->take(list->to->context, list->run, list->count);
        list->count = 0;
    }
    memcpy(list->run + list->count++ * list->code_size, &code, list->code_size);
    return NULL;
}

char *read_code_text(FILE *file, size_t code_size, const sink *to) {
    code_list list = {.to = to, .code_size = code_size};
    to->begin(to->context, (image_size){0, 0});
    char *problem = read_lines(file, take_line, &list);
    if (problem)
        return problem;
    if (!list.count)
        return text_of("it holds no codes; write one a line, such as 0x7f");
    to->take(to->context, list.run, list.count);
    return NULL;
}

void read_text_codes(const code_source *source, const sink *to) {
    FILE *file = open_input(source->path);
    char *problem = read_code_text(file, source->code_size, to);
    close_input(file, source->path);
    refuse_for(source->path, problem);
}

static void print_codes(writer *file, const void *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t code = 0;
        memcpy(&code, (const char *)items + i * file->item_size, file->item_size);
        char line[16];
        const int length = snprintf(line, sizeof line, "0x%0*x\n", 2 * (int)file->item_size, code);
        write_output(file->out, line, (size_t)length);
    }
}

const item_writer code_text_writer = {.write = print_codes};
