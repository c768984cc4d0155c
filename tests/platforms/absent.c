/* In a build without INI files or the loader, a call for either says so. */
#include "expect.h"

int main(void) {
    npk_registry *registry;
    EXPECT_REFUSAL(npk_registry_open(&registry, "a.ini", &error), NPK_ERROR_CONFIG, "NORMPACK_INI");
    const npk_registry_options options = {
        .size = sizeof options, .flags = NPK_REGISTRY_NO_INI, .plugin_path = "/oct.so"};
    EXPECT_REFUSAL(npk_registry_open_with(&registry, &options, &error), NPK_ERROR_PLUGIN,
                   "NORMPACK_LOADER");
    return 0;
}
