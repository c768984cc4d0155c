/* How an OBJ's o, g and usemtl lines group its faces, and its material libraries. */
#ifndef NORMPACK_FORMATS_OBJ_H
#define NORMPACK_FORMATS_OBJ_H

#include <jansson.h>

#include <tools/formats/io/input.h>

typedef struct {
    char *name;
    size_t number, runs; /* among the objects that have faces; and its runs so far */
} obj_object;

/* Faces in a row that assimp 5.2 would make one mesh of. The default order is by `owner`. */
typedef struct {
    size_t owner; /* an object */
    bool has_material, has_faces, has_normals;
} obj_batch;

/* Faces in a row with the same object, material and batch: a part in the index. */
typedef struct {
    size_t owner, batch, object, primitive;
    const char *material;
    size_t first, count; /* among the corners */
} obj_run;

typedef struct {
    obj_object *objects;
    obj_batch *batches;
    obj_run *runs;
    size_t object_count, batch_count, run_count, objects_with_faces;
    json_t *objects_by_name, *materials; /* as hash tables */
    size_t object, owner;                /* the current ones */
    const char *group, *material;
} obj_groups;

void start_obj_object(obj_groups *groups, const char *name);
void start_obj_group(obj_groups *groups, const char *name);
void use_obj_material(obj_groups *groups, const char *name);
/* The corners from `first` on are one more face. */
void add_obj_face(obj_groups *groups, size_t first, size_t count, bool has_normals);
/* Puts the runs in the default order. */
void sort_obj_runs(obj_groups *groups);
void free_obj_groups(obj_groups *groups);

/* Protects each library on an mtllib line, and its textures. One that is missing is no error. */
void protect_materials(const char *obj_path, const char *names);

#endif
