#include "gltf.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

size_t gltf_count(const gltf_file *gltf, const char *array) {
    return json_array_size(json_object_get(gltf->root, array));
}

const json_t *gltf_item(const gltf_file *gltf, const char *array, size_t index) {
    const json_t *item = json_array_get(json_object_get(gltf->root, array), index);
    if (!json_is_object(item))
        refuse(gltf->path, "the mesh is damaged: it refers to %s[%zu], which it does not have",
               array, index);
    return item;
}

size_t gltf_whole(const gltf_file *gltf, const json_t *value, const char *what) {
    const double number = json_is_number(value) ? json_number_value(value) : -1;
    if (!(number >= 0 && number < 0x1p48) || number != (double)(size_t)number)
        refuse(gltf->path, "the mesh is damaged: a \"%s\" is missing or not a whole number", what);
    return (size_t)number;
}

size_t gltf_number(const gltf_file *gltf, const json_t *object, const char *key, size_t fallback) {
    const json_t *value = json_object_get(object, key);
    return value || fallback == REQUIRED ? gltf_whole(gltf, value, key) : fallback;
}

const char *gltf_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const json_t *gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

static uint32_t word_at(const uint8_t *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

/* Returns the JSON. Version 1 has its length in the same place. */
static byte_span split_glb(gltf_file *gltf, byte_span all) {
    enum { HEADER = 12, CHUNK_HEADER = 8 };
    if (all.size < HEADER + CHUNK_HEADER)
        refuse(gltf->path, "the mesh is truncated: it has %zu bytes", all.size);
    if (all.size < word_at(all.bytes + 8))
        refuse(gltf->path, "the mesh is truncated: it has %zu of %u bytes", all.size,
               word_at(all.bytes + 8));
    const byte_span json = {all.bytes + HEADER + CHUNK_HEADER, word_at(all.bytes + HEADER)};
    if (json.size > all.size - HEADER - CHUNK_HEADER)
        refuse(gltf->path, DAMAGED_MESH "its JSON runs past its end");
    const size_t next = (HEADER + CHUNK_HEADER + json.size + 3) / 4 * 4;
    if (next + CHUNK_HEADER <= all.size && memcmp(all.bytes + next + 4, "BIN", 4) == 0) {
        gltf->binary_chunk =
            (byte_span){all.bytes + next + CHUNK_HEADER, word_at(all.bytes + next)};
        if (gltf->binary_chunk.size > all.size - next - CHUNK_HEADER)
            refuse(gltf->path, DAMAGED_MESH "its binary chunk runs past its end");
    }
    return json;
}

/* Extensions and glTF 1 have URIs in places of their own. Jansson limits the depth. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void protect_uris(const char *path, json_t *value, const char *role) {
    if (*gltf_text(value, "uri"))
        protect_uri(path, gltf_text(value, "uri"), role);
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) protect_uris(path, member, role);
    for (size_t i = 0; i < json_array_size(value); i++)
        protect_uris(path, json_array_get(value, i), role);
}

void open_gltf(gltf_file *gltf, const char *path) {
    *gltf = (gltf_file){.path = path, .file = load_input(path, LARGEST_MESH_GIB)};
    byte_span json = {(const uint8_t *)gltf->file.bytes, gltf->file.size};
    if (strncmp(gltf->file.bytes, "glTF", 4) == 0)
        json = split_glb(gltf, json);
    const size_t mark = json.size >= 3 && memcmp(json.bytes, "\uFEFF", 3) == 0 ? 3 : 0;
    json_error_t error;
    gltf->root =
        json_loadb((const char *)json.bytes + mark, json.size - mark,
                   JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    if (!gltf->root &&
        (json_error_code(&error) == json_error_invalid_utf8 || (json.size > 1 && !json.bytes[1])))
        refuse(path, "line %d: it is not JSON in UTF-8, as glTF must be", error.line);
    if (!gltf->root)
        refuse(path, DAMAGED_MESH "line %d: %s", error.line, error.text);
    if (!json_is_object(gltf->root))
        refuse(path, "it is not a glTF mesh, whatever its name");

    const char *key;
    json_t *member;
    json_object_foreach(gltf->root, key, member)
        protect_uris(path, member,
                     strcmp(key, "buffers") == 0  ? "a buffer of the input"
                     : strcmp(key, "images") == 0 ? "an image of the input"
                                                  : "a file that the input refers to");
    gltf->buffers = allocate(gltf_count(gltf, "buffers"), sizeof *gltf->buffers);
    gltf->views = allocate(gltf_count(gltf, "bufferViews"), sizeof *gltf->views);
}

static void free_data(gltf_data *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(all[i].allocated);
        if (all[i].mapped)
            munmap(all[i].mapped, all[i].span.size);
    }
    free(all);
}

void close_gltf(gltf_file *gltf) {
    free_data(gltf->buffers, gltf_count(gltf, "buffers"));
    free_data(gltf->views, gltf_count(gltf, "bufferViews"));
    npk_codec_close(gltf->codec);
    json_decref(gltf->root);
    free(gltf->file.bytes);
}
