#include "protect.h"

#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text.h"

typedef struct declared {
    dev_t device;
    ino_t inode; /* of the file, or of its folder if it does not exist */
    char *name;  /* in that folder; otherwise empty */
    char *path;
    const char *role;
    struct declared *next;
} declared;

static declared *inputs, *outputs;

static char *beside(const char *path, const char *name) {
    return text_of("%.*s%s", *name == '/' ? 0 : (int)(file_name(path) - path), path, name);
}

char *link_target(const char *path) {
    char target[PATH_MAX] = "";
    return readlink(path, target, sizeof target - 1) > 0 ? beside(path, target) : NULL;
}

/* The name of a file that does not exist, after any links that lead to it; and its folder. */
static char *find_absent(struct stat *folder, const char *path) {
    char *at = text_of("%s", path), *next;
    for (int i = 0; i < MOST_LINKS && (next = link_target(at)); i++) {
        free(at);
        at = next;
    }
    char *name = text_of("%s", file_name(at));
    if (stat(dirname(at), folder) != 0) {
        free(name);
        name = NULL;
    }
    free(at);
    return name;
}

/* NULL for what cannot be harmed, such as a device. Two outputs cannot share even a pipe. */
static declared *identify(const char *path, const char *role, int stream) {
    struct stat status;
    const bool is_stream = strcmp(path, "-") == 0;
    const bool exists = (is_stream ? fstat(stream, &status) : stat(path, &status)) == 0;
    if (exists ? !S_ISREG(status.st_mode) && !(is_stream && stream == STDOUT_FILENO) : is_stream)
        return NULL;
    char *name = exists ? text_of("%s", "") : find_absent(&status, path);
    if (!name)
        return NULL;
    declared *file = allocate(1, sizeof *file);
    *file = (declared){status.st_dev, status.st_ino, name, text_of("%s", path), role, NULL};
    return file;
}

static void keep_apart(const declared *output, const declared *other) {
    if (output->device == other->device && output->inode == other->inode &&
        strcmp(output->name, other->name) == 0)
        refuse(strcmp(output->path, "-") == 0 ? "standard output" : output->path,
               "it cannot be %s: it is also %s (%s), which would be lost; choose another name",
               output->role, other->role, other->path);
}

static void add(declared **list, declared *file) {
    file->next = *list;
    *list = file;
}

void protect_input(const char *path, const char *role) {
    declared *file = identify(path, role, STDIN_FILENO);
    if (!file)
        return;
    add(&inputs, file);
    for (const declared *output = outputs; output; output = output->next)
        keep_apart(output, file);
}

void declare_output(const char *path, const char *role) {
    declared *file = identify(path, role, STDOUT_FILENO);
    if (!file)
        return;
    add(&outputs, file);
    for (const declared *other = inputs; other; other = other->next)
        keep_apart(file, other);
    for (const declared *other = file->next; other; other = other->next)
        keep_apart(file, other);
}

char *referred_path(const char *referrer, const char *name) {
    char *path = beside(referrer, strcmp(name, "-") == 0 ? "./-" : name);
    if (access(path, F_OK) != 0)
        for (char *at = path + strlen(path) - strlen(name); (at = strchr(at, '\\'));)
            *at = '/';
    return path;
}

void protect_referred(const char *referrer, const char *name, const char *role) {
    char *path = referred_path(referrer, name), *moved = referred_path(referrer, file_name(path));
    protect_input(path, role);
    if (access(path, F_OK) != 0 && access(moved, F_OK) == 0)
        protect_input(moved, role);
    free(path);
    free(moved);
}
