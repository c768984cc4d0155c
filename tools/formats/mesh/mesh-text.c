#include "mesh-text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_MESH_LINE = 1 << 26 };

static bool is_gap(char letter) { return letter == ' ' || letter == '\t' || letter == '\x1A'; }
static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

char *next_mesh_line(mesh_text *text) {
    line_reader *lines = &text->lines;
    while (next_line(lines, LONGEST_MESH_LINE)) {
        if (!lines->end)
            refuse(text->path, "line %" PRIu64 ": it has " ZERO_BYTE_PROBLEM, lines->number);
        if (lines->end != '\n' && lines->end != EOF)
            refuse(text->path, "line %" PRIu64 ": longer than %d bytes", lines->number,
                   LONGEST_MESH_LINE);
        if (lines->number % 4096 == 0)
            note_progress(text->path, lines->number, 0);
        char *start = lines->text + (strncmp(lines->text, "\uFEFF", 3) ? 0 : 3);
        while (is_gap(*start))
            start++;
        if (!*start)
            continue;
        /* It would make the keyword an unknown one, and such lines are passed over. */
        if (*start != '#' && strncmp(start + strcspn(start, " \t\xC2"), "\u00A0", 2) == 0)
            refuse(text->path, "line %" PRIu64 ": it has a no-break space; use plain ones",
                   lines->number);
        char *end = strchr(start, '\0');
        text->is_open_ended = lines->end == EOF && end[-1] != '\x1A';
        while (is_gap(end[-1]))
            *--end = '\0';
        return start;
    }
    return NULL;
}

void refuse_line(const mesh_text *text, const char *line, const char *expected) {
    refuse(text->path, "line %" PRIu64 ": " DAMAGED_MESH "\"%.80s\" should have %s",
           text->lines.number, line, expected);
}

cell next_word(const char **at) {
    while (is_gap(**at))
        ++*at;
    const char *start = *at;
    while (**at && !is_gap(**at))
        ++*at;
    return (cell){start, (size_t)(*at - start)};
}

bool is_word(cell word, const char *wanted) {
    return word.length == strlen(wanted) && strncasecmp(word.text, wanted, word.length) == 0;
}

bool read_double(double *value, cell word) {
    char copy[400], *end;
    if (!word.length || word.length >= sizeof copy)
        return false;
    memcpy(copy, word.text, word.length);
    copy[word.length] = '\0';
    char *comma = strchr(copy, ',');
    if (comma && is_digit(comma[1]))
        *comma = '.';
    *value = strtod(copy, &end);
    return ends_number(value, end);
}

/* Moves past all the digits, and gives the value and the number of the first `most`. */
static double take_digits(const char **at, int *count, int most) {
    uint64_t value = 0;
    for (*count = 0; is_digit(**at); ++*at)
        if (*count < most) {
            value = 10 * value + (uint64_t)(**at - '0');
            ++*count;
        }
    return (double)value;
}

/* The whole part, the fraction and the power of ten are each rounded to a float by themselves, as
 * assimp does. strtof would now and then differ in the last bit, and so move a stored code. */
bool read_single(float *value, cell word) {
    enum { PLACES = 15 };
    static const double tenths[PLACES + 1] = {1,    1e-1, 1e-2,  1e-3,  1e-4,  1e-5,  1e-6,  1e-7,
                                              1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15};
    const char *at = word.text + (*word.text == '-' || *word.text == '+');
    int digits, places = 0, exponent_digits = 1;
    float size = (float)take_digits(&at, &digits, PLACES);
    if (*at == '.' || (*at == ',' && is_digit(at[1]))) {
        at++;
        const double fraction = take_digits(&at, &places, PLACES);
        size += (float)(fraction * tenths[places]);
    }
    if (*at == 'e' || *at == 'E') {
        const bool is_negative = *++at == '-';
        at += is_negative || *at == '+';
        const float exponent = (float)take_digits(&at, &exponent_digits, PLACES);
        size *= powf(10, is_negative ? -exponent : exponent);
    }
    *value = *word.text == '-' ? -size : size;
    if (at == word.text + word.length && digits + places && digits < PLACES && exponent_digits)
        return true;
    double other; /* nan, inf, or a vast number */
    const bool is_number = read_double(&other, word);
    *value = is_number ? (float)other : 0;
    return is_number;
}

bool next_normal(normal *n, const char **at) {
    return read_single(&n->x, next_word(at)) && read_single(&n->y, next_word(at)) &&
           read_single(&n->z, next_word(at)) &&
           !read_single(&(float){0}, next_word(&(const char *){*at}));
}

position next_position(const char **at) {
    position place;
    for (size_t axis = 0; axis < 3; axis++)
        if (!read_double(&place.at[axis], next_word(at)))
            place.at[axis] = NAN;
    return place;
}
