/* Loading a library, with glibc or musl. */
#include "posix.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* Copies a file into memory, where nobody can overwrite it. Returns why not, or NULL. */
static const char *copy_to_memory(int *copy, int original) {
    *copy = memfd_create("normpack-plugin", MFD_CLOEXEC);
    ssize_t sent = *copy < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(*copy, original, NULL, 1 << 24);
    return sent >= 0 ? NULL : errno == ENOMEM ? NPKI_NO_MEMORY : strerror(errno);
}

/* dlopen goes by name, and a library that would not unload keeps its descriptor's name for good.
 * So move to a number whose name is free. A debugger would take /proc/self to mean itself. */
static const char *name_copy(int *copy, char *name, size_t size) {
    char self[16] = "";
    if (readlink("/proc/self", self, sizeof self - 1) < 0)
        return "hot_reload needs /proc to be mounted";
    for (int tried; (tried = *copy) >= 0;) {
        snprintf(name, size, "/proc/%s/fd/%d", self, tried);
        void *squatter = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
        if (!squatter)
            return NULL;
        dlclose(squatter);
        *copy = fcntl(tried, F_DUPFD_CLOEXEC, tried + 1);
        close(tried);
    }
    return "no file descriptor is left for its private copy";
}

const char *npki_open_library(npki_library *library, const char *path, bool private_copy,
                              npki_room *room) {
    int *copy = &library->private_copy.descriptor;
    *copy = -1;
    const char *problem;
    const int file = npki_open_regular(path, &problem);
    if (file < 0)
        return problem;
    problem = private_copy ? copy_to_memory(copy, file) : NULL;
    if (!problem)
        problem = npki_elf_problem(private_copy ? *copy : file);
    close(file);
    if (!problem && private_copy)
        problem = name_copy(copy, room->text, sizeof room->text);
    return problem ? problem : npki_dlopen(library, private_copy ? room->text : path);
}

void npki_close_library(npki_library *library) {
    if (library->handle)
        dlclose(library->handle);
    if (library->private_copy.descriptor >= 0)
        close(library->private_copy.descriptor);
}
