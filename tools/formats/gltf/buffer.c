/* A glTF's buffers: in the GLB, in a data URI, or in a local file. */
#include "gltf.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tools/base/protect.h>

/* To free. `size` may exceed the result's strlen. */
static char *percent_decoded(const char *text, size_t *size) {
    char *result = allocate(strlen(text) + 1, 1);
    for (*size = 0; *text; text++) {
        const bool is_escape =
            *text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        result[(*size)++] =
            (char)(is_escape ? strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : *text);
        text += is_escape ? 2 : 0;
    }
    return result;
}

/* To free; NULL if it is not base64. */
static char *base64_decoded(const char *text, size_t *size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *result = allocate(strlen(text) + 1, 1);
    *size = 0;
    for (uint32_t bits = 0, held = 0; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit) {
            free(result);
            return NULL;
        }
        bits = (bits & 0xFF) << 6 | (uint32_t)(digit - digits);
        if ((held += 6) >= 8)
            result[(*size)++] = (char)(bits >> (held -= 8));
    }
    return result;
}

static bool is_data(const char *uri) { return strncasecmp(uri, "data:", 5) == 0; }

/* NULL if the URI is no local file's. */
static const char *local_part(const char *uri) {
    if (strncasecmp(uri, "file:///", 8) == 0)
        return uri + 7;
    const size_t scheme = strcspn(uri, ":/");
    return is_data(uri) || strncmp(uri + scheme, "://", 3) == 0 || strncmp(uri, "//", 2) == 0 ? NULL
                                                                                              : uri;
}

/* Some exporters write a name as it is, so "100%25.bin" may mean either of two files. */
void protect_uri(const char *path, const char *uri, const char *role) {
    if (!local_part(uri))
        return;
    char *name = percent_decoded(local_part(uri), &(size_t){0});
    protect_referred(path, name, role);
    if (strchr(uri, '%'))
        protect_referred(path, local_part(uri), role);
    free(name);
}

static char *buffer_path(const gltf_file *gltf, const char *uri) {
    if (!local_part(uri))
        refuse(gltf->path, "its buffer is at %.200s, and only local files are opened", uri);
    char *name = percent_decoded(local_part(uri), &(size_t){0});
    char *path = referred_path(gltf->path, name);
    char *literal = referred_path(gltf->path, local_part(uri));
    const bool is_literal = access(path, F_OK) != 0 && access(literal, F_OK) == 0;
    free(name);
    free(is_literal ? path : literal);
    return is_literal ? literal : path;
}

static void map_file(gltf_data *buffer, const gltf_file *gltf, const char *uri) {
    char *path = buffer_path(gltf, uri);
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct stat status = {0};
    const char *fault = file < 0 || fstat(file, &status) != 0 ? strerror(errno)
                        : S_ISREG(status.st_mode)             ? NULL
                                                              : "it is not a regular file";
    void *bytes = fault || !status.st_size
                      ? NULL
                      : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED)
        fault = strerror(errno);
    if (file >= 0)
        close(file);
    if (fault)
        refuse(gltf->path, "cannot read its buffer %s: %s", path, fault);
    *buffer = (gltf_data){{bytes, (size_t)status.st_size}, .mapped = bytes};
    free(path);
}

static void decode_data(gltf_data *buffer, const gltf_file *gltf, const char *uri) {
    const char *comma = strchr(uri, ',');
    const bool is_base64 = comma && comma - uri >= 7 && strncasecmp(comma - 7, ";base64", 7) == 0;
    if (comma)
        buffer->allocated =
            (is_base64 ? base64_decoded : percent_decoded)(comma + 1, &buffer->span.size);
    if (!(buffer->span.bytes = buffer->allocated))
        refuse(gltf->path, "the mesh is damaged: the data URI of a buffer is not base64");
}

static byte_span load_buffer(gltf_file *gltf, size_t index) {
    const json_t *declared = gltf_item(gltf, "buffers", index);
    const char *uri = gltf_text(declared, "uri");
    gltf_data *buffer = &gltf->buffers[index];
    if (!*uri && !index)
        buffer->span = gltf->binary_chunk;
    else if (!buffer->span.bytes && *uri)
        (is_data(uri) ? decode_data : map_file)(buffer, gltf, uri);
    const size_t size = gltf_number(gltf, declared, "byteLength", buffer->span.size);
    if (size > buffer->span.size)
        refuse(gltf->path, DAMAGED_MESH "buffer %zu (%.200s) has %zu of its %zu bytes", index,
               *uri && !is_data(uri) ? uri : "embedded", buffer->span.size, size);
    return (byte_span){buffer->span.bytes, size};
}

byte_span gltf_range(gltf_file *gltf, const json_t *range) {
    const size_t index = gltf_number(gltf, range, "buffer", REQUIRED);
    const size_t offset = gltf_number(gltf, range, "byteOffset", 0);
    const size_t size = gltf_number(gltf, range, "byteLength", REQUIRED);
    const byte_span buffer = load_buffer(gltf, index);
    if (!size || offset + size > buffer.size)
        refuse(gltf->path,
               DAMAGED_MESH "a view wants %zu bytes from byte %zu of buffer %zu, "
                            "which has %zu",
               size, offset, index, buffer.size);
    return (byte_span){buffer.bytes + offset, size};
}
