/* The default order of a glTF's meshes: by first use, with a node's children before itself. */
#include "gltf.h"

#include <stdlib.h>

enum { UNSEEN, ENTERED, DONE };

typedef struct {
    size_t node, next_child;
} visit;

typedef struct {
    const gltf_file *gltf;
    uint8_t *node_states;
    visit *stack; /* of our own, since a hierarchy may be of any depth */
    bool *is_listed;
    size_t *meshes, count;
} scene_walk;

static void list_mesh(scene_walk *walk, const json_t *node) {
    if (!json_object_get(node, "mesh"))
        return;
    const size_t mesh = gltf_number(walk->gltf, node, "mesh", REQUIRED);
    gltf_item(walk->gltf, "meshes", mesh);
    if (!walk->is_listed[mesh])
        walk->meshes[walk->count++] = mesh;
    walk->is_listed[mesh] = true;
}

static size_t enter(scene_walk *walk, size_t depth, const json_t *reference) {
    const size_t node = gltf_whole(walk->gltf, reference, "node");
    gltf_item(walk->gltf, "nodes", node);
    if (walk->node_states[node] == ENTERED)
        refuse(walk->gltf->path, "the mesh is damaged: node %zu is its own ancestor", node);
    if (walk->node_states[node] == DONE)
        return depth;
    walk->node_states[node] = ENTERED;
    walk->stack[depth] = (visit){node, 0};
    return depth + 1;
}

static void walk_from(scene_walk *walk, const json_t *reference) {
    for (size_t depth = json_is_number(reference) ? enter(walk, 0, reference) : 0; depth;) {
        visit *top = &walk->stack[depth - 1];
        const json_t *node = gltf_item(walk->gltf, "nodes", top->node);
        const json_t *child = json_array_get(json_object_get(node, "children"), top->next_child++);
        if (json_is_number(child)) {
            depth = enter(walk, depth, child);
        } else if (!child) {
            list_mesh(walk, node);
            walk->node_states[top->node] = DONE;
            depth--;
        }
    }
}

static void walk_from_each(scene_walk *walk, const json_t *references) {
    for (size_t i = 0; i < json_array_size(references); i++)
        walk_from(walk, json_array_get(references, i));
}

size_t *meshes_in_use(const gltf_file *gltf, size_t *count) {
    const size_t nodes = gltf_count(gltf, "nodes"), meshes = gltf_count(gltf, "meshes");
    scene_walk walk = {.gltf = gltf,
                       .node_states = allocate(nodes, 1),
                       .stack = allocate(nodes, sizeof *walk.stack),
                       .is_listed = allocate(meshes, sizeof *walk.is_listed),
                       .meshes = allocate(meshes, sizeof *walk.meshes)};
    const size_t scene = gltf_number(gltf, gltf->root, "scene", 0);
    if (scene < gltf_count(gltf, "scenes"))
        walk_from_each(&walk, json_object_get(gltf_item(gltf, "scenes", scene), "nodes"));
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
    free(walk.is_listed);
    *count = walk.count;
    return walk.meshes;
}
