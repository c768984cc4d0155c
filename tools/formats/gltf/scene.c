/* Where a glTF's nodes place its meshes, at rest. The default order is that of this walk: the
 * scene, the skins and the animations, with a node's children before itself. */
#include "gltf.h"

#include <stdlib.h>

enum { UNSEEN, ENTERED, DONE };

typedef struct {
    size_t node, next_child;
    transform to_world;
} level;

typedef struct {
    const gltf_file *gltf;
    uint8_t *node_states;
    level *stack; /* of our own, since a hierarchy may be of any depth */
    bool is_in_scene;
    mesh_visitor *visit;
    void *context;
} scene_walk;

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

/* A skinned mesh is placed by its joints, and not by its node. */
static void visit_node(const scene_walk *walk, const json_t *node, const transform *to_world) {
    const size_t mesh = gltf_number(walk->gltf, node, "mesh", ABSENT);
    if (mesh != ABSENT)
        walk->visit(walk->context, mesh,
                    !walk->is_in_scene              ? NULL
                    : json_object_get(node, "skin") ? &NO_TRANSFORM
                                                    : to_world);
}

static size_t enter(scene_walk *walk, size_t depth, const json_t *reference) {
    const size_t node = gltf_whole(walk->gltf, reference, "node");
    const transform own = transform_of(gltf_item(walk->gltf, "nodes", node));
    if (walk->node_states[node] == ENTERED)
        refuse(walk->gltf->path, "the mesh is damaged: node %zu is its own ancestor", node);
    if (walk->node_states[node] == DONE)
        return depth;
    walk->node_states[node] = ENTERED;
    walk->stack[depth] =
        (level){node, 0, depth ? combined(&walk->stack[depth - 1].to_world, &own) : own};
    return depth + 1;
}

static void walk_from(scene_walk *walk, const json_t *reference) {
    for (size_t depth = json_is_number(reference) ? enter(walk, 0, reference) : 0; depth;) {
        level *top = &walk->stack[depth - 1];
        const json_t *node = gltf_item(walk->gltf, "nodes", top->node);
        const json_t *child = json_array_get(json_object_get(node, "children"), top->next_child++);
        if (json_is_number(child)) {
            depth = enter(walk, depth, child);
        } else if (!child) {
            visit_node(walk, node, &top->to_world);
            walk->node_states[top->node] = DONE;
            depth--;
        }
    }
}

static void walk_from_each(scene_walk *walk, const json_t *references) {
    for (size_t i = 0; i < json_array_size(references); i++)
        walk_from(walk, json_array_get(references, i));
}

void visit_meshes(const gltf_file *gltf, mesh_visitor *visit, void *context) {
    const size_t nodes = gltf_count(gltf, "nodes");
    scene_walk walk = {gltf,   allocate(nodes, 1), allocate(nodes, sizeof *walk.stack), true, visit,
                       context};
    const size_t scene = gltf_number(gltf, gltf->root, "scene", 0);
    if (scene < gltf_count(gltf, "scenes"))
        walk_from_each(&walk, json_object_get(gltf_item(gltf, "scenes", scene), "nodes"));
    walk.is_in_scene = false;
    for (size_t i = 0; i < gltf_count(gltf, "skins"); i++)
        walk_from_each(&walk, json_object_get(gltf_item(gltf, "skins", i), "joints"));
    for (size_t i = 0; i < gltf_count(gltf, "animations"); i++) {
        const json_t *all = json_object_get(gltf_item(gltf, "animations", i), "channels");
        for (size_t k = 0; k < json_array_size(all); k++)
            walk_from(&walk,
                      json_object_get(json_object_get(json_array_get(all, k), "target"), "node"));
    }
    free(walk.node_states);
    free(walk.stack);
}
