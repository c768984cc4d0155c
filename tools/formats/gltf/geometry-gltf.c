/* A glTF 2 file's default scene, at rest: without its skins, morph targets or animations. */
#include <tools/formats/mesh/geometry.h>

#include <stdlib.h>

#include "gltf.h"

enum { TRIANGLES = 4, STRIP, FAN };

typedef struct {
    gltf_file file;
    geometry *mesh;
    shape *shapes; /* for each of the file's meshes */
    bool *is_read;
} gltf_scene;

static void add_triangles(geometry *mesh, size_t mode, const corner *corners, size_t count) {
    for (size_t i = 2; i < count; i += mode == TRIANGLES ? 3 : 1)
        add_triangle(mesh, corners[mode == FAN ? 0 : i - 2], corners[i - 1], corners[i]);
}

static void add_vertices(gltf_scene *scene, size_t positions_at, size_t normals_at, size_t count) {
    normal *positions = read_position_accessor(&scene->file, positions_at);
    normal *normals = read_normal_accessor(&scene->file, normals_at);
    for (size_t i = 0; i < count; i++) {
        add_position(scene->mesh, (position){{positions[i].x, positions[i].y, positions[i].z}});
        add_normal(scene->mesh, normals[i]);
    }
    free(positions);
    free(normals);
}

static void add_primitive(gltf_scene *scene, const json_t *primitive) {
    gltf_file *gltf = &scene->file;
    const json_t *attributes = json_object_get(primitive, "attributes");
    const size_t mode = gltf_number(gltf, primitive, "mode", TRIANGLES);
    if (mode < TRIANGLES || mode > FAN || !json_object_get(attributes, "POSITION") ||
        !json_object_get(attributes, "NORMAL"))
        return;
    const size_t positions = gltf_number(gltf, attributes, "POSITION", REQUIRED);
    const size_t normals = gltf_number(gltf, attributes, "NORMAL", REQUIRED);
    const size_t vertices = accessor_count(gltf, positions), first = scene->mesh->position_count;
    if (!vertices || vertices != accessor_count(gltf, normals))
        return;
    add_vertices(scene, positions, normals, vertices);

    const bool is_indexed = json_object_get(primitive, "indices");
    const size_t accessor = gltf_number(gltf, primitive, "indices", 0);
    const size_t count = is_indexed ? accessor_count(gltf, accessor) : vertices;
    uint32_t *indices = is_indexed && count ? read_index_accessor(gltf, accessor) : NULL;
    corner *corners = allocate(count, sizeof *corners);
    for (size_t i = 0; i < count; i++) {
        const size_t vertex = indices ? indices[i] : i;
        corners[i].position = corners[i].normal = vertex < vertices ? first + vertex : SIZE_MAX;
    }
    add_triangles(scene->mesh, mode, corners, count);
    free(corners);
    free(indices);
}

static shape shape_of(gltf_scene *scene, size_t index) {
    const json_t *primitives =
        json_object_get(gltf_item(&scene->file, "meshes", index), "primitives");
    if (!scene->is_read[index]) {
        const size_t first = scene->mesh->triangle_count;
        for (size_t i = 0; i < json_array_size(primitives); i++)
            add_primitive(scene, json_array_get(primitives, i));
        scene->shapes[index] = (shape){first, scene->mesh->triangle_count - first};
        scene->is_read[index] = true;
    }
    return scene->shapes[index];
}

static double entry(const json_t *node, const char *key, size_t index, double fallback) {
    const json_t *value = json_array_get(json_object_get(node, key), index);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

/* One entry of a unit quaternion's matrix. */
static double rotation_at(const json_t *node, size_t row, size_t column) {
    double q[4];
    for (size_t i = 0; i < 4; i++)
        q[i] = entry(node, "rotation", i, i == 3);
    if (row == column)
        return 2 * (q[row] * q[row] + q[3] * q[3]) - 1;
    const double turn = q[3] * q[3 - row - column];
    return 2 * (q[row] * q[column] + ((row + 1) % 3 == column ? -turn : turn));
}

static transform transform_of(const json_t *node) {
    transform own;
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 4; column++) {
            const double composed =
                column == 3 ? entry(node, "translation", row, 0)
                            : rotation_at(node, row, column) * entry(node, "scale", column, 1);
            own.rows[row][column] = entry(node, "matrix", 4 * column + row, composed);
        }
    return own;
}

typedef struct {
    const json_t *nodes;
    transform parent;
} family;

/* Breadth first, since a hierarchy may be of any depth. A node has one parent, and so one turn. */
static void place_nodes(gltf_scene *scene, const json_t *roots) {
    const gltf_file *gltf = &scene->file;
    family *queue = allocate(gltf_count(gltf, "nodes") + 1, sizeof *queue);
    bool *is_placed = allocate(gltf_count(gltf, "nodes"), sizeof *is_placed);
    queue[0] = (family){roots, NO_TRANSFORM};
    for (size_t next = 0, count = 1; next < count; next++)
        for (size_t i = 0; i < json_array_size(queue[next].nodes); i++) {
            const size_t index = gltf_whole(gltf, json_array_get(queue[next].nodes, i), "node");
            const json_t *node = gltf_item(gltf, "nodes", index);
            if (is_placed[index])
                continue;
            is_placed[index] = true;
            const transform own = transform_of(node), world = combined(&queue[next].parent, &own);
            queue[count++] = (family){json_object_get(node, "children"), world};
            if (json_object_get(node, "mesh"))
                place_shape(scene->mesh, shape_of(scene, gltf_number(gltf, node, "mesh", REQUIRED)),
                            json_object_get(node, "skin") ? NO_TRANSFORM : world);
        }
    free(is_placed);
    free(queue);
}

static bool needs_assimp(const gltf_file *gltf) {
    const json_t *meshes = json_object_get(gltf->root, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++)
            if (draco_of(gltf, json_array_get(primitives, k)))
                return true;
    }
    return json_is_object(meshes); /* as in version 1 */
}

void read_gltf_geometry(geometry *mesh) {
    gltf_scene scene = {.mesh = mesh};
    gltf_file *gltf = &scene.file;
    open_gltf(gltf, mesh->path);
    if (needs_assimp(gltf)) {
        close_gltf(gltf);
        read_assimp_geometry(mesh);
        return;
    }
    const size_t meshes = gltf_count(gltf, "meshes");
    scene.shapes = allocate(meshes, sizeof *scene.shapes);
    scene.is_read = allocate(meshes, sizeof *scene.is_read);
    const size_t shown = gltf_number(gltf, gltf->root, "scene", 0);
    if (shown < gltf_count(gltf, "scenes"))
        place_nodes(&scene, json_object_get(gltf_item(gltf, "scenes", shown), "nodes"));
    for (size_t i = 0; !mesh->placement_count && i < meshes; i++)
        shape_of(&scene, i); /* a library of meshes, with no scene */
    free(scene.shapes);
    free(scene.is_read);
    close_gltf(gltf);
}
