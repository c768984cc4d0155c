/* A glTF's accessors: strides, sparse values and quantization. */
#include "gltf.h"

#include <math.h>
#include <stdlib.h>

#include <tools/formats/io/scalar.h>

/* Its size is 0 if there is no such type. */
static scalar_type component_type(const gltf_file *gltf, const json_t *object) {
    enum { FIRST = 5120 };
    static const scalar_type types[] = {
        {SIGNED, 1, false}, {UNSIGNED, 1, false}, {SIGNED, 2, false},  {UNSIGNED, 2, false},
        {SIGNED, 0, false}, {UNSIGNED, 4, false}, {FLOATING, 4, false}};
    const size_t index = gltf_number(gltf, object, "componentType", REQUIRED) - FIRST;
    return index < COUNT_OF(types) ? types[index] : (scalar_type){0};
}

/* Where an object with a bufferView and a byteOffset has `count` elements of `size` bytes. */
static elements locate(gltf_file *gltf, const json_t *object, size_t count, size_t size) {
    const size_t index = gltf_number(gltf, object, "bufferView", REQUIRED);
    const size_t offset = gltf_number(gltf, object, "byteOffset", 0);
    const byte_span view = gltf_view(gltf, index);
    const size_t given = gltf_number(gltf, gltf_item(gltf, "bufferViews", index), "byteStride", 0);
    const size_t stride = given ? given : size;
    if (stride < size || offset + size > view.size ||
        count - 1 > (view.size - offset - size) / stride)
        refuse(gltf->path,
               DAMAGED_MESH "%zu elements of %zu bytes, %zu apart from byte %zu, do not fit in "
                            "view %zu, which has %zu",
               count, size, stride, offset, index, view.size);
    return (elements){view.bytes + offset, stride};
}

typedef struct {
    scalar_type type;
    size_t axes;
    float maximum; /* the integer that stands for 1, or 0 if the numbers are as they stand */
} vector_form;

static void read_vector(float *into, elements values, size_t index, vector_form form) {
    const uint8_t *at = values.first + index * values.stride;
    for (size_t axis = 0; axis < form.axes; axis++) {
        into[axis] = (float)scalar_at(at + axis * form.type.size, form.type);
        if (form.maximum > 0)
            into[axis] = fmaxf(into[axis] / form.maximum, -1);
    }
}

size_t accessor_count(const gltf_file *gltf, size_t index) {
    const size_t count = gltf_number(gltf, gltf_item(gltf, "accessors", index), "count", REQUIRED);
    if (count > LARGEST_DATA / sizeof(normal))
        refuse(gltf->path, "accessor %zu has %zu elements; the limit is %zu", index, count,
               LARGEST_DATA / sizeof(normal));
    return count;
}

static void apply_sparse(float *vectors, size_t count, gltf_file *gltf, const json_t *sparse,
                         vector_form form) {
    const json_t *indices = json_object_get(sparse, "indices");
    const size_t changes = gltf_number(gltf, sparse, "count", REQUIRED);
    const scalar_type index_type = component_type(gltf, indices);
    if (index_type.kind != UNSIGNED)
        refuse(gltf->path, "the mesh is damaged: its sparse indices are not unsigned integers");
    if (!changes)
        return;
    const elements places = locate(gltf, indices, changes, index_type.size);
    const elements values =
        locate(gltf, json_object_get(sparse, "values"), changes, form.axes * form.type.size);
    for (size_t i = 0; i < changes; i++) {
        const size_t place = (size_t)scalar_at(places.first + i * places.stride, index_type);
        if (place >= count)
            refuse(gltf->path, "the mesh is damaged: a sparse value is for element %zu of %zu",
                   place, count);
        read_vector(vectors + place * form.axes, values, i, form);
    }
}

static float *read_vectors(gltf_file *gltf, size_t index, scalar_type type, size_t axes,
                           bool normalized) {
    const json_t *accessor = gltf_item(gltf, "accessors", index);
    const json_t *sparse = json_object_get(accessor, "sparse");
    const size_t count = accessor_count(gltf, index);
    const float maximum = normalized && type.kind != FLOATING
                              ? ldexpf(1, 8 * type.size - (type.kind == SIGNED)) - 1
                              : 0;
    const bool has_view = json_object_get(accessor, "bufferView");
    const elements values =
        has_view ? locate(gltf, accessor, count, axes * type.size) : (elements){0};
    const vector_form form = {type, axes, maximum};
    float *vectors = allocate(count, axes * sizeof *vectors);
    for (size_t i = 0; has_view && i < count; i++)
        read_vector(vectors + i * axes, values, i, form);
    if (sparse)
        apply_sparse(vectors, count, gltf, sparse, form);
    return vectors;
}

bool is_normalized(const gltf_file *gltf, size_t index, attribute which) {
    return which != POSITIONS ||
           json_is_true(json_object_get(gltf_item(gltf, "accessors", index), "normalized"));
}

float *read_attribute(gltf_file *gltf, size_t index, attribute which) {
    const json_t *accessor = gltf_item(gltf, "accessors", index);
    const scalar_type type = component_type(gltf, accessor);
    const char *shape = axes_of(which) == 3 ? "VEC3" : "VEC4";
    if (strcmp(gltf_text(accessor, "type"), shape) != 0 || !type.size ||
        (type.kind == UNSIGNED && which != POSITIONS))
        refuse(gltf->path,
               "accessor %zu is a %.20s of component type %zu, but a %s is a %s of floats, "
               "or of signed bytes or shorts",
               index, gltf_text(accessor, "type"), gltf_number(gltf, accessor, "componentType", 0),
               attribute_names[which], shape);
    if (!json_object_get(accessor, "bufferView") && !json_object_get(accessor, "sparse"))
        refuse(gltf->path, "the mesh lacks a %s: accessor %zu has no data", attribute_names[which],
               index);
    return read_vectors(gltf, index, type, axes_of(which), is_normalized(gltf, index, which));
}

uint32_t *read_indices(gltf_file *gltf, size_t index) {
    const json_t *accessor = gltf_item(gltf, "accessors", index);
    const scalar_type type = component_type(gltf, accessor);
    if (type.kind != UNSIGNED)
        refuse(gltf->path, "the indices in accessor %zu are not unsigned integers", index);
    const size_t count = accessor_count(gltf, index);
    const elements values = locate(gltf, accessor, count, type.size);
    uint32_t *indices = allocate(count, sizeof *indices);
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint32_t)scalar_at(values.first + i * values.stride, type);
    return indices;
}

elements locate_codes(gltf_file *gltf, size_t index) {
    const json_t *accessor = gltf_item(gltf, "accessors", index);
    const scalar_type type = component_type(gltf, accessor);
    if (strcmp(gltf_text(accessor, "type"), "VEC4") != 0 || type.kind != UNSIGNED ||
        type.size != 1 || json_object_get(accessor, "sparse"))
        refuse(gltf->path,
               "accessor %zu, a " FRAME_ATTRIBUTE ", must be four unsigned bytes, and not sparse",
               index);
    return locate(gltf, accessor, accessor_count(gltf, index), 4);
}
