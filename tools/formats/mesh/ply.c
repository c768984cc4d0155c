/* A PLY's body, in one pass: its vertices, its faces on request, and the rest only to see it whole.
 */
#include "ply.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
    mesh_model *mesh;
    mesh_text text;
    ply_header header;
    const char *line;        /* the rest of it, in a text body */
    uint8_t window[1 << 16]; /* on a binary body */
    size_t at, end;
} ply_file;

/* NULL if the file ends first. */
static inline const uint8_t *take_bytes(ply_file *ply, size_t size) {
    if (ply->end - ply->at < size) {
        ply->end -= ply->at;
        memmove(ply->window, ply->window + ply->at, ply->end);
        ply->at = 0;
        ply->end +=
            fread(ply->window + ply->end, 1, sizeof ply->window - ply->end, ply->text.lines.file);
        note_progress(ply->text.path, 0, 0);
        if (ply->end < size)
            return NULL;
    }
    ply->at += size;
    return ply->window + ply->at - size;
}

/* Unsigned samples span -1 to 1, as in an image. Signed ones of 8 and 16 bits come near unit length
 * by a power of two, which keeps their direction to the bit. */
static double component_of(double value, scalar_type type) {
    if (type.kind == UNSIGNED) {
        const double maximum = ldexp(1, 8 * type.size) - 1;
        return (2 * value - maximum) / maximum;
    }
    return type.kind == SIGNED && type.size < 4 ? ldexp(value, 1 - 8 * type.size) : value;
}

/* These are false if the body is not as the header declares. */
static inline bool next_value(double *value, ply_file *ply, scalar_type type, bool is_wanted) {
    if (!ply->header.is_text) {
        const uint8_t *bytes = take_bytes(ply, type.size);
        *value = bytes && is_wanted ? scalar_at(bytes, type) : 0;
        return bytes;
    }
    const cell word = next_word(&ply->line);
    float single;
    if (type.size == 8 || ply->mesh->geometry || !read_single(&single, word))
        return read_double(value, word);
    *value = single;
    return true;
}

static bool read_list(ply_file *ply, const ply_property *list) {
    const bool is_face = list->role == PLY_CORNERS && ply->mesh->geometry;
    double count, value;
    if (!next_value(&count, ply, list->count_type, true) || !(count >= 0 && count < 0x1p53))
        return false;
    polygon face = {0};
    for (uint64_t left = (uint64_t)count; left; left--) {
        if (!next_value(&value, ply, list->type, is_face))
            return false;
        if (is_face)
            add_corner(ply->mesh, &face,
                       value >= 0 && value < UINT32_MAX ? (size_t)value : UINT32_MAX);
    }
    return true;
}

static bool read_item(double values[PLY_OTHER + 1], ply_file *ply, const ply_element *element) {
    if (ply->header.is_text && !(ply->line = next_mesh_line(&ply->text)))
        return false;
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        double *value = &values[property->role];
        if (property->count_type.size
                ? !read_list(ply, property)
                : !next_value(value, ply, property->type, property->role != PLY_OTHER))
            return false;
        if (property->role <= PLY_NZ)
            *value = component_of(*value, property->type);
    }
    return !ply->header.is_text || !*ply->line;
}

/* The usual vertices, which have no lists and floats for normals, are each taken in one step.
 * Returns how many it has read, which is none if they are of another kind. */
static uint64_t read_plain_items(ply_file *ply, const ply_element *element) {
    size_t size = 0, offsets[3] = {0};
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        const scalar_type type = property->type;
        if (property->count_type.size ||
            (property->role <= PLY_NZ &&
             (type.kind != FLOATING || type.size != 4 || type.is_big_endian)))
            return 0;
        if (property->role <= PLY_NZ)
            offsets[property->role] = size;
        size += type.size;
    }
    uint64_t count = 0;
    for (const uint8_t *item; count < element->count && (item = take_bytes(ply, size)); count++) {
        normal n;
        memcpy(&n.x, item + offsets[0], sizeof n.x);
        memcpy(&n.y, item + offsets[1], sizeof n.y);
        memcpy(&n.z, item + offsets[2], sizeof n.z);
        add_vertex(ply->mesh, (tangent_frame){.n = n}, (position){0});
    }
    return count;
}

