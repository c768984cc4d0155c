#include "assimp.h"

#ifdef HAVE_ASSIMP
#include <stdlib.h>
#include <string.h>

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

#include "relay.h"
#include <tools/base/protect.h>

/* The child sends its problem or NULL, and then three lists that each end in NULL: the names of
 * textures, the pieces, and the instances. */

/* assimp splits a mesh into pieces, by material or primitive. Its name, its material's name and
 * its arrays follow each. */
typedef struct {
    bool continues_mesh, has_faces, has_morphs;
} piece;

typedef struct {
    size_t piece;
    transform to_world;
} instance;

typedef struct {
    const mesh_model *mesh;
    const char *fbx;
    size_t size;
    piece *pieces;
    instance *instances;
    size_t instance_count;
} import;

static void send_texture_names(const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        for (unsigned k = 0; k < scene->mMaterials[i]->mNumProperties; k++) {
            const struct aiMaterialProperty *property = scene->mMaterials[i]->mProperties[k];
            if (property->mType == aiPTI_String && strstr(property->mKey.data, "file"))
                send_string(property->mData + sizeof(uint32_t)); /* after its length */
        }
    send_string(NULL);
}

/* NOLINTNEXTLINE(misc-no-recursion): assimp has already recursed as deep */
static void visit_node(import *job, const struct aiNode *node, const transform *parent) {
    const struct aiMatrix4x4 m = node->mTransformation;
    const transform world = combined(parent, &(transform){{{m.a1, m.a2, m.a3, m.a4},
                                                           {m.b1, m.b2, m.b3, m.b4},
                                                           {m.c1, m.c2, m.c3, m.c4}}});
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const unsigned index = node->mMeshes[i];
        job->pieces[index].continues_mesh |= i && index == node->mMeshes[i - 1] + 1;
        job->instances = grow(job->instances, job->instance_count, sizeof *job->instances);
        job->instances[job->instance_count++] = (instance){index, world};
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        visit_node(job, node->mChildren[i], &world);
}

/* The sign is the side that the binormal lies on. */
static float *tangents_of(const struct aiMesh *from) {
    float(*tangents)[4] = allocate(from->mNumVertices, sizeof *tangents);
    for (unsigned i = 0; i < from->mNumVertices; i++) {
        const struct aiVector3D n = from->mNormals[i], t = from->mTangents[i];
        const struct aiVector3D b = from->mBitangents[i];
        const float volume = (n.y * t.z - n.z * t.y) * b.x + (n.z * t.x - n.x * t.z) * b.y +
                             (n.x * t.y - n.y * t.x) * b.z;
        memcpy(tangents[i], (float[]){t.x, t.y, t.z, volume < 0 ? -1 : 1}, sizeof *tangents);
    }
    return *tangents;
}

static void send_vertices(const mesh_model *mesh, const struct aiMesh *from) {
    mesh_arrays arrays = {.count = from->mNumVertices};
    arrays.values[NORMALS] = (float *)from->mNormals;
    if (mesh->wants_tangents && from->mNormals && from->mTangents && from->mBitangents)
        arrays.values[TANGENTS] = tangents_of(from);
    arrays.values[POSITIONS] = mesh->geometry ? (float *)from->mVertices : NULL;
    for (unsigned i = 0; mesh->geometry && i < from->mNumFaces; i++)
        for (unsigned k = 2; k < from->mFaces[i].mNumIndices; k++) {
            const unsigned *at = from->mFaces[i].mIndices;
            arrays.triangles = grow(arrays.triangles, arrays.triangle_count, sizeof(triangle));
            arrays.triangles[arrays.triangle_count++] = (triangle){{at[0], at[k - 1], at[k]}};
        }
    send_arrays(&arrays);
    free(arrays.values[TANGENTS]);
    free(arrays.triangles);
}

static void import_in_child(const void *context) {
import job = *(const import *) context;
    /* A glTF goes by its path, since its buffers are files beside it. */
    const struct aiScene *scene =
        job.fbx ? aiImportFileFromMemory(job.fbx, (unsigned)job.size, 0, "fbx")
                : aiImportFile(job.mesh->path, 0);
    send_string(scene ? NULL : aiGetErrorString());
    if (!scene)
        return;
    send_texture_names(scene);
    job.pieces = allocate(scene->mNumMeshes, sizeof *job.pieces);
    if (scene->mRootNode)
        visit_node(&job, scene->mRootNode, &NO_TRANSFORM);
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *from = scene->mMeshes[i];
        struct aiString material = {0};
        if (from->mMaterialIndex < scene->mNumMaterials)
            aiGetMaterialString(scene->mMaterials[from->mMaterialIndex], AI_MATKEY_NAME, &material);
        job.pieces[i].has_faces =
            from->mPrimitiveTypes & (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON);
        job.pieces[i].has_morphs = from->mNumAnimMeshes;
        send_block(&job.pieces[i], sizeof *job.pieces);
        send_string(from->mName.data);
        send_string(material.data);
        send_vertices(job.mesh, from);
    }
    send_block(NULL, 0);
    for (size_t i = 0; job.mesh->geometry && i < job.instance_count; i++)
        send_block(&job.instances[i], sizeof *job.instances);
    free(job.pieces);
    free(job.instances);
}

/* Returns the shape of each, to free. */
static shape *add_pieces(mesh_model *mesh, block_list *sent) {
    shape *shapes = NULL;
    mesh_part part = {0};
    piece *next;
    for (size_t i = 0; (next = take_block(sent)); i++) {
        char *name = take_block(sent), *material = take_block(sent);
        mesh_arrays arrays = take_arrays(sent);
        part = (mesh_part){.mesh = part.mesh + (i && !next->continues_mesh),
                           .primitive = next->continues_mesh ? part.primitive + 1 : 0,
                           .name = name,
                           .material = material};
        if (arrays.values[NORMALS] ? next->has_morphs : next->has_faces)
            tally_part(arrays.values[NORMALS] ? &mesh->with_morphs : &mesh->without_normals, name);
        add_arrays(mesh, &arrays, &part);
        shapes = grow(shapes, i, sizeof *shapes);
        shapes[i] = end_shape(mesh);
        free(next);
        free(name);
        free(material);
    }
    return shapes;
}

void import_with_assimp(mesh_model *mesh, const char *fbx, size_t size) {
    if (mesh->file_order)
        refuse(mesh->path, "--order file is for glTF 2, OBJ, PLY and STL; assimp reads this "
                           "format in an order of its own, which --index describes");
    block_list sent = run_library("assimp", mesh->path, size, import_in_child,
                                  &(import){.mesh = mesh, .fbx = fbx, .size = size});
    const char *problem = take_block(&sent);
    if (problem)
        refuse(mesh->path,
               "assimp cannot read it (%s); unless it is truncated, export it as glTF 2", problem);
    for (char *name; (name = take_block(&sent)); free(name))
        protect_referred(mesh->path, name, "a texture of the input");
    shape *shapes = add_pieces(mesh, &sent);
    for (instance *shown; shapes && (shown = take_block(&sent)); free(shown))
        place_shape(mesh->geometry, shapes[shown->piece], shown->to_world);
    free(shapes);
    free(sent.blocks);
}
#else
void import_with_assimp(mesh_model *mesh, const char *fbx, size_t size) {
    (void)size;
    refuse_without(mesh->path, "assimp", fbx ? "FBX meshes" : "glTF 1 meshes");
}
#endif
