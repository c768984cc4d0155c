/* Loading a library. dyld itself refuses one that is truncated or for another processor. */
#include "posix.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool copy_bytes(int to, int from) {
    char bytes[8192];
    ssize_t got;
    while ((got = read(from, bytes, sizeof bytes)) > 0)
        if (write(to, bytes, (size_t)got) != got)
            return false;
    return got == 0;
}

/* dyld knows a library by its file, so the copy stays until the library is closed. */
static const char *copy_to_temporary(npki_library *library, int original, npki_room *room) {
    char *path;
    if (!confstr(_CS_DARWIN_USER_TEMP_DIR, room->text, sizeof room->text))
        return "hot_reload needs a temporary folder";
    if (asprintf(&path, "%s/normpack-XXXXXX", room->text) < 0)
        return NPKI_NO_MEMORY;
    const int copy = mkstemp(path);
    const char *problem = copy >= 0 && copy_bytes(copy, original) ? NULL : strerror(errno);
    if (copy < 0) {
        free(path);
        return problem;
    }
    close(copy);
    library->private_copy.path = path;
    return problem;
}

const char *npki_open_library(npki_library *library, const char *path, bool private_copy,
                              npki_room *room) {
    const char *problem;
    const int file = npki_open_regular(path, &problem);
    if (file < 0)
        return problem;
    problem = private_copy ? copy_to_temporary(library, file, room) : NULL;
    close(file);
    return problem ? problem
                   : npki_dlopen(library, private_copy ? library->private_copy.path : path);
}

void npki_close_library(npki_library *library) {
    if (library->handle)
        dlclose(library->handle);
    if (library->private_copy.path)
        unlink(library->private_copy.path);
    free(library->private_copy.path);
}
