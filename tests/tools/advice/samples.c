#include "samples.h"

#include <stdlib.h>

#include "results.h"
#include <tests/tools/render/images.h>

enum { SIDE = 64, COUNT = SIDE * SIDE };

static sample sphere(void) {
    normal *hard = scratch(HARD_NORMALS_MAX + COUNT, sizeof *hard);
    uint64_t seed = 7;
    random_normals(hard, COUNT, WHOLE_SPHERE, &seed);
    const size_t count = COUNT + hard_normals(hard + COUNT, WHOLE_SPHERE);
    normal *normals = scratch(2 * count, sizeof *normals);
    for (size_t i = 0; i < count; i++) {
        normals[2 * i] = hard[i];
        normals[2 * i + 1] = normal_near(hard[i], 0.1, WHOLE_SPHERE, &seed);
    }
    return (sample){NULL, normals, 2 * count};
}

static sample read_map(const char *path) {
    const image map = load(path);
    const size_t count = (size_t)map.width * map.height;
    normal *normals = scratch(count, sizeof *normals);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *texel = map.pixels[i];
        normals[i] = unit_normal(texel[0] - 127.5, texel[1] - 127.5, texel[2] - 127.5);
    }
    return (sample){path, normals, count};
}

/* Swells that are steepest in the last row. */
static normal swell_at(size_t index, double steepest) {
    const size_t row = index / SIDE;
    const double across = (double)(index % SIDE) / SIDE, down = (double)row / SIDE;
    const double slope = steepest * down * down * down;
    return unit_normal(slope * sin(5 * across + 9 * down), slope * cos(3 * across - 7 * down), 1);
}

/* Every eighth texel has this length. */
static sample map_of(const char *path, double steepest, double length) {
    const image map = {SIDE, SIDE, scratch(COUNT, 3)};
    for (size_t i = 0; i < COUNT; i++) {
        const normal n = swell_at(i, steepest);
        const double at[3] = {n.x, n.y, n.z}, scale = 127.5 * (i % 8 ? 1 : length);
        for (size_t axis = 0; axis < 3; axis++)
            map.pixels[i][axis] = (uint8_t)(127.9 + scale * at[axis]);
    }
    save(path, map);
    return read_map(path);
}

static const json_t *item_of(const json_t *file, const char *list, const json_t *index) {
    return json_array_get(json_object_get(file, list), (size_t)json_integer_value(index));
}

static size_t size_at(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static void append_normals(sample *mesh, const json_t *file, const json_t *accessor) {
    const json_t *view = item_of(file, "bufferViews", json_object_get(accessor, "bufferView"));
    const char *uri = text_at(item_of(file, "buffers", json_object_get(view, "buffer")), "uri");
    const int folder = (int)(basename(mesh->path) - mesh->path);
    const char *bytes = read_file(scratch_text("%.*s%s", folder, mesh->path, uri), NULL) +
                        size_at(view, "byteOffset") + size_at(accessor, "byteOffset");
    const size_t count = size_at(accessor, "count"), stride = size_at(view, "byteStride");
    normal *normals = scratch(mesh->count + count, sizeof *normals);
    for (size_t i = 0; i < mesh->count; i++)
        normals[i] = mesh->normals[i];
    for (size_t i = 0; i < count; i++)
        memcpy(&normals[mesh->count++], bytes + i * (stride ? stride : sizeof(normal)),
               sizeof(normal));
    mesh->normals = normals;
}

static sample read_mesh(const char *path) {
    json_t *file = json_load_file(path, 0, NULL), *mesh, *part;
    sample read = {.path = path};
    size_t i, j;
    json_array_foreach(json_object_get(file, "meshes"), i, mesh) {
        json_array_foreach(json_object_get(mesh, "primitives"), j, part) {
            const json_t *index = json_object_get(json_object_get(part, "attributes"), "NORMAL");
            append_normals(&read, file, item_of(file, "accessors", index));
        }
    }
    json_decref(file);
    ck_assert_msg(read.count, "%s has no normals", path);
    return read;
}

/* A spiral from pole to pole, with a quarter along the axes and a slight majority at z < 0. */
static sample made_mesh(void) {
    normal *normals = scratch(COUNT, sizeof *normals);
    for (size_t i = 0; i < COUNT; i++) {
        const double turn = 0.01 * (double)i;
        normals[i] = i < COUNT / 4 ? with_z_on_axis((normal){0, 0, i / 8 % 3 ? -1 : 1},
                                                    (uint32_t)(i / 24 % 3))
                                   : normal_at_height(cos(turn), sin(turn), cos(0.23 * turn));
    }
    write_file("mesh.bin", normals, COUNT * sizeof *normals);
    json_t *file = json_pack(
        "{s{ss},s[{ss,si}],s[{si,si}],s[{si,si,si,ss}],s[{s[{si,s{si,si}}]}]}",              //
        "asset", "version", "2.0",                                                           //
        "buffers", "uri", "mesh.bin", "byteLength", 12 * COUNT,                              //
        "bufferViews", "buffer", 0, "byteLength", 12 * COUNT,                                //
        "accessors", "bufferView", 0, "componentType", 5126, "count", COUNT, "type", "VEC3", //
        "meshes", "primitives", "mode", 0, "attributes", "POSITION", 0, "NORMAL", 0);
    json_dump_file(file, "mesh.gltf", 0);
    json_decref(file);
    return read_mesh("mesh.gltf");
}

static sample terrain(void) {
    normal *normals = scratch(COUNT, sizeof *normals);
    for (size_t i = 0; i < COUNT; i++)
        normals[i] = with_z_on_axis(swell_at(i, 4), 1);
    write_file("terrain.f32", normals, COUNT * sizeof *normals);
    return (sample){"terrain.f32", normals, COUNT};
}

static bool listed_file(size_t index, sample *found) {
    const char *list = getenv("NORMPACK_ADVICE_FILES");
    char *rest = scratch_text("%s", list ? list : "");
    const char *path = strsep(&rest, ":");
    for (; index > 0; index--)
        path = strsep(&rest, ":");
    if (path && *path)
        *found = strstr(path, ".gltf") ? read_mesh(path) : read_map(path);
    return path && *path;
}

sample generated(sample_kind kind) {
    return kind == SPHERE  ? sphere()
           : kind == FLAT  ? map_of("flat.png", 0, 1)
           : kind == BUMPY ? map_of("bumpy.png", 1, 1)
           : kind == STEEP ? map_of("steep and short.png", 20, 0.85)
           : kind == MESH  ? made_mesh()
                           : terrain();
}

bool sample_at(size_t index, sample *found) {
    if (index >= GENERATED)
        return listed_file(index - GENERATED, found);
    *found = generated((sample_kind)index);
    return true;
}
