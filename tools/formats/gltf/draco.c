/* assimp decodes Draco. It is handed one primitive at a time, and no indices, so that no version of
 * it can reorder meshes or renumber vertices, and it opens no file. */
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

#define DRACO "KHR_draco_mesh_compression"

static size_t attribute(const gltf_file *gltf, const json_t *object, const char *name) {
    return gltf_number(gltf, json_object_get(object, "attributes"), name, REQUIRED);
}

const json_t *draco_of(const gltf_file *gltf, const json_t *primitive) {
    const json_t *draco = gltf_extension(primitive, DRACO);
    if (!json_object_get(json_object_get(draco, "attributes"), "NORMAL"))
        return NULL;
#ifndef HAVE_ASSIMP
    if (json_object_get(gltf_item(gltf, "accessors", attribute(gltf, primitive, "NORMAL")),
                        "bufferView"))
        return NULL;
#endif
    (void)gltf;
    return draco;
}

bool has_draco_tangents(const gltf_file *gltf, const json_t *primitive) {
    return json_object_get(json_object_get(draco_of(gltf, primitive), "attributes"), "TANGENT");
}

/* The normals stand in for the positions too. Without indices, assimp wants whole triangles or a
 * strip. */
static file_contents lone_primitive(byte_span compressed, const char *ids, size_t count,
                                    bool frames) {
    char *json = text_of(
        "{'asset':{'version':'2.0'},'extensionsUsed':['" DRACO "'],"
        "'extensionsRequired':['" DRACO "'],'scenes':[{'nodes':[0]}],"
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'mode':5,'attributes':{'POSITION':0,"
        "'NORMAL':0%s},'extensions':{'" DRACO "':{'bufferView':0,'attributes':{%s}}}}]}],"
        "'accessors':[{'type':'VEC3','componentType':5126,'count':%zu},"
        "{'type':'VEC4','componentType':5126,'count':%zu}],'bufferViews':[{'buffer':0,"
        "'byteLength':%zu}],'buffers':[{'byteLength':%zu}]}   ",
        frames ? ",'TANGENT':1" : "", ids, count, count, compressed.size, compressed.size);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    const uint32_t text = (uint32_t)strlen(json) / 4 * 4;
    const uint32_t data = (uint32_t)(compressed.size + 3) / 4 * 4;
    const file_contents glb = {allocate(29 + (size_t)text + data, 1), 28 + (size_t)text + data};
    char *at = mempcpy(glb.bytes, "glTF", 4);
    at = mempcpy(at, (uint32_t[]){2, (uint32_t)glb.size, text}, 12);
    at = mempcpy(mempcpy(at, "JSON", 4), json, text);
    at = mempcpy(mempcpy(at, &data, 4), "BIN", 4);
    memcpy(at, compressed.bytes, compressed.size);
    free(json);
    return glb;
}

static void ignore_size(void *context, image_size size) { (void)context, (void)size; }

typedef struct {
    char *items;
    size_t item_size, count, filled;
} decoded;

static void keep(void *context, void *items, size_t count) {
    decoded *all = context;
    if (all->filled + count <= all->count)
        memcpy(all->items + all->filled * all->item_size, items, count * all->item_size);
    all->filled += count;
}

void *read_draco(gltf_file *gltf, const json_t *primitive, bool frames) {
    const json_t *draco = draco_of(gltf, primitive);
    const byte_span compressed = gltf_view(gltf, gltf_number(gltf, draco, "bufferView", REQUIRED));
    if (compressed.size >> 30 >= LARGEST_MESH_GIB)
        refuse(gltf->path, "a Draco primitive exceeds the limit of %d GiB", LARGEST_MESH_GIB);
    const size_t count = accessor_count(gltf, attribute(gltf, primitive, "NORMAL"));
    const size_t normals = attribute(gltf, draco, "NORMAL");
    char *ids =
        frames ? text_of("'NORMAL':%zu,'TANGENT':%zu", normals, attribute(gltf, draco, "TANGENT"))
               : text_of("'NORMAL':%zu", normals);
    const file_contents glb = lone_primitive(compressed, ids, count, frames);
    decoded all = {allocate(count, item_size(frames)), item_size(frames), count, 0};
    decode_draco(&(normal_source){.path = gltf->path, .frames = frames}, glb,
                 &(sink){ignore_size, keep, &all});
    if (all.filled != count)
        refuse(gltf->path, DAMAGED_MESH "Draco gives %zu vertices, not %zu", all.filled, count);
    free(glb.bytes);
    free(ids);
    return all.items;
}
