#include "os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

const char *npki_environment(const char *name) { return secure_getenv(name); }

char *npki_join_path(const char *directory, size_t length, const char *path) {
    if (*path == '/')
        return strdup(path);
    while (strncmp(path, "./", 2) == 0)
        path += 2;
    while (length && directory[length - 1] == '/')
        length--;
    char *joined;
    return asprintf(&joined, "%.*s/%s", (int)length, directory, path) < 0 ? NULL : joined;
}

char *npki_absolute_path(const char *path) {
    char directory[PATH_MAX] = "";
    if (*path != '/' && !getcwd(directory, sizeof directory))
        return NULL;
    return npki_join_path(directory, strlen(directory), path);
}

/* Never waits on a FIFO. On failure: -1, and *reason in words. */
static int open_regular(const char *path, const char **reason) {
    struct stat status;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        *reason = strerror(errno);
    else if (S_ISDIR(status.st_mode))
        *reason = "it is a directory, not a file";
    else if (!S_ISREG(status.st_mode))
        *reason = "it is not a regular file";
    else
        return descriptor;
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

FILE *npki_open_file(const char *path, const char **reason) {
    *reason = NULL;
    const int descriptor = open_regular(path, reason);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r");
    if (!file && descriptor >= 0)
        close(descriptor);
    return file;
}

/* Copies a file into memory, where nobody can overwrite it. Returns why not, or NULL. */
static const char *copy_to_memory(npki_library *library, int original) {
    library->private_copy = memfd_create("normpack-plugin", MFD_CLOEXEC);
    ssize_t sent = library->private_copy < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(library->private_copy, original, NULL, 1 << 24);
    return sent < 0 ? strerror(errno) : NULL;
}

/* dlopen goes by name, and a library that would not unload keeps its descriptor's name for good.
 * So move to a number whose name is free. A debugger would take /proc/self to mean itself. */
static const char *name_copy(npki_library *library, char *name, size_t size) {
    char self[16] = "";
    if (readlink("/proc/self", self, sizeof self - 1) < 0)
        return "hot_reload needs /proc to be mounted";
    for (int copy; (copy = library->private_copy) >= 0;) {
        snprintf(name, size, "/proc/%s/fd/%d", self, copy);
        void *squatter = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
        if (!squatter)
            return NULL;
        dlclose(squatter);
        library->private_copy = fcntl(copy, F_DUPFD_CLOEXEC, copy + 1);
        close(copy);
    }
    return "no file descriptor is left for its private copy";
}

/* dlopen's reason, without the path that it starts with. */
static const char *dlopen_problem(const char *path) {
    const char *problem = dlerror();
    const size_t length = strlen(path);
    if (!problem)
        return "dlopen gave no reason";
    return strncmp(problem, path, length) == 0 && problem[length] == ':' ? problem + length + 2
                                                                         : problem;
}

const char *npki_open_library(npki_library *library, const char *path, bool private_copy) {
    library->private_copy = -1;
    const char *problem;
    char copy_name[48];
    int file = open_regular(path, &problem);
    if (file < 0)
        return problem;
    problem = private_copy ? copy_to_memory(library, file) : NULL;
    if (!problem)
        problem = npki_elf_problem(private_copy ? library->private_copy : file);
    close(file);
    if (!problem && private_copy) {
        problem = name_copy(library, copy_name, sizeof copy_name);
        path = copy_name;
    }
    if (problem)
        return problem;
    library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return library->handle ? NULL : dlopen_problem(path);
}

void *npki_library_symbol(const npki_library *library, const char *name) {
    return dlsym(library->handle, name);
}

void npki_close_library(npki_library *library) {
    if (library->handle)
        dlclose(library->handle);
    if (library->private_copy >= 0)
        close(library->private_copy);
}
