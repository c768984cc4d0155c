/* STL, binary or text. A facet's normal counts once for each corner, or in file order once. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "mesh-text.h"

enum { HEADER_SIZE = 84, FACET_SIZE = 50 };

static void add_facet(mesh_model *mesh, normal n, const position corners[3]) {
    polygon facet = {0};
    for (int i = 0; i < (mesh->file_order ? 1 : 3); i++)
        add_corner(mesh, &facet, add_vertex(mesh, (tangent_frame){.n = n}, corners[i]));
}

static void read_binary(mesh_model *mesh, FILE *file, uint32_t facets) {
    fseek(file, HEADER_SIZE, SEEK_SET);
    for (uint32_t i = 0; i < facets; i++) {
        normal facet[FACET_SIZE / sizeof(normal) + 1];
        if (fread(facet, FACET_SIZE, 1, file) != 1)
            refuse(mesh->path, "its size changed while it was read");
        add_facet(
            mesh, facet[0],
            (position[]){as_position(facet[1]), as_position(facet[2]), as_position(facet[3])});
    }
    end_part(mesh, &(mesh_part){0});
}

typedef struct {
    mesh_model *mesh;
    mesh_text text;
    uint64_t solids;
    char name[256];
    bool in_solid;
    normal n;
    position corners[3];
    int missing_corners;
} text_stl;

/* Some writers put a whole facet on one line, or "normal" on a line of its own. */
static void take_line(text_stl *stl, const char *line) {
    const char *at = line;
    for (cell word; (word = next_word(&at)).length;) {
        const bool ends =
            is_word(word, "endsolid") ||
            (is_word(word, "end") && is_word(next_word(&(const char *){at}), "solid"));
        const bool is_vertex = is_word(word, "vertex"), is_normal = is_word(word, "normal");
        if (stl->missing_corners ? ends || is_normal : is_vertex)
            refuse(stl->text.path,
                   "line %" PRIu64 ": " DAMAGED_MESH "a facet needs a normal and three vertices",
                   stl->text.lines.number);
        if (ends || (word.text == line && strncasecmp(line, "solid", 5) == 0)) {
            end_part(stl->mesh, &(mesh_part){.mesh = stl->solids, .name = stl->name});
            stl->solids += stl->in_solid;
            stl->in_solid = !ends;
            snprintf(stl->name, sizeof stl->name, "%s", at + strspn(at, " \t"));
            return;
        }
        if (is_vertex && stl->mesh->geometry)
            stl->corners[3 - stl->missing_corners] = next_position(&at);
        if (is_vertex && !--stl->missing_corners)
            add_facet(stl->mesh, stl->n, stl->corners);
        if (!is_normal)
            continue;
        if (!next_normal(&stl->n, &at))
            refuse_line(&stl->text, line, "three numbers");
        stl->in_solid = true;
        stl->missing_corners = 3;
    }
}

static void read_as_text(mesh_model *mesh, FILE *file) {
    rewind(file);
    text_stl stl = {.mesh = mesh, .text = {.path = mesh->path, .lines.file = file}};
    for (const char *line; (line = next_mesh_line(&stl.text));)
        take_line(&stl, line);
    free(stl.text.lines.text);
    if (stl.in_solid)
        refuse(mesh->path, "the mesh is truncated: it does not end with endsolid");
}

void read_stl(mesh_model *mesh) {
    enum { MORE_THAN_ANY_GIB = 1024 };
    FILE *file = open_input(mesh->path);
    const size_t size = require_size(file, mesh->path, MORE_THAN_ANY_GIB);
    char start[4096] = "";
    const size_t got = fread(start, 1, sizeof start - 1, file);
    uint32_t facets;
    memcpy(&facets, start + HEADER_SIZE - sizeof facets, sizeof facets);
    const uint64_t needed = HEADER_SIZE + (uint64_t)FACET_SIZE * facets;
    /* A binary file too may begin with "solid". */
    if (size != needed && (strlen(start) < got || !strcasestr(start, "solid")))
        refuse(mesh->path, DAMAGED_MESH "it has %zu bytes, but its header means %" PRIu64 "%s",
               size, needed,
               memmem(start, 16, "o\0l\0i\0d", 7) ? "; if it is UTF-16, save it as UTF-8" : "");

    if (mesh->geometry)
        mesh->geometry->is_z_up = true;
    if (size == needed)
        read_binary(mesh, file, facets);
    else
        read_as_text(mesh, file);
    close_input(file, mesh->path);
}
