/* Any source is refused clearly, or comes out in each language as ASCII with balanced brackets. */
#define NPK_LINKED

#include <stdbool.h>

#include <normpack/shader.h>
#include <tests/tools/conformance/faulty/sound.h>

#include "fuzz.h"

static npk_shader shader = {sizeof shader, NULL, NULL};

static const void *extension(SPARE const void *state, const char *id) {
    return strcmp(id, NPK_EXTENSION_SHADER) == 0 ? &shader : NULL;
}

FAULTY_SCHEME(fuzzed, PLAIN_FORM) {
    instance->extension = extension;
    return NULL;
}

NPK_PLUGIN(fuzzed, &fuzzed);

static const npk_codec *fuzzed_codec(void) {
    static npk_registry *registry;
    static npk_codec *codec;
    const npk_registry_options options = {
        .size = sizeof options,
        .flags = NPK_REGISTRY_NO_INI,
        .linked = (const npk_plugin *const[]){npk_plugin_fuzzed(), NULL},
    };
    if (!codec)
        REQUIRE(npk_registry_open_with(&registry, &options, NULL) == NPK_OK &&
                npk_codec_open(&codec, registry, "fuzzed", NULL) == NPK_OK);
    return codec;
}

static void require_sound_text(const char *text) {
    int depth = 0;
    bool is_comment = false;
    for (const char *at = text; *at; at++) {
        REQUIRE(*at == '\n' || (*at >= ' ' && *at <= '~' && *at != '$' && *at != '\\'));
        is_comment = *at != '\n' && (is_comment || (at[0] == '/' && at[1] == '/'));
        if (!is_comment)
            depth +=
                (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        REQUIRE(depth >= 0);
    }
    REQUIRE(depth == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *source = strndup((const char *)data, size);
    npk_status status = NPK_OK;
    shader.source = source;
    for (uint32_t language = NPK_LANGUAGE_GLSL; status == NPK_OK && language <= NPK_LANGUAGE_C;
         language++) {
        char *text;
        npk_error error;
        status = npk_shader_text(&text, fuzzed_codec(), language, NULL, &error);
        if (status == NPK_OK) {
            require_sound_text(text);
        } else {
            REQUIRE(status == NPK_ERROR_PLUGIN && !text);
            require_clear_error(&error, status);
            /* What one language takes, all take, as far as the limits allow. */
            REQUIRE(language == NPK_LANGUAGE_GLSL || strstr(error.message, "MiB"));
        }
        npk_shader_free(text);
    }
    uint32_t encode, decode;
    const npk_status counted = npk_shader_count_ops(&encode, &decode, fuzzed_codec(), 0, NULL);
    REQUIRE(counted == NPK_OK || status != NPK_OK);
    free(source);
    return 0;
}
