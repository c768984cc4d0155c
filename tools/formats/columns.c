#include "columns.h"

#include <ctype.h>
#include <string.h>

#include <tests/conformance/support.h>

#include "cells.h"

/* The letters of a column's name in lower case, up to any unit in brackets. */
static void plain_name(char *plain, size_t size, cell name) {
    size_t length = 0;
    for (size_t i = 0; i < name.length && length + 1 < size; i++) {
        const unsigned char letter = (unsigned char)name.text[i];
        if (length && name.text[i - 1] == ' ' && strchr("([", letter))
            break;
        if (isalnum(letter) || letter > '~')
            plain[length++] = (char)tolower(letter);
    }
    plain[length] = '\0';
}

/* True if exactly one column is named `prefix` and then x, one y and one z. */
static bool find_axes(columns *layout, const row *names, const char *prefix) {
    size_t found[3] = {0};
    const size_t at = strlen(prefix);
    for (size_t i = 0; i < names->count; i++) {
        char name[16] = "";
        plain_name(name, sizeof name, names->cells[i]);
        if (strncmp(name, prefix, at) == 0 && name[at] >= 'x' && name[at] <= 'z' && !name[at + 1]) {
            layout->of_axis[name[at] - 'x'] = i;
            found[name[at] - 'x']++;
        }
    }
    return found[0] == 1 && found[1] == 1 && found[2] == 1;
}

static bool names_normals(columns *layout, const row *names) {
    static const char *const prefixes[] = {"n", "normal", "normals", "norm", "nrm", "vn"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (find_axes(layout, names, prefixes[i]))
            return true;
    size_t named = 0;
    for (size_t i = 0; i < names->count; i++)
        named += names->cells[i].length > 0;
    /* With room for a second vector, a plain x, y and z are more likely positions. */
    return named < 6 && find_axes(layout, names, "");
}

bool read_header(columns *layout, const char *line) {
    /* Spaces come last, because names may hold them. */
    for (const char *separator = ";\t, "; *separator; separator++) {
        row names;
        split_row(&names, line, *separator);
        while (names.count && !names.cells[names.count - 1].length)
            names.count--;
        *layout = (columns){.count = names.count, .separator = *separator};
        if (names_normals(layout, &names))
            return true;
    }
    return false;
}
