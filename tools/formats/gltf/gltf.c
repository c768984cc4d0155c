/* A glTF 2 file's meshes, primitive by primitive. */
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

#include <tools/formats/mesh/assimp.h>

typedef struct {
    bool is_read;
    shape triangles;
} gltf_mesh;

typedef struct {
    gltf_file file;
    mesh_model *mesh;
    gltf_mesh *meshes;
    size_t meshes_read;
    json_t *shared; /* in file order, the first and count of the vertices from each source */
} gltf_reading;

/* No one can tell what an unknown extension changes, but these families leave geometry alone. */
static bool is_understood(const char *extension) {
    static const char *const harmless[] = {"KHR_mesh_quantization",
                                           "EXT_meshopt_compression",
                                           "KHR_meshopt_compression",
                                           DRACO,
                                           PACKED_FRAMES,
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

/* The default order is a loader's, which passes over a primitive without positions. */
static bool has_normals(const gltf_reading *reading, const json_t *primitive, size_t mesh_index) {
    const gltf_file *gltf = &reading->file;
    const size_t normals = direction_accessor(gltf, primitive, NORMALS);
    const size_t positions = gltf_attribute(gltf, primitive, POSITIONS);
    const bool file_order = reading->mesh->file_order;
    if (normals == ABSENT || (positions == ABSENT && !file_order))
        return false;
    if (gltf_extension(primitive, DRACO))
        return true;
    const size_t count = accessor_count(gltf, normals);
    if (count && !file_order && count != accessor_count(gltf, positions))
        refuse(gltf->path,
               "mesh %zu has %zu positions but %zu normals; --order file reads the normals as they "
               "are",
               mesh_index, accessor_count(gltf, positions), count);
    return count;
}

static bool morphs_directions(const json_t *primitive, const mesh_model *mesh) {
    const json_t *frames = gltf_extension(primitive, PACKED_FRAMES);
    const json_t *targets = json_object_get(frames ? frames : primitive, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++)
        if (json_object_get(json_array_get(targets, i), "NORMAL") ||
            (mesh->wants_tangents && json_object_get(json_array_get(targets, i), "TANGENT")))
            return true;
    return false;
}

/* Primitives may share their accessors and yet have different Draco streams or codecs. To free. */
static char *source_of(const gltf_file *gltf, const json_t *primitive, size_t tangents) {
    const json_t *frames = gltf_extension(primitive, PACKED_FRAMES);
    return text_of("%zu %zu %zu %zu %s", direction_accessor(gltf, primitive, NORMALS), tangents,
                   gltf_number(gltf, gltf_extension(primitive, DRACO), "bufferView", ABSENT),
                   gltf_number(gltf, frames, "tangentBits", ABSENT), gltf_text(frames, "codec"));
}

static void add_primitive(gltf_reading *reading, const json_t *primitive, mesh_part part) {
    gltf_file *gltf = &reading->file;
    mesh_model *mesh = reading->mesh;
    const size_t tangents =
        mesh->wants_tangents ? direction_accessor(gltf, primitive, TANGENTS) : 0;
    char *source = source_of(gltf, primitive, tangents);
    json_int_t first, count;
    if (json_unpack(json_object_get(reading->shared, source), "[II]", &first, &count) == 0) {
        part.first = (uint64_t)first;
        part.count = (uint64_t)count;
        part.lacks_tangents = tangents == ABSENT;
        list_part(mesh, &part);
    } else {
        mesh_arrays arrays = read_primitive(gltf, primitive, mesh);
        add_arrays(mesh, &arrays, &part);
        if (mesh->file_order && json_object_set_new(reading->shared, source,
                                                    json_pack("[II]", (json_int_t)part.first,
                                                              (json_int_t)part.count)) != 0)
            stop("out of memory");
    }
    free(source);
}

static void read_mesh(gltf_reading *reading, size_t index) {
    const gltf_file *gltf = &reading->file;
    const json_t *declared = gltf_item(gltf, "meshes", index);
    const json_t *primitives = json_object_get(declared, "primitives");
    const char *name = gltf_text(declared, "name");
    if (!json_is_array(primitives))
        refuse(gltf->path, "the mesh is damaged: mesh %zu has no list of primitives", index);
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i);
        if (has_normals(reading, primitive, index)) {
            add_primitive(reading, primitive,
                          (mesh_part){.mesh = index, .primitive = i, .name = name});
            if (morphs_directions(primitive, reading->mesh))
                tally_part(&reading->mesh->with_morphs, name);
        } else if (gltf_number(gltf, primitive, "mode", TRIANGLES) >= TRIANGLES) {
            tally_part(&reading->mesh->without_normals,
                       name); /* lines and points seldom have any */
        }
    }
    reading->meshes[index] = (gltf_mesh){true, end_shape(reading->mesh)};
    reading->meshes_read++;
}

static void use_mesh(void *context, size_t index, const transform *to_world) {
    gltf_reading *reading = context;
    gltf_item(&reading->file, "meshes", index);
    if (!reading->meshes[index].is_read)
        read_mesh(reading, index);
    if (to_world && reading->mesh->geometry)
        place_shape(reading->mesh->geometry, reading->meshes[index].triangles, *to_world);
}

static void warn_of_unused(const gltf_reading *reading, size_t all) {
    size_t first = 0;
    while (reading->meshes[first].is_read)
        first++;
    const json_t *unused = json_array_get(json_object_get(reading->file.root, "meshes"), first);
    warn_about_mesh(reading->mesh,
                    "leaving out %zu of %zu meshes, which its scene does not use; the first is "
                    "mesh %zu (\"%.200s\"). --order file reads them all",
                    all - reading->meshes_read, all, first, gltf_text(unused, "name"));
}

static void read_version_2(gltf_reading *reading) {
    require_known_extensions(&reading->file);
    const size_t all = gltf_count(&reading->file, "meshes");
    reading->meshes = allocate(all, sizeof *reading->meshes);
    reading->shared = json_object();
    if (!reading->mesh->file_order)
        visit_meshes(&reading->file, use_mesh, reading);
    if (!reading->meshes_read) /* also a library of meshes, with no scene to order them */
        for (size_t i = 0; i < all; i++)
            read_mesh(reading, i);
    else if (reading->meshes_read < all)
        warn_of_unused(reading, all);
    json_decref(reading->shared);
    free(reading->meshes);
}

static bool is_version_1(const gltf_file *gltf) {
    const json_t *version = json_object_get(json_object_get(gltf->root, "asset"), "version");
    const double number = json_is_string(version) ? strtod(json_string_value(version), NULL)
                                                  : json_number_value(version);
    if (number >= 3)
        refuse(gltf->path, "it is glTF %g, and normpack reads versions 1 and 2", number);
    return number < 2 && json_is_object(json_object_get(gltf->root, "meshes"));
}

void read_gltf(mesh_model *mesh) {
    gltf_reading reading = {.mesh = mesh};
    open_gltf(&reading.file, mesh->path);
    if (!is_version_1(&reading.file))
        read_version_2(&reading);
    else if (mesh->wants_tangents)
        refuse(mesh->path, "it is glTF 1, which has no tangents; export it as glTF 2 with them");
    else
        import_with_assimp(mesh, NULL, reading.file.file.size);
    close_gltf(&reading.file);
}
