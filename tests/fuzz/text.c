/* A libFuzzer harness for the readers of text: `make fuzz-text`. */
#include <stdlib.h>
#include <string.h>

#include <tools/formats/text/code-text.h>
#include <tools/formats/text/table.h>

typedef struct {
    size_t begun, count;
} census;

static void require(bool condition) {
    if (!condition)
        abort();
}

static void begin(void *context, image_size size) {
    require(!((census *)context)->begun++ && !size.width);
}

static void take(void *context, void *items, size_t count) {
    require(((census *)context)->begun && items && count >= 1 && count <= LONGEST_RUN);
    ((census *)context)->count += count;
}

/* How many items were read; 0 if the text was refused. */
static size_t items_in(const uint8_t *data, size_t size, size_t code_size, size_t floats) {
    FILE *file = fmemopen((void *)data, size, "r");
    census seen = {0};
    const sink to = {begin, take, &seen};
    const normal_source source = {.path = "text", .floats = floats};
    const table_problems found =
        code_size ? (table_problems){read_code_text(file, code_size, &to), NULL}
                  : read_table(file, &source, floats == NORMAL_FLOATS && size % 2, &to);
    char *problem = found.error ? found.error : found.doubt;
    require(problem || seen.count);
    if (problem)
        seen.count = 0;
    free(problem);
    fclose(file);
    return seen.count;
}

static bool is_count(const char *line) {
    line += strspn(line, " \t");
    line += strspn(line, "0123456789");
    return !line[strspn(line, " \t,;")];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    /* No normal is invented, and no line of numbers and separators alone is dropped, but for a
     * header of column numbers and the counts of rows. */
    char *text = strndup((const char *)data, size), *rest = text;
    size_t lines = 0, rows = 0;
    for (const char *line; (line = strsep(&rest, "\r\n"));) {
        lines += *line != '\0';
        rows += !line[strspn(line, "0123456789.,; \t")] && strpbrk(line, "0123456789") &&
                !is_count(line);
    }
    free(text);
    const size_t counts[] = {items_in(data, size, 0, NORMAL_FLOATS),
                             items_in(data, size, 0, FRAME_FLOATS),
                             items_in(data, size, 1 + size % 4, 0)};
    const bool may_number_columns = memchr(data, '2', size);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        require(!counts[i] || (counts[i] + may_number_columns >= rows && counts[i] <= lines));
    return 0;
}
