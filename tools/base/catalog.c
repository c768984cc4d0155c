#include "catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "child.h"
#include "protect.h"
#include "support.h"

const char *config_path;

npk_registry *open_config(void) {
    npk_registry *registry;
    npk_error error;
    if (npk_registry_open(&registry, config_path, &error) != NPK_OK)
        stop("%s", error.message);
    return registry;
}

void protect_config(void) {
    const char *named = config_path ? config_path : getenv("NORMPACK_CONFIG");
    protect_input(named && *named ? named : NPK_INSTALLED_CONFIG, "the INI file");
    npk_registry *registry;
    if (npk_registry_open(&registry, config_path, NULL) != NPK_OK)
        return;
    for (size_t i = 0; i < npk_registry_count(registry); i++)
        if (npk_registry_plugin(registry, i))
            protect_input(npk_registry_plugin(registry, i), "a plugin of the INI file");
    npk_registry_close(registry);
}

void protect_plugin(const char *spec) {
    char *path = spec_path(spec);
    if (path)
        protect_input(path, "the plugin");
    free(path);
}

npk_codec *open_codec(const char *spec) {
    protect_plugin(spec);
    npk_codec *codec;
    npk_error error;
    if (open_target(&codec, config_path, spec, 0, &error) != NPK_OK)
        stop("%s", error.message);
    return codec;
}

npk_codec *open_stored_codec(const char *spec) {
    npk_registry *registry = open_config();
    npk_codec *codec;
    npk_error error;
    if (npk_codec_open(&codec, registry, spec, &error) != NPK_OK)
        stop("%s", error.message);
    npk_registry_close(registry);
    return codec;
}

typedef struct {
    const char *name;
    npk_error *error;
} trial;

static void try_entry(void *context) {
    const trial *attempt = context;
    npk_codec *codec;
    if (open_target(&codec, config_path, attempt->name, 0, attempt->error) != NPK_OK)
        send_to_parent(attempt->error, sizeof *attempt->error);
    npk_codec_close(codec);
}

static void take_error(void *context, const void *message, size_t size) {
    (void)size;
    *((trial *)context)->error = *(const npk_error *)message;
}

bool entry_opens(const char *name, npk_error *error) {
    *error = (npk_error){.status = NPK_OK};
    const child_end end = run_child(&(child_job){try_entry, take_error, &(trial){name, error}, 5});
    if (*end.death) {
        error->status = NPK_ERROR_PLUGIN;
        snprintf(error->message, sizeof error->message, "the plugin of [%s] %s", name, end.death);
    }
    return error->status == NPK_OK;
}

char **usable_entries(void) {
    npk_registry *registry = open_config();
    char **entries = allocate(npk_registry_count(registry) + 1, sizeof *entries), **next = entries;
    for (size_t i = 0; i < npk_registry_count(registry); i++) {
        const char *name = npk_registry_name(registry, i);
        npk_error error;
        if (entry_opens(name, &error))
            *next++ = text_of("%s", name);
        else
            warning("leaving out %s: %s", name, error.message);
    }
    npk_registry_close(registry);
    return entries;
}
