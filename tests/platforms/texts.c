/* texts [LOCALE]: prints each codec's canonical spec and shaders, to compare with the main build's.
 * LOCALE has a decimal comma. */
#include "expect.h"

#include <locale.h>

#include <normpack/shader.h>

static void print_texts(npk_registry *registry, const char *spec) {
    npk_codec *codec = codec_of(registry, spec);
    puts(npk_codec_spec(codec));
    for (uint32_t language = NPK_LANGUAGE_GLSL; language <= NPK_LANGUAGE_C; language++) {
        const npk_shader_options options = {.size = sizeof options, .language = language};
        char *text;
        const npk_status status = npk_shader_text_with(&text, codec, &options, &error);
        puts(status == NPK_OK ? text : error.message);
        npk_shader_free(text);
    }
    npk_codec_close(codec);
}

int main(int argc, char **argv) {
    if (argc > 1)
        EXPECT(setlocale(LC_ALL, argv[1]) && *localeconv()->decimal_point == ',');
    npk_registry *registry = registry_on(0, NULL);
    for (size_t i = 0; i < npk_registry_count(registry); i++)
        print_texts(registry, npk_registry_name(registry, i));
    print_texts(registry, "stereographic:scale=1.2345678901234567,facing=+y");
    npk_codec *codec;
    EXPECT(npk_codec_open(&codec, registry, "stereographic:scale=1e-7", &error) != NPK_OK);
    puts(error.message);
    npk_registry_close(registry);
    return 0;
}
