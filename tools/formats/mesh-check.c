#include "mesh-check.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lines.h"

void tidy_text(file_contents *file) {
    char *end = file->bytes;
    for (const char *line = end; *(line += strspn(line, " \t\r\n\x1A"));) {
        const size_t length = strcspn(line, "\r\n");
        const char *next = line + length + (line[length] != '\0');
        end = (char *)memmove(end, line, length) + length;
        while (end[-1] == ' ' || end[-1] == '\t')
            end--;
        *end++ = '\n';
        if (end > next)
            break; /* the last line had no end, and the new one has replaced the NUL */
        line = next;
    }
    *end = '\0';
    file->size = (size_t)(end - file->bytes);
    for (char *comma = file->bytes; (comma = strchr(comma, ',')); comma++)
        if (isdigit((unsigned char)comma[1]))
            *comma = '.';
}

bool warn_of_open_end(const file_contents *file, const char *path) {
    const bool is_open = file->size && !strchr("\r\n\x1A", file->bytes[file->size - 1]);
    if (is_open)
        warn_about(path, "its last line has no end; check that the file is not truncated");
    return is_open;
}

bool take_number(const char **at, double *value) {
    const char *start = *at + strspn(*at, " \t");
    char *end;
    *value = strtod(start, &end);
    *at = end;
    return !isspace((unsigned char)*start) && end > start && isspace((unsigned char)*end);
}

static bool starts_with_word(const char *line, const char *word) {
    return strncmp(line, word, strlen(word)) == 0 && isspace((unsigned char)line[strlen(word)]);
}

static char *bad_line(const char *line, const char *expected) {
    const size_t length = strcspn(line, "\n");
    return text_of("the mesh is truncated or damaged: \"%.*s\" should have %s",
                   (int)(length < 80 ? length : 80), line, expected);
}

static bool is_vector(const char *at) {
    double value;
    for (int axis = 0; axis < 3; axis++)
        if (!take_number(&at, &value))
            return false;
    return at[strspn(at, " \t")] == '\n';
}

typedef struct {
    int64_t vertices, normals, faces, bare_faces;
    int64_t highest_normal; /* that a face uses */
    bool ends_in_vertices;
} obj_census;

/* A corner is v, v/t, v//n or v/t/n. A face has three or more, all with normals or all without. */
static bool count_face(obj_census *obj, const char *at) {
    size_t corners = 0, with_normals = 0;
    for (; *(at += strspn(at, " \t")) != '\n'; corners++) {
        const char *end = at + strcspn(at, " \t\n");
        for (size_t slashes = 0; at < end; at++) {
            if (*at != '/' || ++slashes != 2 || at + 1 == end)
                continue;
            const int64_t index = strtoll(at + 1, NULL, 10); /* negative ones count backwards */
            if (!index || index < -obj->normals)
                return false;
            obj->highest_normal = index > obj->highest_normal ? index : obj->highest_normal;
            with_normals++;
        }
    }
    obj->faces++;
    obj->bare_faces += !with_normals;
    return corners >= 3 && (!with_normals || with_normals == corners);
}

static void join_continued_line(char *line) {
    for (char *end; (end = strchr(line, '\n'))[-1] == '\\' && end[1]; line = end)
        memset(end - 1, ' ', 2);
}

/* assimp would read it as more corners. */
static void blank_comment(char *line) {
    char *comment = line + strcspn(line, "#\n");
    memset(comment, ' ', strcspn(comment, "\n"));
}

static char *count_line(obj_census *obj, char *line) {
    if (!strchr("vflp", *line))
        return NULL;
    join_continued_line(line);
    blank_comment(line);
    obj->ends_in_vertices = *line == 'v';
    obj->vertices += starts_with_word(line, "v");
    obj->normals += starts_with_word(line, "vn");
    if (starts_with_word(line, "vn") && !is_vector(line + 2))
        return bad_line(line, "three numbers");
    if (starts_with_word(line, "f") && !count_face(obj, line + 1))
        return bad_line(line, "three or more corners of one form");
    if (*line == 'l' || *line == 'p')
        *line = '#'; /* assimp would give lines and points normals of zero */
    return NULL;
}

