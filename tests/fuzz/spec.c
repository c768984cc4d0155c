/* Any text is refused clearly, or opens a codec whose canonical spec opens the same codec. */
#include "fuzz.h"

NPK_DECLARE_PLUGIN(probe);

static npk_registry *probe_registry(void) {
    static npk_registry *registry;
    const npk_registry_options options = {
        .size = sizeof options,
        .flags = NPK_REGISTRY_NO_INI,
        .linked = (const npk_plugin *const[]){npk_plugin_probe(), NULL},
    };
    if (!registry)
        REQUIRE(npk_registry_open_with(&registry, &options, NULL) == NPK_OK);
    return registry;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    npk_codec *codec, *again;
    npk_error error;
    const npk_status status = npk_codec_open(&codec, probe_registry(), text, &error);
    free(text);
    if (status != NPK_OK) {
        REQUIRE(status == NPK_ERROR_SPEC && !codec);
        require_clear_error(&error, status);
        return 0;
    }
    REQUIRE(npk_codec_open(&again, probe_registry(), npk_codec_spec(codec), NULL) == NPK_OK);
    REQUIRE(strcmp(npk_codec_spec(codec), npk_codec_spec(again)) == 0);
    for (size_t i = 0; npk_codec_scheme(codec)->options[i]; i++)
        REQUIRE(npk_codec_request(codec)->options[i] == npk_codec_request(again)->options[i]);
    npk_codec_close(codec);
    npk_codec_close(again);
    return 0;
}
