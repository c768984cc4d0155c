#include "obj.h"

#include <stdlib.h>
#include <string.h>

static void add_batch(obj_groups *groups) {
    groups->batches = grow(groups->batches, groups->batch_count, sizeof *groups->batches);
    groups->batches[groups->batch_count++] =
        (obj_batch){.owner = groups->owner, .has_material = groups->material != NULL};
}

/* Adds the name to a table with this value, unless it is there already. */
static void *entry_for(json_t **table, const char *name, size_t value) {
    if (!*table)
        *table = json_object();
    if (!json_object_get(*table, name) &&
        json_object_set_new_nocheck(*table, name, json_integer((json_int_t)value)) != 0)
        stop("out of memory");
    return json_object_iter_at(*table, name);
}

static void name_object(obj_groups *groups, const char *name) {
    groups->objects = grow(groups->objects, groups->object_count, sizeof *groups->objects);
    groups->object = groups->object_count++;
    groups->objects[groups->object] = (obj_object){.name = text_of("%s", name)};
}

/* A later o line finds it by `key`. */
static void add_object(obj_groups *groups, const char *name, const char *key) {
    name_object(groups, name);
    groups->owner = groups->object;
    entry_for(&groups->objects_by_name, key, groups->object);
    add_batch(groups);
}

/* An object that comes again goes on in the current batch, until the material changes. To the
 * order, only the first word of its name counts. */
void start_obj_object(obj_groups *groups, const char *name) {
    char *first_word = text_of("%.*s", (int)strcspn(name, " \t"), name);
    const json_t *known = json_object_get(groups->objects_by_name, first_word);
    if (*name && !known) {
        add_object(groups, name, first_word);
    } else if (*name) {
        groups->object = groups->owner = (size_t)json_integer_value(known);
        if (strcmp(name, groups->objects[groups->owner].name) != 0)
            name_object(groups, name);
    }
    free(first_word);
}

void start_obj_group(obj_groups *groups, const char *name) {
    if (strcmp(name, groups->group ? groups->group : "") == 0)
        return;
    add_object(groups, name, name);
    groups->group = groups->objects[groups->object].name;
}

void use_obj_material(obj_groups *groups, const char *name) {
    if (!*name || (groups->material && strcmp(name, groups->material) == 0))
        return;
    groups->material = json_object_iter_key(entry_for(&groups->materials, name, 0));
    if (!groups->batch_count)
        return;
    obj_batch *batch = &groups->batches[groups->batch_count - 1];
    if (batch->has_material && batch->has_faces)
        add_batch(groups);
    else
        batch->has_material = true;
}

void add_obj_face(obj_groups *groups, size_t first, size_t count, bool has_normals) {
    if (!groups->object_count)
        add_object(groups, "", "defaultobject");
    const size_t batch = groups->batch_count - 1;
    groups->batches[batch].has_faces = true;
    groups->batches[batch].has_normals |= has_normals;
    obj_run *last = groups->run_count ? &groups->runs[groups->run_count - 1] : NULL;
    if (last && last->batch == batch && last->object == groups->object &&
        last->material == groups->material) {
        last->count += count;
        return;
    }
    obj_object *object = &groups->objects[groups->object];
    if (!object->runs)
        object->number = groups->objects_with_faces++;
    groups->runs = grow(groups->runs, groups->run_count, sizeof *groups->runs);
    groups->runs[groups->run_count++] = (obj_run){groups->batches[batch].owner,
                                                  batch,
                                                  groups->object,
                                                  object->runs++,
                                                  groups->material,
                                                  first,
                                                  count};
}

static int compare_runs(const void *a, const void *b) {
    const obj_run *one = a, *other = b;
    if (one->owner != other->owner)
        return one->owner < other->owner ? -1 : 1;
    return (one->first > other->first) - (one->first < other->first);
}

void sort_obj_runs(obj_groups *groups) {
    qsort(groups->runs, groups->run_count, sizeof *groups->runs, compare_runs);
}

void free_obj_groups(obj_groups *groups) {
    for (size_t i = 0; i < groups->object_count; i++)
        free(groups->objects[i].name);
    free(groups->objects);
    free(groups->batches);
    free(groups->runs);
    json_decref(groups->objects_by_name);
    json_decref(groups->materials);
}
