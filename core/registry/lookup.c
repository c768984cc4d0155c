/* From a spec's name and version to the scheme that serves it. */
#include "registry.h"

void npki_blame(npk_error *error, const npk_registry *registry, const npki_section *section,
                unsigned line) {
    if (section->line)
        npki_locate(error, line, "%s:%u: [%s]", registry->config.path, line, section->spec.name);
}

static npk_status no_plugin(const npki_section *section, npk_error *error) {
    char keys[400] = "";
    for (size_t i = 0; i < section->spec.count; i++)
        npki_append(keys, sizeof keys, "%s%s on line %u", i ? ", " : " (it has ",
                    section->spec.settings[i].key, section->spec.settings[i].line);
    return npki_fail(error, NPK_ERROR_CONFIG, "the section needs plugin = FILE.so%s%s", keys,
                     *keys ? ")" : "");
}

/* Threads that race to load an entry each load it, and the losers unload theirs. */
static npk_status load_entry(npki_match *match, npk_registry *registry, const npki_section *section,
                             npk_error *error) {
    match->section = section;
    match->slot = &registry->slots[section - registry->config.sections];
    if (atomic_load(&match->slot->module))
        return NPK_OK;
    npki_module *module = NULL, *none = NULL;
    npk_status status = section->plugin ? npki_module_load(&module, section->plugin,
                                                           registry->config.hot_reload, error)
                                        : no_plugin(section, error);
    if (status != NPK_OK)
        npki_blame(error, registry, section,
                   section->plugin ? section->plugin_line : section->line);
    else if (!atomic_compare_exchange_strong(&match->slot->module, &none, module))
        npki_module_release(module);
    return status;
}

static const npk_scheme *const *schemes_of(const npki_match *match) {
    return atomic_load(&match->slot->module)->plugin->schemes;
}

/* The scheme of that name in the given version, or in its first when `version` is NULL. */
static const npk_scheme *find_scheme(const npki_match *match, const char *name,
                                     const npki_setting *version) {
    double wanted = 0;
    if (version && !npki_parse_number(version->value, &wanted))
        return NULL;
    const npk_scheme *found = NULL;
    for (const npk_scheme *const *scheme = schemes_of(match); *scheme; scheme++)
        if (npki_same_name((*scheme)->name, name) &&
            (version ? (*scheme)->version == wanted
                     : !found || (*scheme)->version < found->version))
            found = *scheme;
    return found;
}

/* The name of the codec that a section means; NULL if the plugin has several and it picks none. */
static const char *codec_of_section(const npki_match *match) {
    if (match->section->codec)
        return match->section->codec;
    const npk_scheme *const *schemes = schemes_of(match);
    for (size_t i = 1; schemes[i]; i++)
        if (!npki_same_name(schemes[i]->name, schemes[0]->name))
            return find_scheme(match, match->section->spec.name, NULL) ? match->section->spec.name
                                                                       : NULL;
    return schemes[0]->name;
}

static npk_status pick_scheme(npki_match *match, const npk_registry *registry,
                              const npki_spec *spec, npk_error *error) {
    const npki_setting *version = npki_spec_find(spec, "version");
    if (!version)
        version = npki_spec_find(&match->section->spec, "version");
    const char *name = codec_of_section(match);
    match->scheme = name ? find_scheme(match, name, version) : NULL;
    if (match->scheme)
        return NPK_OK;

    char offered[500] = "";
    for (const npk_scheme *const *scheme = schemes_of(match); *scheme; scheme++)
        npki_append(offered, sizeof offered, "%s%s version %u", *offered ? ", " : "",
                    (*scheme)->name, (*scheme)->version);
    if (name && version && find_scheme(match, name, NULL)) {
        npki_fail(error, NPK_ERROR_SPEC, "%s has no version %s; its plugin has %s", name,
                  version->value, offered);
        if (version->line)
            npki_blame(error, registry, match->section, version->line);
        return NPK_ERROR_SPEC;
    }
    npki_fail(error, NPK_ERROR_CONFIG, "set codec = NAME to one of the codecs in %s: %s",
              match->section->plugin, offered);
    npki_blame(error, registry, match->section, match->section->line);
    return NPK_ERROR_CONFIG;
}

static npk_status unknown_codec(const npk_registry *registry, const char *name, npk_error *error) {
    char known[700] = "";
    for (size_t i = 0; i < registry->config.count; i++)
        npki_list(known, sizeof known, npk_registry_name(registry, i));
    return npki_fail(error, NPK_ERROR_SPEC, "unknown codec \"%s\"; %s has %s", name,
                     registry->config.path ? registry->config.path : "the registry",
                     *known ? known : "none");
}

/* A canonical spec takes the first entry whose plugin has its codec, trying `named` first. Broken
 * entries are passed over. match->scheme stays NULL if none has it. */
static npk_status find_provider(npki_match *match, npk_registry *registry, const npki_spec *spec,
                                const npki_section *named, npk_error *error) {
    match->scheme = NULL;
    for (size_t turn = named ? 0 : 1; !match->scheme && turn <= registry->config.count; turn++) {
        const npki_section *section = turn ? &registry->config.sections[turn - 1] : named;
        npk_status status = load_entry(match, registry, section, NULL);
        if (status == NPK_ERROR_MEMORY)
            return npki_out_of_memory(error);
        if (status == NPK_OK)
            match->scheme = find_scheme(match, spec->name, npki_spec_find(spec, "version"));
    }
    return NPK_OK;
}

npk_status npki_lookup(npki_match *match, npk_registry *registry, const npki_spec *spec,
                       npk_error *error) {
    const npki_section *named = npki_config_find(&registry->config, spec->name);
    const bool canonical = npki_spec_is_canonical(spec);
    if (canonical) {
        npk_status status = find_provider(match, registry, spec, named, error);
        if (status != NPK_OK || match->scheme)
            return status;
    }
    if (!named)
        return unknown_codec(registry, spec->name, error);
    npk_status status = load_entry(match, registry, named, error);
    if (status == NPK_OK)
        status = pick_scheme(match, registry, spec, error);
    if (status == NPK_OK && canonical && !npki_same_name(match->scheme->name, spec->name))
        return npki_fail(error, NPK_ERROR_SPEC,
                         "a spec with version, bits, precise and facing is canonical, and takes "
                         "the codec's own name; write %s for %s",
                         match->scheme->name, spec->name);
    return status;
}