/* An OBJ declares no counts and has no end mark, so a cut shows only by what it leaves behind. */
static char *check_obj(file_contents *file, const char *path) {
    const bool is_open_ended = warn_of_open_end(file, path);
    tidy_text(file);
    obj_census obj = {0};
    for (char *line = file->bytes; *line; line = strchr(line, '\n') + 1) {
        char *problem = count_line(&obj, line);
        if (problem)
            return problem;
    }
    if (!obj.normals || (obj.faces && obj.bare_faces == obj.faces))
        return text_of(NO_NORMALS_PROBLEM);
    if (!obj.faces && obj.normals != obj.vertices)
        return text_of("the mesh is truncated: it has %" PRId64 " vertices and %" PRId64
                       " normals, but no faces",
                       obj.vertices, obj.normals);
    if (obj.highest_normal > obj.normals)
        return text_of("the mesh is truncated or damaged: a face uses normal %" PRId64
                       " of %" PRId64,
                       obj.highest_normal, obj.normals);
    if (obj.faces && obj.ends_in_vertices && is_open_ended)
        return text_of("the mesh is truncated: it stops among vertices that no face uses");
    if (obj.faces && obj.ends_in_vertices)
        warn_about(path, "it ends in vertices that no face uses; check that it is not truncated");
    if (obj.bare_faces)
        warn_about(path, "%" PRId64 " of %" PRId64 " faces have no normals", obj.bare_faces,
                   obj.faces);
    return NULL;
}

static char *check_stl(file_contents *file) {
    enum { HEADER = 84, FACET = 50 };
    uint32_t facets = 0;
    if (file->size >= HEADER)
        memcpy(&facets, file->bytes + HEADER - sizeof facets, sizeof facets);
    const uint64_t needed = HEADER + (uint64_t)FACET * facets;
    if (file->size == needed)
        return NULL;
    if (strlen(file->bytes) < file->size || !strcasestr(file->bytes, "solid"))
        return text_of(
            "the mesh is truncated or damaged: it has %zu bytes, but its header means %ju",
            file->size, (uintmax_t)needed);
    tidy_text(file);
    for (char *at = file->bytes; *at; at++)
        *at = (char)tolower((unsigned char)*at); /* some CAD programs shout */
    const char *last = file->bytes;
    for (const char *line = last; *line; line = strchr(line, '\n') + 1) {
        const char *vector = line + strlen("facet");
        if (starts_with_word(line, "facet") &&
            starts_with_word(vector += strspn(vector, " \t"), "normal") &&
            !is_vector(vector + strlen("normal")))
            return bad_line(line, "three numbers");
        last = line;
    }
    return strncmp(last, "endsolid", 8) == 0 || strncmp(last, "end solid", 9) == 0
               ? NULL
               : text_of("the mesh is truncated: it does not end with endsolid");
}

static char *check_glb(const file_contents *file) {
    uint32_t header[3] = {0}; /* magic, version, length */
    memcpy(header, file->bytes, file->size < sizeof header ? 0 : sizeof header);
    if (strncmp(file->bytes, "glTF", 4) == 0 && file->size < header[2])
        return text_of("the mesh is truncated: it has %zu of %u bytes", file->size, header[2]);
    return NULL;
}

static void drop_byte_order_mark(file_contents *file) {
    if (strncmp(file->bytes, "\uFEFF", 3) == 0) {
        file->bytes += 3;
        file->size -= 3;
    }
}

char *check_mesh(file_contents *file, const char *path) {
    drop_byte_order_mark(file);
    if (has_extension(path, ".obj"))
        return strlen(file->bytes) < file->size ? text_of("it has " ZERO_BYTE_PROBLEM)
                                                : check_obj(file, path);
    if (has_extension(path, ".ply"))
        return check_ply(file, path);
    if (has_extension(path, ".stl"))
        return check_stl(file);
    return has_extension(path, ".glb") ? check_glb(file) : NULL;
}