/* PLY does not say what unsigned normals mean, so their length must confirm our reading. */
static void judge_unsigned(const ply_file *ply, uint64_t misfits) {
    const uint64_t count = ply->mesh->vertices;
    if (2 * misfits > count)
        refuse(ply->text.path, "its normals are unsigned integers that do not span -1 to 1; export "
                               "them as floats, or declare them signed if they are");
    if (misfits)
        warn_about_mesh(ply->mesh, "%" PRIu64 " of %" PRIu64 " normals are far from unit length",
                        misfits, count);
}

static void read_element(ply_file *ply, const ply_element *element) {
    const size_t *holders = element->holders;
    const bool is_wanted = !ply->mesh->vertices && strcasecmp(element->name, "vertex") == 0 &&
                           holders[PLY_NX] && holders[PLY_NY] && holders[PLY_NZ];
    const bool may_be_plain = is_wanted && !ply->header.is_text && !ply->mesh->geometry;
    const bool is_unsigned =
        is_wanted && element->properties[holders[PLY_NX] - 1].type.kind == UNSIGNED;
    uint64_t misfits = 0;
    for (uint64_t item = may_be_plain ? read_plain_items(ply, element) : 0;
         item < element->count && element->property_count; item++) {
        double values[PLY_OTHER + 1] = {0};
        if (!read_item(values, ply, element))
            refuse(ply->text.path,
                   DAMAGED_MESH "%s %" PRIu64 " of %" PRIu64
                                " is missing, or not as the header declares",
                   element->name, item + 1, element->count);
        const normal n = {(float)values[PLY_NX], (float)values[PLY_NY], (float)values[PLY_NZ]};
        if (is_wanted)
            add_vertex(ply->mesh, (tangent_frame){.n = n},
                       (position){{values[PLY_X], values[PLY_Y], values[PLY_Z]}});
        misfits += is_unsigned && fabsf(n.x * n.x + n.y * n.y + n.z * n.z - 1) > 0.1f;
    }
    judge_unsigned(ply, misfits);
}

/* A copy in text mode adds bytes to a binary body, and shifts all that follows them. */
static bool has_more(ply_file *ply) {
    if (ply->header.is_text)
        return next_mesh_line(&ply->text);
    const uint8_t *byte;
    while ((byte = take_bytes(ply, 1)) && (*byte == '\r' || *byte == '\n'))
        continue;
    return byte;
}

static bool has_faces(const ply_header *header) {
    for (size_t i = 0; i < header->element_count; i++)
        if (header->elements[i].count && header->elements[i].holders[PLY_CORNERS])
            return true;
    return false;
}

static void read_body(ply_file *ply) {
    for (size_t i = 0; i < ply->header.element_count; i++)
        read_element(ply, &ply->header.elements[i]);
    if (has_more(ply))
        refuse(ply->text.path, "the mesh is damaged: it has more than its header declares");
    if (!ply->mesh->vertices)
        refuse(ply->text.path, NO_NORMALS_PROBLEM ", as the vertex properties nx, ny and nz");
    end_part(ply->mesh, &(mesh_part){0});
}

void read_ply(mesh_model *mesh) {
    ply_file *ply = allocate(1, sizeof *ply);
    ply->mesh = mesh;
    ply->text = (mesh_text){.path = mesh->path, .lines.file = open_input(mesh->path)};
    read_ply_header(&ply->header, &ply->text);
    /* A cloud of points may be vast, and has no triangles to keep. */
    if (!mesh->geometry || has_faces(&ply->header))
        read_body(ply);
    close_input(ply->text.lines.file, mesh->path);
    free_ply_header(&ply->header);
    free(ply->text.lines.text);
    free(ply);
}
