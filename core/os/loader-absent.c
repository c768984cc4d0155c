/* In place of a system's loader, in a build that links its plugins in. */
#include "os.h"

const char *npki_open_library(npki_library *library, const char *path, bool private_copy,
                              npki_room *room) {
    (void)library, (void)path, (void)private_copy, (void)room;
    return "this build has no loader (NORMPACK_LOADER=OFF); link the plugin in, and list it in "
           "npk_registry_options.linked";
}

npki_function npki_library_function(const npki_library *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}

void npki_close_library(npki_library *library) { (void)library; }
