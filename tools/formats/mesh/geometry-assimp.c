/* FBX, glTF 1 and Draco. */
#include "geometry.h"

#ifdef HAVE_ASSIMP
#include <stdlib.h>
#include <string.h>

#include <assimp/cimport.h>
#include <assimp/scene.h>

#include "mesh.h"

static shape add_shape(geometry *mesh, const struct aiMesh *from) {
    const size_t first = mesh->triangle_count, base = mesh->position_count;
    if (!from->mNormals || !from->mVertices)
        return (shape){0};
    for (unsigned i = 0; i < from->mNumVertices; i++) {
        const struct aiVector3D at = from->mVertices[i], n = from->mNormals[i];
        add_position(mesh, (position){{at.x, at.y, at.z}});
        add_normal(mesh, (normal){n.x, n.y, n.z});
    }
    for (unsigned i = 0; i < from->mNumFaces; i++) {
        polygon face = {0};
        for (unsigned k = 0; k < from->mFaces[i].mNumIndices; k++) {
            const size_t vertex = base + from->mFaces[i].mIndices[k];
            add_corner(mesh, &face, (corner){vertex, vertex});
        }
    }
    return (shape){first, mesh->triangle_count - first};
}

/* assimp has already recursed as deep. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void place_node(geometry *mesh, const shape *shapes, const struct aiNode *node,
                       const transform *parent) {
    const struct aiMatrix4x4 m = node->mTransformation;
    const transform world = combined(parent, &(transform){{{m.a1, m.a2, m.a3, m.a4},
                                                           {m.b1, m.b2, m.b3, m.b4},
                                                           {m.c1, m.c2, m.c3, m.c4}}});
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        place_shape(mesh, shapes[node->mMeshes[i]], world);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        place_node(mesh, shapes, node->mChildren[i], &world);
}

static const struct aiScene *imported(const char *path) {
    if (!has_extension(path, ".fbx"))
        return aiImportFile(path, 0);
    const file_contents file = load_input(path, LARGEST_MESH_GIB);
    const char *start = file.bytes + (strncmp(file.bytes, "\uFEFF", 3) ? 0 : 3);
    const struct aiScene *scene =
        aiImportFileFromMemory(start, (unsigned)(file.bytes + file.size - start), 0, "fbx");
    free(file.bytes);
    return scene;
}

void read_assimp_geometry(geometry *mesh) {
    const struct aiScene *scene = imported(mesh->path);
    if (!scene)
        refuse(mesh->path, "assimp cannot read its triangles");
    shape *shapes = allocate(scene->mNumMeshes, sizeof *shapes);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        shapes[i] = add_shape(mesh, scene->mMeshes[i]);
    if (scene->mRootNode)
        place_node(mesh, shapes, scene->mRootNode, &NO_TRANSFORM);
    free(shapes);
    aiReleaseImport(scene);
}
#else
void read_assimp_geometry(geometry *mesh) {
    refuse_without(mesh->path, "assimp", "FBX, glTF 1 and Draco meshes");
}
#endif
