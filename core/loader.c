#include "loader.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "contract.h"
#include "file.h"

static npki_module *new_module(void) {
    npki_module *module = calloc(1, sizeof *module);
    if (module) {
        module->private_copy = -1;
        atomic_init(&module->references, 1);
    }
    return module;
}

npki_module *npki_module_retain(npki_module *module) {
    atomic_fetch_add(&module->references, 1);
    return module;
}

void npki_module_release(npki_module *module) {
    if (!module || atomic_fetch_sub(&module->references, 1) != 1)
        return;
    if (module->handle)
        dlclose(module->handle);
    if (module->private_copy >= 0)
        close(module->private_copy);
    free(module);
}

/* Copies a file into memory, where nobody can overwrite it. Returns why not, or NULL. */
static const char *copy_to_memory(npki_module *module, int original) {
    module->private_copy = memfd_create("normpack-plugin", MFD_CLOEXEC);
    ssize_t sent = module->private_copy < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(module->private_copy, original, NULL, 1 << 24);
    return sent < 0 ? strerror(errno) : NULL;
}

/* dlopen goes by name, and a library that would not unload keeps its descriptor's name for good.
 * So move to a number whose name is free. A debugger would take /proc/self to mean itself. */
static const char *name_copy(npki_module *module, char *name, size_t size) {
    char self[16] = "";
    if (readlink("/proc/self", self, sizeof self - 1) < 0)
        return "hot_reload needs /proc to be mounted";
    for (int copy; (copy = module->private_copy) >= 0;) {
        snprintf(name, size, "/proc/%s/fd/%d", self, copy);
        void *squatter = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
        if (!squatter)
            return NULL;
        dlclose(squatter);
        module->private_copy = fcntl(copy, F_DUPFD_CLOEXEC, copy + 1);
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

/* Opens the library, or returns why not. */
static const char *open_library(npki_module *module, const char *path, bool private_copy) {
    const char *problem;
    char copy_name[48];
    int file = npki_open_regular(path, &problem);
    if (file < 0)
        return problem;
    problem = private_copy ? copy_to_memory(module, file) : NULL;
    if (!problem)
        problem = npki_elf_problem(private_copy ? module->private_copy : file);
    close(file);
    if (!problem && private_copy) {
        problem = name_copy(module, copy_name, sizeof copy_name);
        path = copy_name;
    }
    if (problem)
        return problem;
    module->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return module->handle ? NULL : dlopen_problem(path);
}

static npk_status load(npki_module *module, const char *path, bool private_copy, npk_error *error) {
    errno = 0;
    const char *problem = open_library(module, path, private_copy);
    if (problem && (errno == ENOMEM || strcmp(problem, "out of memory") == 0)) /* glibc has both */
        return npki_out_of_memory(error);
    if (problem)
        return npki_fail(error, NPK_ERROR_PLUGIN, "%s", problem);
    const npk_plugin *(*entry)(void);
    *(void **)&entry = dlsym(module->handle, "npk_plugin_entry");
    if (!entry)
        return npki_fail(error, NPK_ERROR_PLUGIN,
                         "it is not a normpack plugin: it lacks npk_plugin_entry, which "
                         "NPK_PLUGIN(...) defines");
    module->plugin = entry();
    fesetenv(FE_DFL_ENV); /* -ffast-math, for one, links in a constructor that changes it */
    return npki_check_plugin(module->plugin, error);
}

npk_status npki_module_load(npki_module **module, const char *path, bool private_copy,
                            npk_error *error) {
    *module = new_module();
    if (!*module)
        return npki_out_of_memory(error);
    npk_status status = load(*module, path, private_copy, error);
    if (status != NPK_OK) {
        npki_locate(error, 0, "cannot load %s", path);
        npki_module_release(*module);
        *module = NULL;
    }
    return status;
}

npk_status npki_module_link(npki_module **module, const npk_plugin *plugin, npk_error *error) {
    *module = NULL;
    npk_status status = npki_check_plugin(plugin, error);
    if (status != NPK_OK) {
        npki_locate(error, 0, "a linked plugin");
        return status;
    }
    *module = new_module();
    if (!*module)
        return npki_out_of_memory(error);
    (*module)->plugin = plugin;
    return NPK_OK;
}
