#include "mesh-check.h"

#include <ctype.h>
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
}

void warn_of_open_end(const file_contents *file, const char *path) {
    if (file->size && !strchr("\r\n\x1A", file->bytes[file->size - 1]))
        warn_about(path, "its last line has no end; check that the file is not truncated");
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
    at += strspn(at, " \t");
    return *at == '\n' || *at == '#';
}

typedef enum { BAD_CORNERS, WITHOUT_NORMALS, WITH_NORMALS } corner_form;

/* A corner is v, v/t, v//n or v/t/n. A face has three or more, all with normals or all without. */
static corner_form form_of_corners(const char *at) {
    size_t corners = 0, with_normals = 0;
    for (; *(at += strspn(at, " \t")) != '\n' && *at != '#'; corners++) {
        size_t slashes = 0;
        for (; !strchr(" \t\n", *at); at++)
            slashes += *at == '/';
        with_normals += slashes == 2 && at[-1] != '/';
    }
    if (corners < 3 || (with_normals && with_normals < corners))
        return BAD_CORNERS;
    return with_normals ? WITH_NORMALS : WITHOUT_NORMALS;
}

static void join_continued_line(char *line) {
    for (char *end; (end = strchr(line, '\n'))[-1] == '\\' && end[1]; line = end)
        memset(end - 1, ' ', 2);
}

static char *check_obj(file_contents *file, const char *path) {
    warn_of_open_end(file, path);
    tidy_text(file);
    size_t vertices = 0, normals = 0, faces = 0, bare_faces = 0;
    bool ends_in_vertices = false;
    for (char *line = file->bytes; *line; line = strchr(line, '\n') + 1) {
        if (*line == 'f' || *line == 'v')
            join_continued_line(line);
        ends_in_vertices |= *line == 'v';
        vertices += starts_with_word(line, "v");
        if (starts_with_word(line, "vn")) {
            if (!is_vector(line + 2))
                return bad_line(line, "three numbers");
            normals++;
        } else if (starts_with_word(line, "f")) {
            const corner_form form = form_of_corners(line + 1);
            if (form == BAD_CORNERS)
                return bad_line(line, "three or more corners of one form");
            faces++;
            bare_faces += form == WITHOUT_NORMALS;
            ends_in_vertices = false;
        } else if (starts_with_word(line, "l") || starts_with_word(line, "p")) {
            ends_in_vertices = false;
        }
    }
    if (!faces && normals && normals != vertices)
        return text_of("the mesh is truncated: it has %zu vertices and %zu normals, but no faces",
                       vertices, normals);
    if (faces && bare_faces == faces)
        return text_of(NO_NORMALS_PROBLEM);
    if (bare_faces)
        warn_about(path, "%zu of %zu faces have no normals", bare_faces, faces);
    if (faces && ends_in_vertices)
        warn_about(path, "it ends in vertices that no face uses; check that it is not truncated");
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
