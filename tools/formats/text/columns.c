#include "columns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>

columns in_order(size_t floats, size_t skipped, char separator) {
    columns layout = {.floats = floats, .count = skipped + floats, .separator = separator};
    for (size_t i = 0; i < floats; i++)
        layout.of_axis[i] = skipped + i;
    return layout;
}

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

static bool find_normal(columns *layout, const row *names) {
    for (size_t i = 0; i < COUNT_OF(prefixes) && !layout->names_normals; i++)
        layout->names_normals = find_axes(layout->of_axis, names, prefixes[i]);
    size_t named = 0;
    for (size_t i = 0; i < names->count; i++)
        named += names->cells[i].length > 0;
    /* With room for a second vector, a plain x, y and z are more likely positions. */
    return layout->names_normals || (named < 6 && find_axes(layout->of_axis, names, ""));
}

static bool is_sign(cell name, const char *prefix) {
    char plain[16] = "";
    plain_name(plain, sizeof plain, name);
    bool found = axis_after(name, prefix) == 3;
    for (size_t i = 0; i < COUNT_OF(sign_names); i++)
        found |= strcmp(plain, sign_names[i]) == 0;
    return found;
}

static bool find_tangent(columns *layout, const row *names) {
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

static void split_flag(row *words, const char *flag) {
    split_row(words, flag, strchr(flag, ',') ? ',' : ' ');
}

static bool has_names(columns *layout, const row *names, const char *flag) {
    row wanted;
    split_flag(&wanted, flag);
    for (size_t axis = 0; axis < layout->floats; axis++) {
        size_t found = 0;
        for (size_t i = 0; i < names->count; i++)
            if (are_same_word(names->cells[i], wanted.cells[axis]) && !found++)
                layout->of_axis[axis] = i;
        if (found != 1)
            return false;
    }
    return true;
}

bool read_header(columns *layout, const char *line, size_t floats, const char *names) {
    for (const char *separator = SEPARATORS_BY_RANK; *separator; separator++) {
        row cells;
        split_row(&cells, line, *separator);
        trim_row_end(&cells);
        *layout = (columns){.floats = floats, .count = cells.count, .separator = *separator};
        if (names ? has_names(layout, &cells, names)
                  : find_normal(layout, &cells) &&
                        (floats == NORMAL_FLOATS || find_tangent(layout, &cells)))
            return true;
    }
    return false;
}

static bool place_by_number(columns *layout, const row *words) {
    for (size_t axis = 0; axis < layout->floats; axis++) {
        const cell word = words->cells[axis];
        if (strspn(word.text, "0123456789") < word.length)
            return false;
        const size_t number = strtoul(word.text, NULL, 10);
        if (number < 1 || number > MOST_CELLS)
            stop("--columns counts from 1 to %d", MOST_CELLS);
        layout->of_axis[axis] = number - 1;
        layout->count = number > layout->count ? number : layout->count;
    }
    return true;
}

column_choice read_column_flag(columns *layout, const normal_source *source) {
    const size_t floats = source->floats;
    *layout = in_order(floats, 0, '\0');
    if (!source->columns)
        return COLUMNS_UNSTATED;
    row words;
    split_flag(&words, source->columns);
    bool has_repeats = false;
    for (size_t i = 0; words.count == floats && i < floats * floats; i++)
        has_repeats |= i / floats < i % floats &&
                       are_same_word(words.cells[i / floats], words.cells[i % floats]);
    columns named;
    if (read_header(&named, source->columns, floats, NULL)) {
        *layout = named;
        layout->separator = '\0';
        return is_wide(layout) ? ALL_NAMED : BY_AXIS_NAME;
    }
    if (words.count != floats || has_repeats)
        stop("--columns takes %zu different numbers or names, or a name for every column with %s "
             "among them, not \"%s\"",
             floats, floats == NORMAL_FLOATS ? "nx ny nz" : FRAME_COLUMNS, source->columns);
    return place_by_number(layout, &words) ? BY_NUMBER : BY_NAME;
}
