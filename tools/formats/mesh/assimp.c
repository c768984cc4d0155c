/* What is left to assimp: FBX, glTF 1, and Draco. */
#include "mesh.h"

#ifdef HAVE_ASSIMP
#include <stdlib.h>
#include <string.h>

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

#include <tools/formats/io/isolate.h>

enum { SECONDS = 20 };

static void send_texture_names(const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        for (unsigned k = 0; k < scene->mMaterials[i]->mNumProperties; k++) {
            const struct aiMaterialProperty *property = scene->mMaterials[i]->mProperties[k];
            if (property->mType == aiPTI_String && strstr(property->mKey.data, "file"))
                send_texture_name(property->mData + sizeof(uint32_t)); /* after its length */
        }
}

/* assimp splits a mesh by material or primitive. Marks each piece that goes on from the last. */
static void mark_pieces(bool *is_piece, const struct aiScene *scene) {
    const struct aiNode **nodes = grow(NULL, 0, sizeof(struct aiNode *));
    nodes[0] = scene->mRootNode;
    for (size_t next = 0, count = scene->mRootNode != NULL; next < count; next++) {
        const struct aiNode *node = nodes[next];
        for (unsigned i = 1; i < node->mNumMeshes; i++)
            is_piece[node->mMeshes[i]] |= node->mMeshes[i] == node->mMeshes[i - 1] + 1;
        for (unsigned i = 0; i < node->mNumChildren; i++) {
            nodes = grow(nodes, count, sizeof(struct aiNode *));
            nodes[count++] = node->mChildren[i];
        }
    }
    free(nodes);
}

static normal vector_of(struct aiVector3D v) { return (normal){v.x, v.y, v.z}; }

/* assimp always has bitangents beside tangents: the file's binormals, or else cross(n, t) * w. */
static tangent_frame frame_at(const struct aiMesh *mesh, size_t index) {
    const normal n = vector_of(mesh->mNormals[index]), t = vector_of(mesh->mTangents[index]);
    const normal b = vector_of(mesh->mBitangents[index]);
    const float volume = (n.y * t.z - n.z * t.y) * b.x + (n.z * t.x - n.x * t.z) * b.y +
                         (n.x * t.y - n.y * t.x) * b.z;
    return (tangent_frame){n, t, volume < 0 ? -1 : 1};
}

static char *tangents_problem(const struct aiScene *scene) {
    size_t parts = 0, lacking = 0;
    const char *first = NULL;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        parts += mesh->mNormals != NULL;
        if (mesh->mNormals && !(mesh->mTangents && mesh->mBitangents) && !lacking++)
            first = mesh->mName.data;
    }
    return !lacking           ? NULL
           : lacking == parts ? text_of(NO_TANGENTS_PROBLEM)
                              : text_of(SOME_TANGENTS_PROBLEM, lacking, parts, first);
}

static void send_meshes(const struct aiScene *scene, const normal_source *source, const sink *to) {
    bool *is_piece = allocate(scene->mNumMeshes, sizeof *is_piece);
    mark_pieces(is_piece, scene);
    normal_queue queue = {.to = to};
    mesh_part part = {0};
    to->begin(to->context, (image_size){0, 0});
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        struct aiString material = {0};
        if (mesh->mMaterialIndex < scene->mNumMaterials)
            aiGetMaterialString(scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &material);
        part = (mesh_part){.mesh = part.mesh + (i && !is_piece[i]),
                           .primitive = is_piece[i] ? part.primitive + 1 : 0,
                           .name = mesh->mName.data,
                           .material = material.data,
                           .first = queue.count,
                           .count = mesh->mNormals ? mesh->mNumVertices : 0};
        if (part.count)
            send_part(source, &part);
        for (size_t k = 0; k < part.count; k++)
            if (source->frames)
                queue_frame(&queue, frame_at(mesh, k));
            else
                queue_normal(&queue, vector_of(mesh->mNormals[k]));
    }
    flush_normals(&queue);
    free(is_piece);
}

