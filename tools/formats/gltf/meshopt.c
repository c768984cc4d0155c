/* A glTF's views, which EXT_meshopt_compression or KHR_meshopt_compression may have compressed. */
#include "gltf.h"

#include <string.h>

#ifdef HAVE_MESHOPTIMIZER
#include <meshoptimizer.h>

/* The library asserts what is tested here. */
static bool decompress(void *into, size_t count, size_t stride, const char *mode, byte_span from) {
    if (strcmp(mode, "ATTRIBUTES") == 0)
        return stride % 4 == 0 &&
               meshopt_decodeVertexBuffer(into, count, stride, from.bytes, from.size) == 0;
    if (stride != 2 && stride != 4)
        return false;
    if (strcmp(mode, "TRIANGLES") == 0)
        return count % 3 == 0 &&
               meshopt_decodeIndexBuffer(into, count, stride, from.bytes, from.size) == 0;
    return strcmp(mode, "INDICES") == 0 &&
           meshopt_decodeIndexSequence(into, count, stride, from.bytes, from.size) == 0;
}

static bool unfilter(void *items, size_t count, size_t stride, const char *filter) {
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(items, count, stride);
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        meshopt_decodeFilterQuat(items, count, stride);
    else if (strcmp(filter, "EXPONENTIAL") == 0 && stride % 4 == 0)
        meshopt_decodeFilterExp(items, count, stride);
    else
        return !*filter || strcmp(filter, "NONE") == 0;
    return true;
}

/* Debian 12's library reads version 0 of the attribute streams, which is all that EXT allows. */
static bool can_decode(gltf_file *gltf, const json_t *compression) {
    enum { VERSION_1 = 0xA1, FIRST_TO_READ_IT = 230 };
    return MESHOPTIMIZER_VERSION >= FIRST_TO_READ_IT ||
           *gltf_range(gltf, compression).bytes != VERSION_1;
}

static byte_span decoded_view(gltf_file *gltf, size_t index, const json_t *compression) {
    gltf_data *view = &gltf->views[index];
    if (view->allocated)
        return view->span;
    if (!can_decode(gltf, compression))
        refuse(gltf->path, "it has version 1 of meshopt compression, which needs libmeshoptimizer "
                           "0.23; build with that, or export it with EXT_meshopt_compression "
                           "(gltfpack -ce ext)");
    const byte_span packed = gltf_range(gltf, compression);
    const size_t count = gltf_number(gltf, compression, "count", REQUIRED);
    const size_t stride = gltf_number(gltf, compression, "byteStride", REQUIRED);
    const bool has_shape = count && stride && stride <= 256;
    if (has_shape && (gltf->decoded += count * stride) > LARGEST_DATA)
        refuse(gltf->path, "its compressed views exceed the limit of %d GiB", LARGEST_MESH_GIB);
    view->allocated = allocate(has_shape ? count * stride : 0, 1);
    if (!has_shape ||
        !decompress(view->allocated, count, stride, gltf_text(compression, "mode"), packed) ||
        !unfilter(view->allocated, count, stride, gltf_text(compression, "filter")))
        refuse(gltf->path,
               "the mesh is damaged: the meshopt compression of view %zu does not decode", index);
    return view->span = (byte_span){view->allocated, count * stride};
}
#else
static bool can_decode(gltf_file *gltf, const json_t *compression) {
    (void)gltf, (void)compression;
    return false;
}

static byte_span decoded_view(gltf_file *gltf, size_t index, const json_t *compression) {
    (void)index, (void)compression;
    refuse_without(gltf->path, "libmeshoptimizer", "meshes with meshopt compression");
}
#endif

/* A file that can do without the extension has the same data in a buffer of its own. */
static bool has_fallback(const gltf_file *gltf, const json_t *view) {
    return *gltf_text(gltf_item(gltf, "buffers", gltf_number(gltf, view, "buffer", REQUIRED)),
                      "uri");
}

byte_span gltf_view(gltf_file *gltf, size_t index) {
    const json_t *view = gltf_item(gltf, "bufferViews", index);
    const json_t *compression = gltf_extension(view, "KHR_meshopt_compression");
    compression = compression ? compression : gltf_extension(view, "EXT_meshopt_compression");
    return compression && (can_decode(gltf, compression) || !has_fallback(gltf, view))
               ? decoded_view(gltf, index, compression)
               : gltf_range(gltf, view);
}
