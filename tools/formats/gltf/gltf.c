/* The normals or frames of a glTF 2 file, primitive by primitive. */
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gltf_file file;
    const normal_source *source;
    normal_queue queue;
    json_t *firsts; /* where file order has sent each accessor, or pair of them for frames */
    size_t primitives, bare, without_tangents;
    const char *first_bare, *first_without_tangents;
} gltf_reading;

/* No one can tell what an unknown extension changes, but these families leave geometry alone. */
static bool is_understood(const char *extension) {
    static const char *const harmless[] = {"KHR_mesh_quantization",
                                           "EXT_meshopt_compression",
                                           "KHR_draco_mesh_compression",
                                           "_material",
                                           "_texture",
                                           "_light",
                                           "_technique",
                                           "_blend",
                                           "_animation",
                                           "_node_",
                                           "_xmp",
                                           "_instanc",
                                           "_lod",
                                           "_audio",
                                           "_physics",
                                           "_interactivity",
                                           "_metadata",
                                           "_mesh_features",
                                           "CESIUM_RTC",
                                           "CESIUM_primitive_outline",
                                           "VRM"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (strstr(extension, harmless[i]))
            return true;
    return false;
}

static void require_known_extensions(const gltf_file *gltf) {
    const json_t *required = json_object_get(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_understood(name))
            refuse(gltf->path,
                   "it requires the extension %.200s, which may change its normals and which "
                   "normpack does not read; export it without",
                   name);
    }
}

static gltf_tangent *tangents_of(gltf_file *gltf, const json_t *primitive, const mesh_part *part) {
    const size_t accessor =
        gltf_number(gltf, json_object_get(primitive, "attributes"), "TANGENT", 0);
    if (accessor_count(gltf, accessor) != part->count)
        refuse(gltf->path, "the mesh is damaged: mesh %zu has %zu normals but %zu tangents",
               (size_t)part->mesh, (size_t)part->count, accessor_count(gltf, accessor));
    return read_tangent_accessor(gltf, accessor);
}

static void send_vertices(gltf_reading *reading, const json_t *primitive, size_t accessor,
                          const mesh_part *part) {
    gltf_file *gltf = &reading->file;
    if (reading->source->frames && has_draco_tangents(gltf, primitive)) {
        tangent_frame *frames = read_draco(gltf, primitive, true);
        for (size_t i = 0; i < part->count; i++)
            queue_frame(&reading->queue, frames[i]);
        free(frames);
        return;
    }
    normal *normals = draco_of(gltf, primitive) ? read_draco(gltf, primitive, false)
                                                : read_normal_accessor(gltf, accessor);
    gltf_tangent *tangents = reading->source->frames ? tangents_of(gltf, primitive, part) : NULL;
    for (size_t i = 0; i < part->count; i++)
        if (tangents)
            queue_frame(&reading->queue, (tangent_frame){normals[i], tangents[i].t, tangents[i].w});
        else
            queue_normal(&reading->queue, normals[i]);
    free(tangents);
    free(normals);
}

static void send_primitive(gltf_reading *reading, const json_t *primitive, mesh_part part) {
    gltf_file *gltf = &reading->file;
    const json_t *attributes = json_object_get(primitive, "attributes");
    const bool has_normals = json_object_get(attributes, "NORMAL");
    const size_t accessor = gltf_number(gltf, attributes, "NORMAL", 0);
    reading->primitives++;
    part.count = has_normals ? accessor_count(gltf, accessor) : 0;
    const size_t vertices = json_object_get(attributes, "POSITION")
                                ? accessor_count(gltf, gltf_number(gltf, attributes, "POSITION", 0))
                                : 0;
    if (part.count && part.count != vertices)
        warn_about(gltf->path, "mesh %zu has %zu positions but %zu normals", (size_t)part.mesh,
                   vertices, (size_t)part.count);
    if (!part.count || (part.count != vertices && !reading->source->file_order)) {
        reading->first_bare = reading->bare++ ? reading->first_bare : part.name;
        return;
    }

    const bool frames = reading->source->frames;
    if (frames && !json_object_get(attributes, "TANGENT")) {
        if (!reading->without_tangents++)
            reading->first_without_tangents = part.name;
        return;
    }

    char key[48];
    snprintf(key, sizeof key, "%zu %zu", accessor,
             frames ? gltf_number(gltf, attributes, "TANGENT", 0) : 0);
    const json_t *sent = json_object_get(reading->firsts, key);
    part.first = sent ? (uint64_t)json_integer_value(sent) : reading->queue.count;
    if (!sent && reading->source->file_order &&
        json_object_set_new(reading->firsts, key, json_integer((json_int_t)part.first)) != 0)
        stop("out of memory");
    if (!sent)
        send_vertices(reading, primitive, accessor, &part);
    send_part(reading->source, &part);
}

