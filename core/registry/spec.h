/* A name with options, still as text: a parsed spec or an INI section. */
#ifndef NORMPACK_REGISTRY_SPEC_H
#define NORMPACK_REGISTRY_SPEC_H

#include "text.h"

typedef struct {
    char key[NPK_NAME_MAX + 1];
    char value[64];
    unsigned line; /* 0 in a spec */
} npki_setting;

typedef struct {
    char name[NPK_NAME_MAX + 1];
    size_t count;
    npki_setting settings[NPK_OPTIONS_MAX + 8];
} npki_spec;

npk_status npki_spec_parse(npki_spec *spec, const char *text, npk_error *error);
npk_status npki_spec_add(npki_spec *spec, const char *key, const char *value, unsigned line,
                         npk_error *error);
const npki_setting *npki_spec_find(const npki_spec *spec, const char *key);
bool npki_spec_is_canonical(const npki_spec *spec);

#endif
