/* OBJ, a line at a time. It declares no counts and has no end mark, so a cut shows only by what it
 * leaves behind. Lines and points have no normals, and are passed over. */
#include "obj.h"

#include <stdlib.h>
#include <string.h>

#include "mesh-text.h"
#include "mesh.h"

typedef struct {
    mesh_text text;
    obj_groups groups;
    json_t *libraries;
    normal *normals;
    uint32_t *corners; /* each one's normal, from 1; 0 for none */
    size_t vertex_count, normal_count, corner_count, faces, bare_faces;
    size_t highest_vertex, highest_normal; /* that a face uses */
    bool ends_in_vertices;
} obj_file;

/* From 1; 0 if it is no index. Negative ones count back from the `known` so far. */
static uint32_t take_index(const char **at, size_t known, size_t *highest) {
    char *end;
    const int64_t given = strtoll(*at, &end, 10);
    const int64_t index = given < 0 ? (int64_t)known + 1 + given : given;
    *at = end;
    if (index < 1 || index > UINT32_MAX)
        return 0;
    *highest = (size_t)index > *highest ? (size_t)index : *highest;
    return (uint32_t)index;
}

/* A corner is v, v/t, v//n or v/t/n. A face has three or more, all with normals or all without. */
static bool take_face(obj_file *obj, const char *at) {
    const size_t first = obj->corner_count;
    size_t with_normals = 0;
    for (cell corner; (corner = next_word(&at)).length;) {
        const char *part = corner.text;
        if (!take_index(&part, obj->vertex_count, &obj->highest_vertex))
            return false;
        const char *slash = *part == '/' ? memchr(part + 1, '/', (size_t)(at - part - 1)) : NULL;
        uint32_t index = 0;
        if (slash && ++slash < at &&
            !(index = take_index(&slash, obj->normal_count, &obj->highest_normal)))
            return false;
        with_normals += index != 0;
        obj->corners = grow(obj->corners, obj->corner_count, sizeof *obj->corners);
        obj->corners[obj->corner_count++] = index;
    }
    const size_t count = obj->corner_count - first;
    obj->faces++;
    obj->bare_faces += !with_normals;
    add_obj_face(&obj->groups, first, count, with_normals);
    return count >= 3 && (!with_normals || with_normals == count);
}

/* The line with those that a backslash joins to it, to free; NULL if there are none. */
static char *continued(mesh_text *text, const char *line) {
    if (line[strlen(line) - 1] != '\\')
        return NULL;
    char *whole = NULL;
    for (size_t length = 0; line; line = next_mesh_line(text)) {
        for (; *line; line++) {
            whole = grow(whole, length, 1);
            whole[length++] = *line;
        }
        const bool goes_on = line[-1] == '\\';
        whole = grow(whole, length, 1);
        whole[length] = '\0';
        if (!goes_on)
            break;
        whole[length - 1] = ' ';
    }
    return whole;
}

static void take_geometry(obj_file *obj, char *line) {
    *strchrnul(line, '#') = '\0';
    const char *at = line;
    const cell keyword = next_word(&at);
    obj->ends_in_vertices = (*line | ' ') == 'v';
    if (is_word(keyword, "v")) {
        obj->vertex_count++;
    } else if (is_word(keyword, "vn")) {
        obj->normals = grow(obj->normals, obj->normal_count, sizeof *obj->normals);
        if (!read_vector(&obj->normals[obj->normal_count++], at))
            refuse_line(&obj->text, line, "three numbers");
    } else if (is_word(keyword, "f") && !take_face(obj, at)) {
        refuse_line(&obj->text, line, "three or more corners of one form");
    }
}

