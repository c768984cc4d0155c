/* Uses plugins that are linked into the program: no INI, and nothing is loaded. Prints each codec's
 * code for one normal. Valid C and C++. */
#include <stdio.h>
#include <string.h>

#include <normpack/linked.h>
#include <normpack/normpack.h>

static npk_status print_code(npk_registry *registry, const char *name, npk_error *error) {
    npk_codec *codec;
    const npk_status status = npk_codec_open(&codec, registry, name, error);
    if (status != NPK_OK)
        return status;
    const float normal[3] = {0.48f, -0.6f, 0.64f};
    uint32_t code = 0;
    npk_pack(codec, &code, 0, normal, 0, 1, NULL);
    printf("%s %u\n", npk_codec_spec(codec), code);
    npk_codec_close(codec);
    return NPK_OK;
}

int main(void) {
    /* To link in fewer: {npk_plugin_oct(), npk_plugin_hexband(), NULL}. */
    const npk_plugin *const plugins[] = {NPK_ALL_PLUGINS};
    npk_registry_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.flags = NPK_REGISTRY_NO_INI;
    options.linked = plugins;

    npk_registry *registry;
    npk_error error;
    npk_status status = npk_registry_open_with(&registry, &options, &error);
    for (size_t i = 0; status == NPK_OK && i < npk_registry_count(registry); i++)
        status = print_code(registry, npk_registry_name(registry, i), &error);
    if (status != NPK_OK)
        fprintf(stderr, "%s\n", error.message);
    npk_registry_close(registry);
    return status != NPK_OK;
}
