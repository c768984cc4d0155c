/* The parts of the glTF 2 reader. Each checks what it uses, and stops the command if it is bad. */
#ifndef NORMPACK_FORMATS_GLTF_H
#define NORMPACK_FORMATS_GLTF_H

#include <jansson.h>

#include <tools/formats/mesh/mesh.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
} byte_span;

/* A buffer or a compressed view, once it has been needed. */
typedef struct {
    byte_span span;
    void *allocated, *mapped;
} gltf_data;

typedef struct {
    const char *path;
    file_contents file;
    json_t *root;
    byte_span binary_chunk; /* of a GLB */
    gltf_data *buffers, *views;
    size_t decoded; /* bytes of all the compressed views */
} gltf_file;

typedef struct {
    normal t;
    float w;
} gltf_tangent;

/* ---- gltf-file.c: the container and its JSON */

/* Also protects every file that it refers to. */
void open_gltf(gltf_file *gltf, const char *path);
void close_gltf(gltf_file *gltf);

#define REQUIRED SIZE_MAX

size_t gltf_count(const gltf_file *gltf, const char *array);
const json_t *gltf_item(const gltf_file *gltf, const char *array, size_t index);
/* A whole number below 2^48. `what` names it in messages. */
size_t gltf_whole(const gltf_file *gltf, const json_t *value, const char *what);
/* The same under a key, or `fallback` if that is absent and not REQUIRED. */
size_t gltf_number(const gltf_file *gltf, const json_t *object, const char *key, size_t fallback);
/* "" if it is absent. */
const char *gltf_text(const json_t *object, const char *key);
const json_t *gltf_extension(const json_t *object, const char *name);

/* ---- gltf-buffer.c */

void protect_uri(const char *path, const char *uri, const char *role);
/* The bytes that a view's buffer, byteOffset and byteLength give, or those of its extension. */
byte_span gltf_range(gltf_file *gltf, const json_t *range);

/* ---- gltf-accessor.c */

/* Decompressed, if it was compressed. */
byte_span gltf_view(gltf_file *gltf, size_t index);
size_t accessor_count(const gltf_file *gltf, size_t index);
/* All its values, to free. */
normal *read_normal_accessor(gltf_file *gltf, size_t index);
gltf_tangent *read_tangent_accessor(gltf_file *gltf, size_t index);
normal *read_position_accessor(gltf_file *gltf, size_t index);
uint32_t *read_index_accessor(gltf_file *gltf, size_t index);

/* ---- gltf-draco.c */

/* NULL unless the primitive's normals must come from Draco. */
const json_t *draco_of(const gltf_file *gltf, const json_t *primitive);
bool has_draco_tangents(const gltf_file *gltf, const json_t *primitive);
/* Its normals, or with `frames` its frames, to free. */
void *read_draco(gltf_file *gltf, const json_t *primitive, bool frames);

/* ---- gltf-scene.c */

/* The meshes that the scene, the skins and the animations use, in the default order, to free. */
size_t *meshes_in_use(const gltf_file *gltf, size_t *count);

#endif
