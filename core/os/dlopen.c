#include "posix.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>

const char *npki_dlopen(npki_library *library, const char *path) {
    errno = 0;
    library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library->handle)
        return NULL;
    if (errno == ENOMEM)
        return NPKI_NO_MEMORY;
    const char *problem = dlerror();
    const size_t length = strlen(path);
    if (!problem)
        return "dlopen gave no reason";
    const bool repeats_path = strncmp(problem, path, length) == 0 && problem[length] == ':';
    return repeats_path ? problem + length + 2 : problem;
}

npki_function npki_library_function(const npki_library *library, const char *name) {
    return (npki_function)dlsym(library->handle, name);
}
