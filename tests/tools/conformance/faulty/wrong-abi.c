/* A plugin from a later, incompatible ABI. */
#include "sound.h"

SOUND_SCHEME(future, sound_open, PLAIN_FORM);

NPK_EXPORT const npk_plugin *npk_plugin_entry(void) {
    static const npk_scheme *const schemes[] = {&future, NULL};
    static const npk_plugin plugin = {NPK_ABI_VERSION + 1, sizeof plugin, schemes};
    return &plugin;
}