static void send_mesh(gltf_reading *reading, size_t index) {
    const json_t *mesh = gltf_item(&reading->file, "meshes", index);
    const json_t *primitives = json_object_get(mesh, "primitives");
    if (!json_is_array(primitives))
        refuse(reading->file.path, "the mesh is damaged: mesh %zu has no list of primitives",
               index);
    for (size_t i = 0; i < json_array_size(primitives); i++)
        send_primitive(reading, json_array_get(primitives, i),
                       (mesh_part){.mesh = index, .primitive = i, .name = gltf_text(mesh, "name")});
}

static void warn_of_unused(const gltf_file *gltf, const size_t *used, size_t count) {
    const size_t all = gltf_count(gltf, "meshes");
    bool *is_used = allocate(all, sizeof *is_used);
    for (size_t i = 0; i < count; i++)
        is_used[used[i]] = true;
    size_t first = 0;
    while (is_used[first])
        first++;
    free(is_used);
    const json_t *mesh = json_array_get(json_object_get(gltf->root, "meshes"), first);
    warn_about(gltf->path,
               "leaving out %zu of %zu meshes, which its scene does not use; the first is mesh %zu "
               "(\"%.200s\"). --order file reads them all",
               all - count, all, first, gltf_text(mesh, "name"));
}

static void send_meshes(gltf_reading *reading) {
    const size_t all = gltf_count(&reading->file, "meshes");
    size_t count = 0;
    size_t *used = reading->source->file_order ? NULL : meshes_in_use(&reading->file, &count);
    /* A library of meshes has no scene to give them an order. */
    for (size_t i = 0; i < (count ? count : all); i++)
        send_mesh(reading, count ? used[i] : i);
    if (count && count < all)
        warn_of_unused(&reading->file, used, count);
    free(used);
}

static bool is_version_1(const gltf_file *gltf) {
    const json_t *version = json_object_get(json_object_get(gltf->root, "asset"), "version");
    const double number = json_is_string(version) ? strtod(json_string_value(version), NULL)
                                                  : json_number_value(version);
    if (number >= 3)
        refuse(gltf->path, "it is glTF %g, and normpack reads versions 1 and 2", number);
    return number < 2 && json_is_object(json_object_get(gltf->root, "meshes"));
}

void read_gltf(const normal_source *source, const sink *to) {
    gltf_reading reading = {.source = source, .queue.to = to};
    open_gltf(&reading.file, source->path);
    if (is_version_1(&reading.file)) {
        close_gltf(&reading.file);
        read_gltf_1(source, to);
        return;
    }
    require_known_extensions(&reading.file);
    reading.firsts = json_object();
    to->begin(to->context, (image_size){0, 0});
    send_meshes(&reading);
    if (reading.without_tangents && !reading.queue.count)
        refuse(source->path, NO_TANGENTS_PROBLEM);
    if (reading.without_tangents)
        refuse(source->path, SOME_TANGENTS_PROBLEM, reading.without_tangents,
               reading.primitives - reading.bare, reading.first_without_tangents);
    flush_normals(&reading.queue);
    if (reading.bare && reading.queue.count)
        warn_about(source->path, BARE_MESHES_WARNING, reading.bare, reading.primitives,
                   reading.first_bare);
    json_decref(reading.firsts);
    close_gltf(&reading.file);
}
