#include "spec.h"

#include <stdio.h>
#include <string.h>

const npki_setting *npki_spec_find(const npki_spec *spec, const char *key) {
    for (size_t i = 0; i < spec->count; i++)
        if (npki_same_name(spec->settings[i].key, key))
            return &spec->settings[i];
    return NULL;
}

bool npki_spec_is_canonical(const npki_spec *spec) {
    return npki_spec_find(spec, "version") && npki_spec_find(spec, "bits") &&
           npki_spec_find(spec, "precise") && npki_spec_find(spec, "facing");
}

npk_status npki_spec_add(npki_spec *spec, const char *key, const char *value, unsigned line,
                         npk_error *error) {
    if (!npki_is_name(key))
        return npki_fail(error, NPK_ERROR_SPEC, "\"%.60s\" is not a key: use " NPKI_NAME_RULE, key);
    if (npki_spec_find(spec, key))
        return npki_fail(error, NPK_ERROR_SPEC, "%s is given twice; keep one", key);
    if (!*value)
        return npki_fail(error, NPK_ERROR_SPEC, "%s has no value; write %s=VALUE", key, key);
    if (spec->count == sizeof spec->settings / sizeof *spec->settings)
        return npki_fail(error, NPK_ERROR_SPEC, "more than %zu options", spec->count);
    npki_setting *setting = &spec->settings[spec->count];
    if (strlen(value) >= sizeof setting->value)
        return npki_fail(error, NPK_ERROR_SPEC, "the value of %s is longer than %zu bytes", key,
                         sizeof setting->value - 1);
    snprintf(setting->key, sizeof setting->key, "%s", key);
    snprintf(setting->value, sizeof setting->value, "%s", value);
    setting->line = line;
    spec->count++;
    return NPK_OK;
}

static npk_status parse_option(npki_spec *spec, char *value, npk_error *error) {
    const char *key = npki_trim(npki_split(&value, '='));
    if (!value)
        return npki_fail(error, NPK_ERROR_SPEC,
                         "\"%.60s\" is not key=value; write NAME:key=value,key=value, with a point "
                         "in decimals",
                         key);
    if (npki_same_name(key, "plugin") || npki_same_name(key, "codec"))
        return npki_fail(error, NPK_ERROR_SPEC, "%s belongs in the INI file, not in a spec", key);
    return npki_spec_add(spec, key, npki_trim(value), 0, error);
}

npk_status npki_spec_parse(npki_spec *spec, const char *text, npk_error *error) {
    char copy[4096];
    spec->count = 0;
    if (strlen(text) >= sizeof copy)
        return npki_fail(error, NPK_ERROR_SPEC, "longer than %zu bytes", sizeof copy - 1);
    snprintf(copy, sizeof copy, "%s", text);

    char *options = copy;
    const char *name = npki_trim(npki_split(&options, ':'));
    if (!npki_is_name(name))
        return npki_fail(error, NPK_ERROR_SPEC,
                         "expected NAME[:key=value,...], where NAME is " NPKI_NAME_RULE);
    snprintf(spec->name, sizeof spec->name, "%s", name);

    npk_status status = NPK_OK;
    while (options && status == NPK_OK)
        status = parse_option(spec, npki_split(&options, ','), error);
    return status;
}
