/* What the programs of this folder share. They are plain C, since Check is not on every platform.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/linked.h>
#include <normpack/normpack.h>

static npk_error error;

static inline void expect(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\nThe last message: %s\n", file, line, what,
                error.message);
        exit(EXIT_FAILURE);
    }
}

#define EXPECT(condition) expect(!!(condition), #condition, __FILE__, __LINE__)
#define EXPECT_OK(call) EXPECT((call) == NPK_OK)
#define EXPECT_REFUSAL(call, status, words)                                                        \
    EXPECT((call) == (status) && strstr(error.message, words))

/* With `ini` NULL, the linked plugins. */
static inline npk_registry *registry_on(uint32_t isas, const char *ini) {
    const npk_plugin *const plugins[] = {NPK_ALL_PLUGINS};
    const npk_registry_options options = {.size = sizeof options,
                                          .flags = ini ? 0 : NPK_REGISTRY_NO_INI,
                                          .ini_path = ini,
                                          .linked = ini ? NULL : plugins,
                                          .isas = isas};
    npk_registry *registry;
    EXPECT_OK(npk_registry_open_with(&registry, &options, &error));
    return registry;
}

static inline npk_codec *codec_of(npk_registry *registry, const char *spec) {
    npk_codec *codec;
    EXPECT_OK(npk_codec_open(&codec, registry, spec, &error));
    return codec;
}
