#include "ply.h"

#include <inttypes.h>
#include <stdlib.h>

#include <tools/base/protect.h>
#include <tools/formats/text/columns.h>

/* Its size is 0 if there is no such type. */
static scalar_type type_named(cell word, bool is_big_endian) {
    static const struct {
        const char *name, *sized_name;
        uint8_t kind, size;
    } types[] = {{"char", "int8", SIGNED, 1},       {"uchar", "uint8", UNSIGNED, 1},
                 {"short", "int16", SIGNED, 2},     {"ushort", "uint16", UNSIGNED, 2},
                 {"int", "int32", SIGNED, 4},       {"uint", "uint32", UNSIGNED, 4},
                 {"int64", "int64", SIGNED, 8},     {"uint64", "uint64", UNSIGNED, 8},
                 {"half", "float16", FLOATING, 2},  {"float", "float32", FLOATING, 4},
                 {"double", "float64", FLOATING, 8}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (is_word(word, types[i].name) || is_word(word, types[i].sized_name))
            return (scalar_type){types[i].kind, types[i].size, is_big_endian};
    return (scalar_type){0};
}

/* Each of these is false if its line is malformed. */
static bool declare_format(ply_header *header, const char *at) {
    const cell format = next_word(&at);
    header->is_text = is_word(format, "ascii");
    header->is_big_endian = is_word(format, "binary_big_endian");
    return header->is_text || header->is_big_endian || is_word(format, "binary_little_endian");
}

static bool declare_element(ply_header *header, const char *at) {
    const cell name = next_word(&at), count = next_word(&at);
    if (!count.length || strspn(count.text, "0123456789") != count.length)
        return false;
    header->elements = grow(header->elements, header->element_count, sizeof *header->elements);
    ply_element *added = &header->elements[header->element_count++];
    *added = (ply_element){.count = strtoull(count.text, NULL, 10)};
    snprintf(added->name, sizeof added->name, "%.*s", (int)name.length, name.text);
    return true;
}

static ply_role role_of(cell name, bool is_list) {
    if (is_list)
        return is_word(name, "vertex_indices") || is_word(name, "vertex_index") ? PLY_CORNERS
                                                                                : PLY_OTHER;
    const int axis = axis_of_normal(name);
    return axis >= 0            ? (ply_role)axis
           : is_word(name, "x") ? PLY_X
           : is_word(name, "y") ? PLY_Y
           : is_word(name, "z") ? PLY_Z
                                : PLY_OTHER;
}

static bool declare_property(ply_header *header, const char *at) {
    if (!header->element_count)
        return false;
    ply_element *element = &header->elements[header->element_count - 1];
    const cell first = next_word(&at);
    const bool is_list = is_word(first, "list");
    ply_property added = {.role = PLY_OTHER};
    if (is_list)
        added.count_type = type_named(next_word(&at), header->is_big_endian);
    added.type = type_named(is_list ? next_word(&at) : first, header->is_big_endian);
    if (!added.type.size || (is_list && !added.count_type.size))
        return false;
    const cell name = next_word(&at);
    const ply_role role = role_of(name, is_list);
    /* Among several normals, nx, ny and nz are the one, and otherwise the first. */
    if (role != PLY_OTHER &&
        (!element->holders[role] || (name.length == 2 && name.text[1] > '9'))) {
        if (element->holders[role])
            element->properties[element->holders[role] - 1].role = PLY_OTHER;
        element->holders[role] = element->property_count + 1;
        added.role = role;
    }
    element->properties = grow(element->properties, element->property_count, sizeof added);
    element->properties[element->property_count++] = added;
    return true;
}

void read_ply_header(ply_header *header, mesh_text *text) {
    const char *line = next_mesh_line(text);
    if (!line)
        refuse(text->path, "it is empty");
    if (strncasecmp(line, "ply", 3) != 0)
        refuse(text->path, "it is not a PLY mesh, whatever its name");
    while ((line = next_mesh_line(text))) {
        const char *at = line;
        const cell keyword = next_word(&at);
        if (is_word(keyword, "end_header"))
            return;
        if (is_word(keyword, "comment") && is_word(next_word(&at), "TextureFile"))
            protect_referred(text->path, at + strspn(at, " \t"), "a texture of the input");
        const bool is_sound = is_word(keyword, "format")     ? declare_format(header, at)
                              : is_word(keyword, "element")  ? declare_element(header, at)
                              : is_word(keyword, "property") ? declare_property(header, at)
                                                             : true;
        if (!is_sound && !text->is_open_ended)
            refuse(text->path, "line %" PRIu64 ": \"%.80s\" is not a declaration that PLY has",
                   text->lines.number, line);
    }
    refuse(text->path, DAMAGED_MESH "its header stops before end_header");
}

void free_ply_header(ply_header *header) {
    for (size_t i = 0; i < header->element_count; i++)
        free(header->elements[i].properties);
    free(header->elements);
}
