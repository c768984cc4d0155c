/* What every module has: the built-in codecs. */
#include <stdlib.h>

#include <normpack/linked.h>
#include <normpack/normpack.h>

#include "export.h"

/* A page has no environment. Without this the module would import WASI's. */
char *getenv(const char *name) {
    (void)name;
    return NULL;
}

npk_status EXPORT(open_registry)(npk_registry **registry, npk_error *error) {
#ifdef FOR_VIEWERS
    const npk_plugin *const linked[] = {npk_plugin_oct(), npk_plugin_hexband(), NULL};
#else
    const npk_plugin *const linked[] = {NPK_ALL_PLUGINS};
#endif
    const npk_registry_options options = {
        .size = sizeof options, .flags = NPK_REGISTRY_NO_INI, .linked = linked};
    return npk_registry_open_with(registry, &options, error);
}

const char *EXPORT(error_message)(const npk_error *error) { return error->message; }
