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
static const char *const tangent_prefixes[] = {"t", "tangent", "tangents", "tan"};
static const char *const sign_names[] = {"w", "sign", "handedness", "bitangentsign"};

/* 0 to 3 if the name is `prefix` and then x, y, z or w, or ParaView's digit; otherwise -1. */
static int axis_after(cell name, const char *prefix) {
    char plain[16] = "";
    plain_name(plain, sizeof plain, name);
    const char *axis = plain + strlen(prefix);
    if (strncmp(plain, prefix, strlen(prefix)) != 0 || !*axis || axis[1])
        return -1;
    return *axis >= 'w' && *axis <= 'z'              ? (*axis - 'w' + 3) % 4
           : *prefix && *axis >= '0' && *axis <= '3' ? *axis - '0'
                                                     : -1;
}

int axis_of_normal(cell name) {
    int axis = -1;
    for (size_t i = 0; i < COUNT_OF(prefixes) && axis < 0; i++)
        axis = axis_after(name, prefixes[i]);
    return axis < 3 ? axis : -1;
}

/* True if exactly one column is the x of `prefix`, one its y and one its z. */
static bool find_axes(size_t *places, const row *names, const char *prefix) {
    size_t found[3] = {0};
    for (size_t i = 0; i < names->count; i++) {
        const int axis = axis_after(names->cells[i], prefix);
        if (axis >= 0 && axis < 3) {
            places[axis] = i;
            found[axis]++;
        }
    }
    return found[0] == 1 && found[1] == 1 && found[2] == 1;
}

static bool names_normals(columns *layout, const row *names) {
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (find_axes(layout->of_axis, names, prefixes[i]))
            return true;
    size_t named = 0;
    for (size_t i = 0; i < names->count; i++)
        named += names->cells[i].length > 0;
    /* With room for a second vector, a plain x, y and z are more likely positions. */
    return named < 6 && find_axes(layout->of_axis, names, "");
}

static bool is_sign(cell name, const char *prefix) {
    char plain[16] = "";
    plain_name(plain, sizeof plain, name);
    bool found = axis_after(name, prefix) == 3;
    for (size_t i = 0; i < COUNT_OF(sign_names); i++)
        found |= strcmp(plain, sign_names[i]) == 0;
    return found;
}

static bool names_tangents(columns *layout, const row *names) {
    for (size_t i = 0; i < COUNT_OF(tangent_prefixes); i++) {
        size_t signs = 0;
        for (size_t k = 0; k < names->count; k++)
            if (is_sign(names->cells[k], tangent_prefixes[i]) && !signs++)
                layout->of_axis[FRAME_FLOATS - 1] = k;
        if (signs == 1 && find_axes(layout->of_axis + 3, names, tangent_prefixes[i]))
            return true;
    }
    return false;
}

bool read_header(columns *layout, const char *line, size_t floats) {
    /* Spaces come last, because names may hold them. */
    for (const char *separator = ";\t, "; *separator; separator++) {
        row names;
        split_row(&names, line, *separator);
        while (names.count && !names.cells[names.count - 1].length)
            names.count--;
        *layout = (columns){.floats = floats, .count = names.count, .separator = *separator};
        if (names_normals(layout, &names) && (floats == 3 || names_tangents(layout, &names)))
            return true;
    }
    return false;
}
