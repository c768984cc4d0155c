#include "columns.h"

#include <ctype.h>
#include <string.h>

#include <tools/base/support.h>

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

static const char *const prefixes[] = {"n", "normal", "normals", "norm", "nrm", "vn"};

/* 0, 1 or 2 if the name is `prefix` and then x, y or z, or ParaView's digit; otherwise -1. */
static int axis_after(cell name, const char *prefix) {
    char plain[16] = "";
    plain_name(plain, sizeof plain, name);
    const char *axis = plain + strlen(prefix);
    if (strncmp(plain, prefix, strlen(prefix)) != 0 || !*axis || axis[1])
        return -1;
    return *axis >= 'x' && *axis <= 'z'              ? *axis - 'x'
           : *prefix && *axis >= '0' && *axis <= '2' ? *axis - '0'
                                                     : -1;
}

int axis_of_normal(cell name) {
    int axis = -1;
    for (size_t i = 0; i < COUNT_OF(prefixes) && axis < 0; i++)
        axis = axis_after(name, prefixes[i]);
    return axis;
}

/* True if exactly one column is the x of `prefix`, one its y and one its z. */
static bool find_axes(columns *layout, const row *names, const char *prefix) {
    size_t found[3] = {0};
    for (size_t i = 0; i < names->count; i++) {
        const int axis = axis_after(names->cells[i], prefix);
        if (axis >= 0) {
            layout->of_axis[axis] = i;
            found[axis]++;
        }
    }
    return found[0] == 1 && found[1] == 1 && found[2] == 1;
}

static bool names_normals(columns *layout, const row *names) {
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
