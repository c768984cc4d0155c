/* Holding what a plugin declares to the rules of plugin.h, before the core relies on it. */
#ifndef NORMPACK_REGISTRY_CONTRACT_H
#define NORMPACK_REGISTRY_CONTRACT_H

#include "text.h"

npk_status npki_check_plugin(const npk_plugin *plugin, npk_error *error);

/* Fills in what a freshly opened instance left to the core. Returns what is wrong, or NULL. */
const char *npki_complete_instance(npk_instance *instance, const npk_scheme *scheme,
                                   const npk_request *request);

#endif
