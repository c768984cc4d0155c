/* What assimp would misread in an FBX, or pass over in silence. Text and binary files spell these
 * words alike. */
#include <stdlib.h>
#include <string.h>

#include "assimp.h"

/* Just after the next `word` from `at`, within `end`; NULL if there is none. */
static const char *after(const char *word, const char *at, const char *end) {
    at = memmem(at, (size_t)(end - at), word, strlen(word));
    return at ? at + strlen(word) : NULL;
}

static size_t mentions(const char *word, const char *at, const char *end) {
    size_t count = 0;
    while ((at = after(word, at, end)))
        count++;
    return count;
}

/* Such as 7400; 0 if it does not say. */
static unsigned long version_of(const char *start, const char *end) {
    static const char magic[] = "Kaydara FBX Binary  \0\x1A";
    uint32_t version = 0;
    if ((size_t)(end - start) >= sizeof magic + sizeof version && strcmp(start, magic) == 0) {
        memcpy(&version, start + sizeof magic, sizeof version);
        return version;
    }
    const char *stated = after("FBXVersion:", start, end);
    return stated ? strtoul(stated, NULL, 10) : 0;
}

/* A layer's mapping is among its first words. */
static bool has_polygon_normals(const char *at, const char *end) {
    enum { REACH = 256 };
    while ((at = after("LayerElementNormal", at, end))) {
        const char *mapping = after("ByPolygon", at, end - at < REACH ? end : at + REACH);
        if (mapping && *mapping != 'V' && !after("Layer", at, mapping))
            return true;
    }
    return false;
}

void read_fbx(mesh_model *mesh) {
    const file_contents file = load_input(mesh->path, LARGEST_MESH_GIB);
    const char *start = file.bytes + (strncmp(file.bytes, "\uFEFF", 3) ? 0 : 3);
    const char *end = file.bytes + file.size;
    const unsigned long version = version_of(start, end);
    if (version >= 1000 && version < 7100)
        refuse(mesh->path,
               "it is FBX %lu.%lu, and normpack reads FBX 7.1 (2011) and later; export it again as "
               "FBX 7, or as glTF 2",
               version / 1000, version / 100 % 10);
    /* assimp does not read TangentsW, and without binormals would make every sign +1. */
    if (mesh->wants_tangents &&
        mentions("LayerElementTangent", start, end) > mentions("LayerElementBinormal", start, end))
        refuse(mesh->path, "it has tangents without binormals, from which their signs are read; "
                           "export it with tangents and binormals");
    if (has_polygon_normals(start, end))
        mesh->why_without_normals = "it has normals per polygon (ByPolygon), which assimp cannot "
                                    "read; export them per vertex or per polygon vertex";
    import_with_assimp(mesh, start, (size_t)(end - start));
    free(file.bytes);
}
