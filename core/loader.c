#include "loader.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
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

/* Copies a file into memory, where nobody can overwrite it. Returns a descriptor, or -1. */
static int copy_to_memory(int original) {
    int copy = memfd_create("normpack-plugin", MFD_CLOEXEC);
    ssize_t sent = 1;
    while (copy >= 0 && sent > 0)
        sent = sendfile(copy, original, NULL, 1 << 24);
    if (sent >= 0)
        return copy;
    close(copy);
    return -1;
}

/* dlopen goes by name, and a library that would not unload keeps its descriptor's name for good.
 * So move to a number whose name is free. */
static int name_copy(int copy, char *name, size_t size) {
    while (copy >= 0) {
        snprintf(name, size, "/proc/self/fd/%d", copy);
        void *squatter = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
        if (!squatter)
            break;
        dlclose(squatter);
        int next = fcntl(copy, F_DUPFD_CLOEXEC, copy + 1);
        close(copy);
        copy = next;
    }
    return copy;
}

/* Opens the library, or returns why not. */
static const char *open_library(npki_module *module, const char *path, bool private_copy) {
    const char *problem;
    char copy_name[32];
    int file = npki_open_regular(path, &problem);
    if (file < 0)
        return problem;
    if (private_copy) {
        module->private_copy = copy_to_memory(file);
        problem =
            module->private_copy < 0 ? strerror(errno) : npki_elf_problem(module->private_copy);
        if (!problem)
            module->private_copy = name_copy(module->private_copy, copy_name, sizeof copy_name);
        path = copy_name;
    } else {
        problem = npki_elf_problem(file);
    }
    close(file);
    if (problem)
        return problem;

    module->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (module->handle)
        return NULL;
    problem = dlerror();
    size_t length = strlen(path);
    return strncmp(problem, path, length) == 0 && problem[length] == ':' ? problem + length + 2
                                                                         : problem;
}

static npk_status load(npki_module *module, const char *path, bool private_copy, npk_error *error) {
    const char *problem = open_library(module, path, private_copy);
    if (problem)
        return npki_fail(error, NPK_ERROR_PLUGIN, "%s", problem);
    const npk_plugin *(*entry)(void);
    *(void **)&entry = dlsym(module->handle, "npk_plugin_entry");
    if (!entry)
        return npki_fail(error, NPK_ERROR_PLUGIN,
                         "it is not a normpack plugin: it lacks npk_plugin_entry, which "
                         "NPK_PLUGIN(...) defines");
    module->plugin = entry();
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
