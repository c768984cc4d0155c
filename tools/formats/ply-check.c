/* A PLY's header declares everything in its body, so the two can be compared. assimp then gets
 * the vertices alone, because it misreads those that come after an element it does not know. */
#include "mesh-check.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lines.h"

enum { MOST_ELEMENTS = 32, MOST_PROPERTIES = 256 };

typedef struct {
    uint8_t size;
    uint8_t count_size; /* 0 unless it is a list */
} property;

typedef struct {
    const char *start, *end;
} span;

typedef struct {
    char name[64];
    uint64_t count;
    property properties[MOST_PROPERTIES];
    size_t property_count;
    unsigned axes; /* a bit for each of nx, ny and nz */
    span declarations, items;
} element;

typedef struct {
    bool is_text, is_big_endian;
    element elements[MOST_ELEMENTS];
    size_t element_count;
} ply_header;

static uint8_t size_of_type(const char *type) {
    static const char *const names[] = {" char uchar int8 uint8 ", " short ushort int16 uint16 ",
                                        " int uint float int32 uint32 float32 ",
                                        " double float64 "};
    char word[80];
    snprintf(word, sizeof word, " %s ", type);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(names[i], word))
            return (uint8_t)(1 << i);
    return 0;
}

/* False if the line is malformed. Comments and unknown lines pass. */
static bool declare(ply_header *header, const char *line) {
    char words[4][64] = {""}, *end;
    sscanf(line, "%63s %63s %63s %63s", words[0], words[1], words[2], words[3]);
    if (strcmp(words[0], "format") == 0) {
        header->is_text = strcmp(words[1], "ascii") == 0;
        header->is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
    } else if (strcmp(words[0], "element") == 0) {
        if (header->element_count == MOST_ELEMENTS)
            return false;
        element *added = &header->elements[header->element_count++];
        memcpy(added->name, words[1], sizeof added->name);
        added->count = strtoull(words[2], &end, 10);
        return end > words[2] && !*end;
    } else if (strcmp(words[0], "property") == 0) {
        if (!header->element_count)
            return false;
        element *last = &header->elements[header->element_count - 1];
        const bool is_list = strcmp(words[1], "list") == 0;
        const property added = {size_of_type(words[is_list ? 3 : 1]),
                                is_list ? size_of_type(words[2]) : 0};
        if (last->property_count == MOST_PROPERTIES || !added.size ||
            (is_list && !added.count_size))
            return false;
        last->properties[last->property_count++] = added;
        if (words[2][0] == 'n' && words[2][1] >= 'x' && words[2][1] <= 'z' && !words[2][2])
            last->axes |= 1u << (words[2][1] - 'x');
    }
    return true;
}

/* Each of these moves past one item of an element, or returns false. */
static bool skip_text_item(const char **at, const element *kind) {
    for (size_t i = 0; i < kind->property_count; i++) {
        double count = 1, value;
        if (kind->properties[i].count_size && !take_number(at, &count))
            return false;
        for (size_t k = 0; (double)k < count; k++)
            if (!take_number(at, &value))
                return false;
    }
    return *(*at)++ == '\n';
}

static bool skip_binary_item(const char **at, const char *end, const element *kind,
                             bool is_big_endian) {
    for (size_t i = 0; i < kind->property_count; i++) {
        const property next = kind->properties[i];
        uint64_t count = !next.count_size;
        if (end - *at < next.count_size)
            return false;
        for (size_t k = 0; k < next.count_size; k++)
            count = count << 8 | (uint8_t)(*at)[is_big_endian ? k : next.count_size - 1 - k];
        *at += next.count_size;
        if (count > (uint64_t)(end - *at) / next.size)
            return false;
        *at += count * next.size;
    }
    return true;
}

static char *check_body(ply_header *header, const char *at, const char *end) {
    for (size_t i = 0; i < header->element_count; i++) {
        element *kind = &header->elements[i];
        kind->items.start = at;
        for (uint64_t item = 0; item < kind->count && kind->property_count; item++)
            if (header->is_text ? !skip_text_item(&at, kind)
                                : !skip_binary_item(&at, end, kind, header->is_big_endian))
                return text_of("the mesh is truncated or damaged: %s %ju of %ju is missing, or not "
                               "as the header declares",
                               kind->name, (uintmax_t)item + 1, (uintmax_t)kind->count);
        kind->items.end = at;
    }
    /* A copy in text mode adds bytes to a binary body, and shifts all that follows them. */
    if (at + strspn(at, "\r\n") < end)
        return text_of("the mesh is damaged: it has %td bytes more than its header declares",
                       end - at);
    return NULL;
}

static char *read_header(ply_header *header, const char **at) {
    for (;;) {
        const char *start = *at;
        const size_t length = strcspn(start, "\r\n");
        char line[256];
        snprintf(line, sizeof line, "%.*s", (int)(length < 255 ? length : 255), *at);
        if (!(*at)[length])
            return text_of("the mesh is truncated or damaged: its header stops before end_header");
        *at += length + 1 + (strncmp(*at + length, "\r\n", 2) == 0);
        if (strncmp(line + strspn(line, " \t"), "end_header", 10) == 0)
            return NULL;
        if (!declare(header, line))
            return text_of("the mesh is damaged: its header has \"%.80s\"", line);
        if (header->element_count) {
            span *lines = &header->elements[header->element_count - 1].declarations;
            *lines = (span){lines->start ? lines->start : start, *at};
        }
    }
}

static void keep_only(file_contents *file, const ply_header *header, const element *vertices) {
    const span lines = vertices->declarations, items = vertices->items;
    file_contents declared = {text_of("%.*s", (int)(lines.end - lines.start), lines.start), 0};
    tidy_text(&declared);
    /* The CR keeps assimp from taking a first byte of 10 as part of the line's end. */
    char *head = text_of("ply\nformat %s 1.0\n%send_header\r\n",
                         header->is_text         ? "ascii"
                         : header->is_big_endian ? "binary_big_endian"
                                                 : "binary_little_endian",
                         declared.bytes);
    const size_t size = (size_t)(items.end - items.start);
    *file = (file_contents){allocate(strlen(head) + size + 2, 1), strlen(head) + size};
    memcpy(stpcpy(file->bytes, head), items.start, size);
    free(declared.bytes);
    free(head);
}

char *check_ply(file_contents *file, const char *path) {
    const char *body = file->bytes + strspn(file->bytes, " \t\r\n");
    if (strncasecmp(body, "ply", 3) != 0)
        return text_of(strlen(file->bytes) < 4 && file->size > 4
                           ? "it has " ZERO_BYTE_PROBLEM
                           : "it is not a PLY mesh, whatever its name");
    ply_header header = {0};
    char *problem = read_header(&header, &body);
    if (!problem && header.is_text) {
        warn_of_open_end(file, path);
        tidy_text(file);
        header = (ply_header){0};
        body = file->bytes;
        problem = read_header(&header, &body);
    }
    if (!problem)
        problem = check_body(&header, body, file->bytes + file->size);
    if (problem)
        return problem;
    for (size_t i = 0; i < header.element_count; i++) {
        const element *kind = &header.elements[i];
        if (strcmp(kind->name, "vertex") == 0 && kind->axes == 7 && kind->count) {
            keep_only(file, &header, kind);
            return NULL;
        }
    }
    return text_of(NO_NORMALS_PROBLEM ", as the vertex properties nx, ny and nz");
}
