#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "support.h"

/* The ':' before the options, or the end. */
static const char *options_of(const char *spec) {
    const char *slash = strrchr(spec, '/');
    return find_or_end(slash ? slash : spec, ':');
}

char *spec_path(const char *spec) {
    return strchr(spec, '/') ? text_of("%.*s", (int)(options_of(spec) - spec), spec) : NULL;
}

/* Where the value starts, if the option at `option` has this key. */
static const char *value_for(const char *option, const char *key) {
    option += strspn(option, " ");
    if (strncasecmp(option, key, strlen(key)) != 0)
        return NULL;
    option += strlen(key);
    option += strspn(option, " ");
    return *option == '=' ? option + 1 + strspn(option + 1, " ") : NULL;
}

char *spec_option(const char *spec, const char *key) {
    for (const char *at = options_of(spec); *at; at = find_or_end(at + 1, ',')) {
        const char *value = value_for(at + 1, key);
        if (value)
            return text_of("%.*s", (int)strcspn(value, ", "), value);
    }
    return NULL;
}

bool has_option(const char *spec, const char *key) {
    char *value = spec_option(spec, key);
    const bool found = value != NULL;
    free(value);
    return found;
}

char *spec_with(const char *spec, const char *key, const char *value) {
    char *result = allocate(strlen(spec) + strlen(key) + (value ? strlen(value) : 0) + 3, 1);
    char *const options = put_bytes(result, spec, (size_t)(options_of(spec) - spec)),
                *end = options;
    for (const char *at = options_of(spec); *at; at = find_or_end(at + 1, ','))
        if (!value_for(at + 1, key))
            end = put_bytes(end, at, 1 + strcspn(at + 1, ","));
    if (value)
        stpcpy(stpcpy(stpcpy(stpcpy(end, ","), key), "="), value);
    if (*options)
        *options = ':';
    return result;
}

npk_status open_target_registry(npk_registry **registry, const char *config, const char *spec,
                                uint32_t isas, npk_error *error) {
    char *path = spec_path(spec);
    const npk_registry_options options = {.size = sizeof options,
                                          .flags = path ? NPK_REGISTRY_NO_INI : 0,
                                          .ini_path = config,
                                          .plugin_path = path,
                                          .isas = isas};
    npk_status status = npk_registry_open_with(registry, &options, error);
    free(path);
    return status;
}

char *registry_spec(const npk_registry *registry, const char *spec, npk_error *error) {
    if (!strchr(spec, '/') && memmem(spec, strcspn(spec, ":"), ".so", 3)) {
        *error = (npk_error){.status = NPK_ERROR_SPEC};
        snprintf(error->message, sizeof error->message,
                 "a plugin file needs a / in its path; write ./%.800s", spec);
        return NULL;
    }
    if (!strchr(spec, '/'))
        return text_of("%s", spec);
    char *picked = spec_option(spec, "codec"), *rest = spec_with(spec, "codec", NULL);
    char *result = NULL;
    if (picked || npk_registry_count(registry) == 1) {
        result =
            text_of("%s%s", picked ? picked : npk_registry_name(registry, 0), options_of(rest));
    } else {
        *error = (npk_error){.status = NPK_ERROR_SPEC};
        snprintf(error->message, sizeof error->message,
                 "%.800s holds %zu codecs; pick one with an option such as codec=%s", spec,
                 npk_registry_count(registry), npk_registry_name(registry, 0));
    }
    free(picked);
    free(rest);
    return result;
}

npk_status open_target(npk_codec **codec, const char *config, const char *spec, uint32_t isas,
                       npk_error *error) {
    npk_registry *registry;
    *codec = NULL;
    npk_status status = open_target_registry(&registry, config, spec, isas, error);
    if (status != NPK_OK)
        return status;
    char *known_as = registry_spec(registry, spec, error);
    status = known_as ? npk_codec_open(codec, registry, known_as, error) : NPK_ERROR_SPEC;
    free(known_as);
    npk_registry_close(registry);
    return status;
}

const char *storage_name(uint32_t storage) {
    return storage == NPK_STORAGE_SNORM ? "snorm" : storage == NPK_STORAGE_UNORM ? "unorm" : "half";
}
