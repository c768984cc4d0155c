/* Opening, listing, reloading and closing a registry. */
#include "registry.h"

#include <stdlib.h>
#include <string.h>

#include <configured.h>
#include <core/os/fpstate.h>

const char *npk_version(void) { return PACKAGE_VERSION; }

/* `wanted` is npk_registry_options.isas. */
static npk_status allow_isas(uint32_t *allowed, uint32_t wanted, npk_error *error) {
    const uint32_t present = npk_isas();
    npki_room room;
    const char *forced = npki_environment("NORMPACK_ISA", &room);
    if (wanted || !forced || !*forced) {
        *allowed = wanted ? (wanted & present) | NPK_ISA_SCALAR : present;
        return NPK_OK;
    }
    char known[64] = "";
    for (uint32_t isa = 1; isa <= present; isa <<= 1) {
        if (!(present & isa))
            continue;
        if (npki_same_name(forced, npk_isa_name(isa))) {
            *allowed = isa | NPK_ISA_SCALAR;
            return NPK_OK;
        }
        npki_list(known, sizeof known, npk_isa_name(isa));
    }
    return npki_fail(error, NPK_ERROR_CONFIG,
                     "NORMPACK_ISA=%.60s is not available; this machine has %s", forced, known);
}

/* Gives each of a module's codecs an entry, unless its name is taken. */
static npk_status add_module(npk_registry *registry, npki_module *module, const char *path,
                             npk_error *error) {
    npki_config *config = &registry->config;
    for (const npk_scheme *const *scheme = module->plugin->schemes; *scheme; scheme++) {
        if (npki_config_find(config, (*scheme)->name))
            continue;
        npki_slot *slots =
            npki_grown(registry->slots, config->count, config->count + 1, sizeof *slots);
        if (!slots)
            return npki_out_of_memory(error);
        registry->slots = slots;
        npki_section *section = npki_config_add(config, (*scheme)->name);
        if (!section)
            return npki_out_of_memory(error);
        atomic_init(&slots[config->count - 1].module, npki_module_retain(module));
        atomic_init(&slots[config->count - 1].uses, NULL);
        atomic_init(&slots[config->count - 1].root, NULL);
        section->codec = strdup((*scheme)->name);
        section->plugin = path ? strdup(path) : NULL;
        if (!section->codec || (path && !section->plugin))
            return npki_out_of_memory(error);
    }
    return NPK_OK;
}

static npk_status add_file(npk_registry *registry, const char *path, npk_error *error) {
    if ((registry->plugin_path = npki_library_path(npki_absolute_path(path))) == NULL)
        return npki_no_path(error, NPK_ERROR_PLUGIN, path);
    npki_module *module;
    npk_status status =
        npki_module_load(&module, registry->plugin_path, registry->config.hot_reload, error);
    if (status == NPK_OK)
        status = add_module(registry, module, registry->plugin_path, error);
    npki_module_release(module);
    return status;
}

static npk_status add_linked(npk_registry *registry, const npk_plugin *const *linked,
                             npk_error *error) {
    size_t count = 0;
    while (linked[count])
        count++;
    registry->linked = calloc(count + 1, sizeof(npk_plugin *));
    npk_status status = registry->linked ? NPK_OK : npki_out_of_memory(error);
    for (size_t i = 0; i < count && status == NPK_OK; i++) {
        npki_module *module;
        registry->linked[i] = linked[i];
        status = npki_module_link(&module, linked[i], error);
        if (status == NPK_OK)
            status = add_module(registry, module, NULL, error);
        npki_module_release(module);
    }
    return status;
}

static npk_status add_ini(npk_registry *registry, const char *path, npk_error *error) {
    const npk_status status = npki_config_read(&registry->config, path, error);
    if (status != NPK_OK)
        return status;
    registry->slots = calloc(registry->config.count + 1, sizeof *registry->slots);
    return registry->slots ? NPK_OK : npki_out_of_memory(error);
}

