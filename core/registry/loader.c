#include "loader.h"

#include <stdlib.h>
#include <string.h>

#include "contract.h"
#include <core/os/fpstate.h>

static npki_module *new_module(void) {
    npki_module *module = calloc(1, sizeof *module);
    if (module)
        atomic_init(&module->references, 1);
    return module;
}

npki_module *npki_module_retain(npki_module *module) {
    atomic_fetch_add(&module->references, 1);
    return module;
}

void npki_module_release(npki_module *module) {
    if (!module || atomic_fetch_sub(&module->references, 1) != 1)
        return;
    if (!module->is_linked)
        npki_close_library(&module->library);
    free(module);
}

static npk_status load(npki_module *module, const char *path, bool private_copy, npk_error *error) {
    npki_room room;
    const char *problem = npki_open_library(&module->library, path, private_copy, &room);
    if (problem && strcmp(problem, NPKI_NO_MEMORY) == 0)
        return npki_out_of_memory(error);
    if (problem)
        return npki_fail(error, NPK_ERROR_PLUGIN, "%s", problem);
    const npk_plugin *(*entry)(void) =
        (const npk_plugin *(*)(void))npki_library_function(&module->library, "npk_plugin_entry");
    if (!entry)
        return npki_fail(error, NPK_ERROR_PLUGIN,
                         "it is not a normpack plugin: it lacks npk_plugin_entry, which "
                         "NPK_PLUGIN(...) defines");
    module->plugin = entry();
    npki_fenv_enter(); /* -ffast-math, for one, links in a constructor that changes the state */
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
    (*module)->is_linked = true;
    return NPK_OK;
}
