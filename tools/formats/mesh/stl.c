/* STL, binary or text. A facet's normal counts once for each corner, or in file order once. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "mesh-text.h"
#include "mesh.h"

enum { HEADER_SIZE = 84, FACET_SIZE = 50 };

static void send_facet(const normal_source *source, normal_queue *queue, normal n) {
    for (int corner = 0; corner < (source->file_order ? 1 : 3); corner++)
        queue_normal(queue, n);
}

static void read_binary(const normal_source *source, FILE *file, uint32_t facets,
                        normal_queue *queue) {
    fseek(file, HEADER_SIZE, SEEK_SET);
    for (uint32_t i = 0; i < facets; i++) {
        normal facet[FACET_SIZE / sizeof(normal) + 1];
        if (fread_unlocked(facet, FACET_SIZE, 1, file) != 1)
            refuse(source->path, "its size changed while it was read");
        send_facet(source, queue, *facet);
    }
    send_part(source, &(mesh_part){.count = queue->count});
}

typedef struct {
    const normal_source *source;
    normal_queue *queue;
    mesh_text text;
    mesh_part solid;
    char name[256];
    bool in_solid;
    int missing_corners;
} text_stl;

static void end_solid(text_stl *stl) {
    stl->solid.count = stl->queue->count - stl->solid.first;
    stl->solid.name = stl->name;
    if (stl->in_solid && stl->solid.count)
        send_part(stl->source, &stl->solid);
    stl->solid = (mesh_part){.mesh = stl->solid.mesh + stl->in_solid, .first = stl->queue->count};
    stl->in_solid = false;
}

/* Some writers put a whole facet on one line, or "normal" on a line of its own. */
static void take_line(text_stl *stl, const char *line) {
    const char *at = line;
    for (cell word; (word = next_word(&at)).length;) {
        const bool ends =
            is_word(word, "endsolid") ||
            (is_word(word, "end") && is_word(next_word(&(const char *){at}), "solid"));
        if (is_word(word, "vertex") ? stl->missing_corners-- == 0
                                    : (ends || is_word(word, "normal")) && stl->missing_corners)
            refuse(stl->text.path,
                   "line %" PRIu64 ": " DAMAGED_MESH "a facet needs a normal and three vertices",
                   stl->text.lines.number);
        if (ends || (word.text == line && strncasecmp(line, "solid", 5) == 0)) {
            end_solid(stl);
            stl->in_solid = !ends;
            snprintf(stl->name, sizeof stl->name, "%s", at + strspn(at, " \t"));
            return;
        }
        if (!is_word(word, "normal"))
            continue;
        normal n;
        if (!read_single(&n.x, next_word(&at)) || !read_single(&n.y, next_word(&at)) ||
            !read_single(&n.z, next_word(&at)) ||
            read_single(&(float){0}, next_word(&(const char *){at})))
            refuse_line(&stl->text, line, "three numbers");
        send_facet(stl->source, stl->queue, n);
        stl->in_solid = true;
        stl->missing_corners = 3;
    }
}

static void read_as_text(const normal_source *source, FILE *file, normal_queue *queue) {
    rewind(file);
    text_stl stl = {
        .source = source, .queue = queue, .text = {.path = source->path, .lines.file = file}};
    for (const char *line; (line = next_mesh_line(&stl.text));)
        take_line(&stl, line);
    free(stl.text.lines.text);
    if (stl.in_solid)
        refuse(source->path, "the mesh is truncated: it does not end with endsolid");
}

void read_stl(const normal_source *source, const sink *to) {
    enum { MORE_THAN_ANY_GIB = 1024 };
    FILE *file = open_input(source->path);
    const size_t size = require_size(file, source->path, MORE_THAN_ANY_GIB);
    char start[4096] = "";
    const size_t got = fread(start, 1, sizeof start - 1, file);
    uint32_t facets;
    memcpy(&facets, start + HEADER_SIZE - sizeof facets, sizeof facets);
    const uint64_t needed = HEADER_SIZE + (uint64_t)FACET_SIZE * facets;
    /* A binary file too may begin with "solid". */
    if (size != needed && (strlen(start) < got || !strcasestr(start, "solid")))
        refuse(source->path, DAMAGED_MESH "it has %zu bytes, but its header means %" PRIu64 "%s",
               size, needed,
               memmem(start, 16, "o\0l\0i\0d", 7) ? "; if it is UTF-16, save it as UTF-8" : "");

    normal_queue queue = {.to = to};
    to->begin(to->context, (image_size){0, 0});
    if (size == needed)
        read_binary(source, file, facets, &queue);
    else
        read_as_text(source, file, &queue);
    flush_normals(&queue);
    close_input(file, source->path);
}
