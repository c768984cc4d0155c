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

/* The normals stand in for the positions too. Without indices, assimp wants whole triangles or a
 * strip. */
static file_contents lone_primitive(byte_span compressed, size_t id, size_t count) {
    char *json = text_of(
        "{'asset':{'version':'2.0'},'extensionsUsed':['" DRACO "'],"
        "'extensionsRequired':['" DRACO "'],'scenes':[{'nodes':[0]}],"
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'mode':5,'attributes':{'POSITION':0,"
        "'NORMAL':0},'extensions':{'" DRACO "':{'bufferView':0,'attributes':{'NORMAL':%zu}}}}]}],"
        "'accessors':[{'type':'VEC3','componentType':5126,'count':%zu}],'bufferViews':[{'buffer':0,"
        "'byteLength':%zu}],'buffers':[{'byteLength':%zu}]}   ",
        id, count, compressed.size, compressed.size);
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

static void pass_on(void *queue, void *items, size_t count) {
    for (size_t i = 0; i < count; i++)
        queue_normal(queue, ((const normal *)items)[i]);
}

void send_draco_normals(gltf_file *gltf, const json_t *primitive, const normal_source *source,
                        normal_queue *queue) {
    const json_t *draco = draco_of(gltf, primitive);
    const byte_span compressed = gltf_view(gltf, gltf_number(gltf, draco, "bufferView", REQUIRED));
    if (compressed.size >> 30 >= LARGEST_MESH_GIB)
        refuse(gltf->path, "a Draco primitive exceeds the limit of %d GiB", LARGEST_MESH_GIB);
    const file_contents glb =
        lone_primitive(compressed, attribute(gltf, draco, "NORMAL"),
                       accessor_count(gltf, attribute(gltf, primitive, "NORMAL")));
    decode_draco(source, glb, &(sink){ignore_size, pass_on, queue});
    free(glb.bytes);
}
