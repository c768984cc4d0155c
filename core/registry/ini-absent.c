/* In place of ini.c, in a build without inih. */
#include "config.h"

npk_status npki_config_read(npki_config *config, const char *path, npk_error *error) {
    (void)config, (void)path;
    return npki_fail(
        error, NPK_ERROR_CONFIG,
        "this build reads no INI file (NORMPACK_INI=OFF); call npk_registry_open_with, "
        "with NPK_REGISTRY_NO_INI and the plugins");
}
