#include "mesh.h"

#ifdef HAVE_ASSIMP
#include <string.h>

#include <assimp/cimport.h>
#include <assimp/scene.h>

#include "mesh-check.h"

/* An STL has room for normals even when its writer left them zero. */
static bool has_direction(const struct aiMesh *mesh) {
    for (size_t i = 0; mesh->mNormals && i < mesh->mNumVertices; i++)
        if (mesh->mNormals[i].x != 0 || mesh->mNormals[i].y != 0 || mesh->mNormals[i].z != 0)
            return true;
    return false;
}

static void send_mesh(const struct aiMesh *mesh, const sink *to) {
    normal run[LONGEST_RUN];
    const struct aiVector3D *next = mesh->mNormals;
    for (size_t left = mesh->mNumVertices, count; left; left -= count) {
        count = next_run(left);
        for (size_t i = 0; i < count; i++, next++)
            run[i] = (normal){next->x, next->y, next->z};
        to->take(to->context, run, count);
    }
}

static char *send_scene(const struct aiScene *scene, const char *path, const sink *to) {
    bool any = false;
    unsigned bare = 0, first_bare = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        any |= has_direction(scene->mMeshes[i]);
        if (!scene->mMeshes[i]->mNormals && scene->mMeshes[i]->mNumVertices && !bare++)
            first_bare = i;
    }
    if (!any)
        return text_of(NO_NORMALS_PROBLEM);
    if (bare)
        warn_about(path, "leaving out %u of %u meshes, which have no normals; the first is \"%s\"",
                   bare, scene->mNumMeshes, scene->mMeshes[first_bare]->mName.data);
    to->begin(to->context, (image_size){0, 0});
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mNormals)
            send_mesh(scene->mMeshes[i], to);
    return NULL;
}

static char *read_in_child(const void *context, file_contents file, const sink *to) {
    const char *path = context;
    char *problem = check_mesh(&file, path);
    if (problem)
        return problem;
    /* Only glTF may keep its normals in a second file. */
    const char *format = strrchr(path, '.') + 1;
    const struct aiScene *scene =
        has_extension(path, ".gltf") || has_extension(path, ".glb")
            ? aiImportFile(path, 0)
            : aiImportFileFromMemory(file.bytes, (unsigned)file.size, 0, format);
    if (!scene)
        return text_of("the mesh is truncated or damaged: %s", aiGetErrorString());
    return send_scene(scene, path, to);
}

void read_mesh(const char *path, const sink *to) {
    enum { LARGEST_GIB = 2, SECONDS = 20 };
    read_isolated(&(risky_reader){path, "assimp", LARGEST_GIB, SECONDS, read_in_child, path}, to);
}
#else
void read_mesh(const char *path, const sink *to) {
    (void)to;
    refuse_without(path, "assimp", "meshes");
}
#endif