static void take_line(obj_file *obj, char *line) {
    if (strchr("vflpVFLP", *line)) {
        char *whole = continued(&obj->text, line);
        take_geometry(obj, whole ? whole : line);
        free(whole);
        return;
    }
    const char *name = line;
    const cell keyword = next_word(&name);
    name += strspn(name, " \t");
    if (is_word(keyword, "o")) {
        start_obj_object(&obj->groups, name);
    } else if (is_word(keyword, "g")) {
        start_obj_group(&obj->groups, name);
    } else if (is_word(keyword, "usemtl")) {
        use_obj_material(&obj->groups, name);
    } else if (is_word(keyword, "mtllib") && !json_object_get(obj->libraries, name)) {
        json_object_set_new_nocheck(obj->libraries, name, json_true());
        protect_materials(obj->text.path, name);
    }
}

static void check_whole(const obj_file *obj, bool file_order) {
    const char *path = obj->text.path;
    if (!obj->normal_count)
        refuse(path, NO_NORMALS_PROBLEM);
    if (obj->faces && obj->bare_faces == obj->faces && !file_order)
        refuse(path, "the mesh has no normals on its faces; --order file reads its vn lines");
    if (!obj->faces && obj->normal_count != obj->vertex_count)
        refuse(path, "the mesh is truncated: it has %zu vertices and %zu normals, but no faces",
               obj->vertex_count, obj->normal_count);
    if (obj->highest_normal > obj->normal_count)
        refuse(path, DAMAGED_MESH "a face uses normal %zu of %zu", obj->highest_normal,
               obj->normal_count);
    if (obj->highest_vertex > obj->vertex_count)
        refuse(path, DAMAGED_MESH "a face uses vertex %zu of %zu", obj->highest_vertex,
               obj->vertex_count);
    if (obj->faces && obj->ends_in_vertices && obj->text.is_open_ended)
        refuse(path, "the mesh is truncated: it stops among vertices that no face uses");
    warn_of_open_end(&obj->text);
    if (obj->faces && obj->ends_in_vertices)
        warn_about(path, "it ends in vertices that no face uses; check that it is not truncated");
    if (obj->bare_faces && !file_order)
        warn_about(path, "%zu of %zu faces have no normals", obj->bare_faces, obj->faces);
}

static void send_corners(obj_file *obj, const normal_source *source, normal_queue *queue) {
    const obj_groups *groups = &obj->groups;
    size_t bare = 0;
    const char *first_bare = NULL;
    sort_obj_runs(&obj->groups);
    for (const obj_run *run = groups->runs; run < groups->runs + groups->run_count; run++) {
        const obj_object *object = &groups->objects[run->object];
        if (!groups->batches[run->batch].has_normals) {
            first_bare = bare++ ? first_bare : object->name;
            continue;
        }
        send_part(source, &(mesh_part){object->number, run->primitive, object->name, run->material,
                                       queue->count, run->count});
        for (size_t i = run->first; i < run->first + run->count; i++)
            queue_normal(queue, obj->corners[i] ? obj->normals[obj->corners[i] - 1] : (normal){0});
    }
    if (bare)
        warn_about(source->path, BARE_MESHES_WARNING, bare, groups->run_count, first_bare);
}

void read_obj(const normal_source *source, const sink *to) {
    obj_file obj = {.text = {source->path, {.file = open_input(source->path)}, false},
                    .libraries = json_object()};
    require_size(obj.text.lines.file, source->path, LARGEST_MESH_GIB);
    for (char *line; (line = next_mesh_line(&obj.text));)
        take_line(&obj, line);
    close_input(obj.text.lines.file, source->path);
    check_whole(&obj, source->file_order);

    normal_queue queue = {.to = to};
    to->begin(to->context, (image_size){0, 0});
    if (obj.faces && !source->file_order) {
        send_corners(&obj, source, &queue);
    } else {
        send_part(source, &(mesh_part){.count = obj.normal_count});
        for (size_t i = 0; i < obj.normal_count; i++)
            queue_normal(&queue, obj.normals[i]);
    }
    flush_normals(&queue);
    free_obj_groups(&obj.groups);
    json_decref(obj.libraries);
    free(obj.text.lines.text);
    free(obj.normals);
    free(obj.corners);
}