npk_status npk_registry_open_with(npk_registry **registry, const npk_registry_options *options,
                                  npk_error *error) {
    if (registry)
        *registry = NULL;
    if (!registry || !options || !NPK_HAS(npk_registry_options, options, isas))
        return npki_fail(error, NPK_ERROR_ARGUMENT,
                         "registry and options must not be NULL, and options->size must be set");
    if (options->flags & ~NPK_REGISTRY_NO_INI)
        return npki_fail(error, NPK_ERROR_ARGUMENT,
                         "options->flags is %#x, which is not NPK_REGISTRY_* bits of release %s",
                         options->flags, PACKAGE_VERSION);
    npk_registry *opened = calloc(1, sizeof *opened);
    if (!opened)
        return npki_out_of_memory(error);

    npki_fenv hosts = npki_fenv_enter();
    npk_status status = allow_isas(&opened->isas, options->isas, error);
    if (status == NPK_OK && !(options->flags & NPK_REGISTRY_NO_INI))
        status = add_ini(opened, options->ini_path, error);
    if (status == NPK_OK && options->plugin_path)
        status = add_file(opened, options->plugin_path, error);
    if (status == NPK_OK && options->linked)
        status = add_linked(opened, options->linked, error);
    npki_fenv_leave(hosts);

    if (status == NPK_OK)
        *registry = opened;
    else
        npk_registry_close(opened);
    return status;
}

npk_status npk_registry_open(npk_registry **registry, const char *ini_path, npk_error *error) {
    const npk_registry_options options = {.size = sizeof options, .ini_path = ini_path};
    return npk_registry_open_with(registry, &options, error);
}

npk_status npk_registry_reload(npk_registry **fresh, const npk_registry *old, npk_error *error) {
    if (fresh)
        *fresh = NULL;
    if (!fresh || !old)
        return npki_fail(error, NPK_ERROR_ARGUMENT, "fresh and old must not be NULL");
    const npk_registry_options options = {
        .size = sizeof options,
        .flags = old->config.path ? 0 : NPK_REGISTRY_NO_INI,
        .ini_path = old->config.path,
        .plugin_path = old->plugin_path,
        .linked = old->linked,
        .isas = old->isas,
    };
    npk_registry *opened;
    npk_status status = npk_registry_open_with(&opened, &options, error);
    for (size_t i = 0; status == NPK_OK && i < old->config.count; i++) {
        const bool is_listed = npki_config_find(&opened->config, npk_registry_name(old, i));
        for (const npki_use *use = atomic_load(&old->slots[i].uses);
             is_listed && use && status == NPK_OK; use = use->next) {
            npk_codec *trial;
            status = npk_codec_open(&trial, opened, use->spec, error);
            npk_codec_close(trial);
        }
    }
    if (status == NPK_OK)
        *fresh = opened;
    else
        npk_registry_close(opened);
    return status;
}

void npk_registry_close(npk_registry *registry) {
    if (!registry)
        return;
    npki_fenv hosts = npki_fenv_enter();
    for (size_t i = 0; registry->slots && i < registry->config.count; i++) {
        npki_module_release(atomic_load(&registry->slots[i].module));
        for (npki_use *use = atomic_load(&registry->slots[i].uses), *next; use; use = next) {
            next = use->next;
            free(use);
        }
    }
    npki_fenv_leave(hosts);
    npki_config_free(&registry->config);
    free(registry->slots);
    free(registry->plugin_path);
    free(registry->linked);
    free(registry);
}

size_t npk_registry_count(const npk_registry *registry) { return registry->config.count; }

const char *npk_registry_name(const npk_registry *registry, size_t index) {
    return index < registry->config.count ? registry->config.sections[index].spec.name : NULL;
}

const char *npk_registry_plugin(const npk_registry *registry, size_t index) {
    return index < registry->config.count ? registry->config.sections[index].plugin : NULL;
}