/* `why_bare` is a known cause of meshes without normals, or NULL. */
static char *send_scene(const struct aiScene *scene, const char *why_bare,
                        const normal_source *source, const sink *to) {
    if (!scene)
        return text_of(DAMAGED_MESH "%s", aiGetErrorString());
    send_texture_names(scene);
    size_t bare = 0;
    const char *first_bare = NULL;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (!scene->mMeshes[i]->mNormals && scene->mMeshes[i]->mNumVertices && !bare++)
            first_bare = scene->mMeshes[i]->mName.data;
    if (bare == scene->mNumMeshes)
        return text_of("%s", why_bare ? why_bare : NO_NORMALS_PROBLEM);
    char *problem = source->frames ? tangents_problem(scene) : NULL;
    if (problem)
        return problem;
    if (bare)
        warn_about(source->path, BARE_MESHES_WARNING "%s%s", bare, (size_t)scene->mNumMeshes,
                   first_bare, why_bare ? "; " : "", why_bare ? why_bare : "");
    send_meshes(scene, source, to);
    return NULL;
}

/* Text and binary FBX spell these words alike, and the mapping is the layer's first. */
static bool has_polygon_normals(file_contents file) {
    static const char layer[] = "LayerElementNormal";
    enum { REACH = 256 };
    const char *end = file.bytes + file.size;
    for (const char *at = file.bytes;
         (at = memmem(at, (size_t)(end - at), layer, strlen(layer)));) {
        at += strlen(layer);
        const size_t reach = end - at < REACH ? (size_t)(end - at) : REACH;
        const char *mapping = memmem(at, reach, "ByPolygon", 9);
        if (mapping && mapping[9] != 'V' && !memmem(at, (size_t)(mapping - at), "Layer", 5))
            return true;
    }
    return false;
}

static char *import_fbx(const normal_source *source, file_contents file, const sink *to) {
    const unsigned mark = strncmp(file.bytes, "\uFEFF", 3) ? 0 : 3;
    const char *why_bare = has_polygon_normals(file)
                               ? "it has normals per polygon (ByPolygon), which assimp cannot "
                                 "read; export them per vertex or per polygon vertex"
                               : NULL;
    return send_scene(
        aiImportFileFromMemory(file.bytes + mark, (unsigned)file.size - mark, 0, "fbx"), why_bare,
        source, to);
}

/* By its path, since its buffers are files beside it. */
static char *import_gltf_1(const normal_source *source, file_contents file, const sink *to) {
    (void)file;
    return send_scene(aiImportFile(source->path, 0), NULL, source, to);
}

static char *import_glb(const normal_source *source, file_contents file, const sink *to) {
    return send_scene(aiImportFileFromMemory(file.bytes, (unsigned)file.size, 0, "glb"), NULL,
                      source, to);
}

static void refuse_file_order(const normal_source *source) {
    if (source->file_order)
        refuse(source->path, "--order file is for glTF 2, OBJ, PLY and STL; assimp reads this "
                             "format in an order of its own, which --index describes");
}

void read_fbx(const normal_source *source, const sink *to) {
    refuse_file_order(source);
    read_isolated(&(risky_reader){"assimp", LARGEST_MESH_GIB, SECONDS, import_fbx}, source, to);
}

void read_gltf_1(const normal_source *source, const sink *to) {
    refuse_file_order(source);
    if (source->frames)
        refuse(source->path, "it is glTF 1, which has no tangents; export it as glTF 2 with them");
    read_isolated(&(risky_reader){"assimp", LARGEST_MESH_GIB, SECONDS, import_gltf_1}, source, to);
}

void decode_draco(const normal_source *source, file_contents glb, const sink *to) {
    decode_isolated(&(risky_reader){"assimp", LARGEST_MESH_GIB, SECONDS, import_glb},
                    &(normal_source){.path = source->path, .frames = source->frames}, glb, to);
}
#else
void read_fbx(const normal_source *source, const sink *to) {
    (void)to;
    refuse_without(source->path, "assimp", "FBX, glTF 1 and Draco meshes");
}

void read_gltf_1(const normal_source *source, const sink *to) { read_fbx(source, to); }

void decode_draco(const normal_source *source, file_contents glb, const sink *to) {
    (void)glb;
    read_fbx(source, to);
}
#endif
