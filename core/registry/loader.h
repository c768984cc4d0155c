/* A loaded plugin, shared by its registry entry and the codecs opened from it. */
#ifndef NORMPACK_REGISTRY_LOADER_H
#define NORMPACK_REGISTRY_LOADER_H

#include <stdatomic.h>

#include <core/os/os.h>

#include "text.h"

typedef struct npki_module {
    const npk_plugin *plugin;
    bool is_linked;
    npki_library library;
    atomic_size_t references;
} npki_module;

/* Both give a module with one reference, whose plugin keeps the ABI's rules. */
npk_status npki_module_load(npki_module **module, const char *path, bool private_copy,
                            npk_error *error);
npk_status npki_module_link(npki_module **module, const npk_plugin *plugin, npk_error *error);

npki_module *npki_module_retain(npki_module *module);
void npki_module_release(npki_module *module); /* NULL does nothing */

#endif
