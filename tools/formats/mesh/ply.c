/* A PLY's body, in one pass: the normals of its vertices, and the rest only to see it whole. */
#include "ply.h"

#include <inttypes.h>
#include <stdlib.h>

#include "mesh.h"

typedef struct {
    mesh_text text;
    ply_header header;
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

static bool is_count(double value) { return value >= 0 && value < 0x1p53; }

static bool skip_binary_list(ply_file *ply, const ply_property *list) {
    const uint8_t *bytes = take_bytes(ply, list->count_type.size);
    const double count = bytes ? scalar_at(bytes, list->count_type) : -1;
    if (!is_count(count))
        return false;
    for (uint64_t left = (uint64_t)count * list->type.size, step; left; left -= step)
        if (!take_bytes(ply, step = next_run(left)))
            return false;
    return true;
}

/* Each of these reads one item of an element, or returns false. */
static bool read_binary_item(float axes[3], ply_file *ply, const ply_element *element) {
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        if (property->count_type.size) {
            if (!skip_binary_list(ply, property))
                return false;
            continue;
        }
        const uint8_t *bytes = take_bytes(ply, property->type.size);
        if (!bytes)
            return false;
        if (property->axis >= 0)
            axes[property->axis] = component_of(scalar_at(bytes, property->type), property->type);
    }
    return true;
}

static bool read_text_value(double *value, cell word, scalar_type type) {
    float single;
    if (type.size == 8 || !read_single(&single, word))
        return read_double(value, word);
    *value = single;
    return true;
}

static bool read_text_item(float axes[3], ply_file *ply, const ply_element *element) {
    const char *at = next_mesh_line(&ply->text);
    for (size_t i = 0; at && i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        double count = 1, value = 0;
        if (property->count_type.size &&
            (!read_text_value(&count, next_word(&at), property->count_type) || !is_count(count)))
            return false;
        for (uint64_t left = (uint64_t)count; left; left--)
            if (!read_text_value(&value, next_word(&at), property->type))
                return false;
        if (property->axis >= 0)
            axes[property->axis] = component_of(value, property->type);
    }
    return at && !*at;
}

/* The usual vertices, which have no lists and floats for normals, are each taken in one step.
 * Returns how many it has read, which is none if they are of another kind. */
static uint64_t read_plain_items(ply_file *ply, const ply_element *element, normal_queue *queue) {
    size_t size = 0, offsets[3] = {0};
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        const scalar_type type = property->type;
        if (property->count_type.size ||
            (property->axis >= 0 &&
             (type.kind != FLOATING || type.size != 4 || type.is_big_endian)))
            return 0;
        if (property->axis >= 0)
            offsets[property->axis] = size;
        size += type.size;
    }
    uint64_t count = 0;
    for (const uint8_t *item; count < element->count && (item = take_bytes(ply, size)); count++) {
        normal n;
        memcpy(&n.x, item + offsets[0], sizeof n.x);
        memcpy(&n.y, item + offsets[1], sizeof n.y);
        memcpy(&n.z, item + offsets[2], sizeof n.z);
        queue_normal(queue, n);
    }
    return count;
}

/* `queue` may be NULL. */
static void read_element(ply_file *ply, const ply_element *element, normal_queue *queue) {
    uint64_t item = queue && !ply->header.is_text ? read_plain_items(ply, element, queue) : 0;
    for (; item < element->count && element->property_count; item++) {
        float axes[3] = {0};
        if (ply->header.is_text ? !read_text_item(axes, ply, element)
                                : !read_binary_item(axes, ply, element))
            refuse(ply->text.path,
                   DAMAGED_MESH "%s %" PRIu64 " of %" PRIu64
                                " is missing, or not as the header declares",
                   element->name, item + 1, element->count);
        if (queue)
            queue_normal(queue, (normal){axes[0], axes[1], axes[2]});
    }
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

void read_ply(const normal_source *source, const sink *to) {
    ply_file *ply = allocate(1, sizeof *ply);
    ply->text = (mesh_text){source->path, {.file = open_input(source->path)}, false};
    read_ply_header(&ply->header, &ply->text);

    normal_queue queue = {.to = to};
    to->begin(to->context, (image_size){0, 0});
    for (size_t i = 0; i < ply->header.element_count; i++) {
        const ply_element *element = &ply->header.elements[i];
        const bool is_wanted =
            !queue.count && element->axes == 7 && strcasecmp(element->name, "vertex") == 0;
        read_element(ply, element, is_wanted ? &queue : NULL);
    }
    if (has_more(ply))
        refuse(source->path, "the mesh is damaged: it has more than its header declares");
    if (!queue.count)
        refuse(source->path, NO_NORMALS_PROBLEM ", as the vertex properties nx, ny and nz");
    warn_of_open_end(&ply->text);
    flush_normals(&queue);
    send_part(source, &(mesh_part){.count = queue.count});
    close_input(ply->text.lines.file, source->path);
    free(ply->text.lines.text);
    free(ply);
}
