/* The parts of the glTF 2 reader. Each checks what it uses, and stops the command if it is bad. */
#ifndef NORMPACK_FORMATS_GLTF_H
#define NORMPACK_FORMATS_GLTF_H

#include <jansson.h>

#include <normpack/normpack.h>

#include <tools/formats/mesh/arrays.h>

#define DRACO "KHR_draco_mesh_compression"
#define PACKED_FRAMES "NORMPACK_frames"
#define FRAME_ATTRIBUTE "_NORMPACK_FRAME"
#define LARGEST_DATA ((size_t)LARGEST_MESH_GIB << 30)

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
    size_t decoded;   /* bytes of all the compressed views */
    npk_codec *codec; /* of the last primitive with PACKED_FRAMES */
} gltf_file;

/* ---- file.c: the container and its JSON */

/* Also protects every file that it refers to. */
void open_gltf(gltf_file *gltf, const char *path);
void close_gltf(gltf_file *gltf);

#define REQUIRED SIZE_MAX
#define ABSENT (SIZE_MAX - 1)

size_t gltf_count(const gltf_file *gltf, const char *array);
const json_t *gltf_item(const gltf_file *gltf, const char *array, size_t index);
/* A whole number below 2^48. `what` names it in messages. */
size_t gltf_whole(const gltf_file *gltf, const json_t *value, const char *what);
/* The same under a key, or `fallback` if that is absent and not REQUIRED. */
size_t gltf_number(const gltf_file *gltf, const json_t *object, const char *key, size_t fallback);
/* "" if it is absent. */
const char *gltf_text(const json_t *object, const char *key);
const json_t *gltf_extension(const json_t *object, const char *name);

/* ---- buffer.c */

void protect_uri(const char *path, const char *uri, const char *role);
/* The bytes that a view's buffer, byteOffset and byteLength give, or those of its extension. */
byte_span gltf_range(gltf_file *gltf, const json_t *range);

/* ---- meshopt.c */

/* Decompressed, if it was compressed. */
byte_span gltf_view(gltf_file *gltf, size_t index);

/* ---- accessor.c */

typedef struct {
    const uint8_t *first;
    size_t stride;
} elements;

size_t accessor_count(const gltf_file *gltf, size_t index);
/* Whether its integers stand for -1 to 1. Those of a direction always do. */
bool is_normalized(const gltf_file *gltf, size_t index, attribute which);
/* All its values, to free. */
float *read_attribute(gltf_file *gltf, size_t index, attribute which);
uint32_t *read_indices(gltf_file *gltf, size_t index);
/* Those of a FRAME_ATTRIBUTE. */
elements locate_codes(gltf_file *gltf, size_t index);

/* ---- primitive.c, draco.c and frames.c */

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

extern const char *const attribute_names[ATTRIBUTE_COUNT];

/* Its number among the "attributes" of a primitive or of its Draco extension, or ABSENT. */
size_t gltf_attribute(const gltf_file *gltf, const json_t *object, attribute which);
/* The accessor that holds its NORMALS or TANGENTS, as they are or as PACKED_FRAMES; or ABSENT. */
size_t direction_accessor(const gltf_file *gltf, const json_t *primitive, attribute which);
/* What the mesh wants of a primitive that has normals; and as much of that as an extension has. */
mesh_arrays read_primitive(gltf_file *gltf, const json_t *primitive, const mesh_model *mesh);
mesh_arrays read_draco(gltf_file *gltf, const json_t *primitive, const mesh_model *mesh);
mesh_arrays read_frames(gltf_file *gltf, const json_t *primitive, const mesh_model *mesh);

/* ---- scene.c */

/* `to_world` is NULL outside the default scene. */
typedef void mesh_visitor(void *context, size_t mesh, const transform *to_world);
/* Each node that has a mesh, in the default order. */
void visit_meshes(const gltf_file *gltf, mesh_visitor *visit, void *context);

#endif
