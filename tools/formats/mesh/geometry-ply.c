#include "geometry.h"

#include <stdlib.h>
#include <strings.h>

#include "mesh.h"
#include "ply.h"

typedef struct {
    geometry *mesh;
    mesh_text text;
    ply_header header;
    const char *at; /* in a line of text */
} ply_body;

static double next_value(ply_body *body, scalar_type type) {
    uint8_t bytes[sizeof(double)] = {0};
    double value = 0;
    if (body->header.is_text ? !body->at || !read_double(&value, next_word(&body->at))
                             : fread(bytes, type.size, 1, body->text.lines.file) != 1)
        refuse(body->text.path, DAMAGED_MESH "it is not as its header declares");
    return body->header.is_text ? value : scalar_at(bytes, type);
}

static size_t next_whole(ply_body *body, scalar_type type) {
    const double value = next_value(body, type);
    return value >= 0 && value < UINT32_MAX ? (size_t)value : UINT32_MAX;
}

static void read_list(ply_body *body, const ply_property *list, bool is_face) {
    const bool has_corners = is_face && strncasecmp(list->name, "vertex_ind", 10) == 0;
    polygon face = {0};
    for (size_t left = next_whole(body, list->count_type); left; left--) {
        const size_t vertex = next_whole(body, list->type);
        if (has_corners)
            add_corner(body->mesh, &face, (corner){vertex, vertex});
    }
}

static void read_item(ply_body *body, const ply_element *element, bool is_vertex, bool is_face) {
    position place = {0}, direction = {0};
    body->at = body->header.is_text ? next_mesh_line(&body->text) : NULL;
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        if (property->count_type.size) {
            read_list(body, property, is_face);
            continue;
        }
        const double value = next_value(body, property->type);
        const int axis = (*property->name | ' ') - 'x';
        if (property->axis >= 0)
            direction.at[property->axis] = component_of(value, property->type);
        else if (axis >= 0 && axis < 3 && !property->name[1])
            place.at[axis] = value;
    }
    if (is_vertex) {
        add_position(body->mesh, place);
        add_normal(body->mesh, as_normal(direction));
    }
}

static bool is_named(const ply_element *element, const char *name) {
    return element->count && strcasecmp(element->name, name) == 0;
}

void read_ply_geometry(geometry *mesh) {
    ply_body *body = allocate(1, sizeof *body);
    body->mesh = mesh;
    body->text = (mesh_text){.path = mesh->path, .lines.file = open_input(mesh->path)};
    read_ply_header(&body->header, &body->text);
    const ply_element *first = body->header.elements, *end = first + body->header.element_count;
    bool has_faces = false; /* a cloud of points may be vast, and has nothing to draw */
    for (const ply_element *element = first; element < end; element++)
        has_faces |= is_named(element, "face");
    for (const ply_element *element = first; has_faces && element < end; element++) {
        const bool is_vertex = is_named(element, "vertex"), is_face = is_named(element, "face");
        for (uint64_t i = 0; i < element->count && element->property_count; i++)
            read_item(body, element, is_vertex, is_face);
    }
    close_input(body->text.lines.file, mesh->path);
    free(body->text.lines.text);
    free(body);
}
