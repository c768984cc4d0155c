#include "options.h"

#include <math.h>
#include <stdio.h>

/* In the order of the NPK_STORAGE_* bits. */
static const char *const storage_names[] = {"snorm", "unorm", "half", NULL};
static const char *const facing_names[] = {"+x", "-x", "+y", "-y", "+z", "-z", NULL};

typedef struct {
    char text[400];
} wanted; /* what a value should have been */

static bool parse_bits(const npk_scheme *scheme, const char *text, uint32_t *bits, wanted *want) {
    double value;
    bool is_number = npki_parse_number(text, &value);
    for (uint32_t width = 8; width <= 32; width++) {
        if (!(scheme->widths & NPK_WIDTH(width)))
            continue;
        if (is_number && value == width) {
            *bits = width;
            return true;
        }
        npki_append(want->text, sizeof want->text, "%s%u", *want->text ? ", " : "one of ", width);
    }
    return false;
}

/* The index of `text` among the names whose bit is in `allowed`, or -1. */
static int parse_choice(const char *const *names, uint32_t allowed, const char *text,
                        wanted *want) {
    for (int i = 0; names[i]; i++) {
        if (!(allowed >> i % 32 & 1))
            continue;
        if (npki_same_name(names[i], text))
            return i;
        npki_append(want->text, sizeof want->text, "%s%s", *want->text ? " or " : "", names[i]);
    }
    return -1;
}

static bool parse_flag(const char *text, bool *flag, wanted *want) {
    npki_append(want->text, sizeof want->text, "true or false");
    return npki_parse_bool(text, flag);
}

static bool parse_own(const npk_option *option, const char *text, double *value, wanted *want) {
    if (option->type == NPK_OPTION_BOOL) {
        bool flag = false, valid = parse_flag(text, &flag, want);
        *value = flag;
        return valid;
    }
    if (option->type == NPK_OPTION_CHOICE) {
        *value = parse_choice(option->choices, UINT32_MAX, text, want);
        return *value >= 0;
    }
    bool whole = option->type == NPK_OPTION_INT;
    npki_append(want->text, sizeof want->text, "a %snumber from ", whole ? "whole " : "");
    npki_append_number(want->text, sizeof want->text, option->minimum);
    npki_append(want->text, sizeof want->text, " to ");
    npki_append_number(want->text, sizeof want->text, option->maximum);
    return npki_parse_number(text, value) && *value >= option->minimum &&
           *value <= option->maximum && (!whole || *value == floor(*value));
}

static npk_status unknown_option(const npk_scheme *scheme, const char *key, npk_error *error) {
    char known[800];
    snprintf(known, sizeof known, "bits, %sprecise, facing, version",
             scheme->storages ? "storage, " : "");
    for (size_t i = 0; scheme->options && scheme->options[i]; i++)
        npki_list(known, sizeof known, scheme->options[i]->name);
    return npki_fail(error, NPK_ERROR_SPEC, "%s has no option \"%s\"; it has %s", scheme->name, key,
                     known);
}

static npk_status apply(npk_codec *codec, const npki_setting *setting, npk_error *error) {
    const npk_scheme *scheme = codec->scheme;
    npk_request *request = &codec->request;
    const char *key = setting->key, *text = setting->value;
    wanted want = {""};
    bool valid = true;
    if (npki_same_name(key, "bits")) {
        valid = parse_bits(scheme, text, &request->bits, &want);
    } else if (npki_same_name(key, "storage") && scheme->storages) {
        int index = parse_choice(storage_names, scheme->storages, text, &want);
        valid = index >= 0;
        request->storage = valid ? 1u << index : 0;
    } else if (npki_same_name(key, "precise")) {
        bool precise = false;
        valid = parse_flag(text, &precise, &want);
        request->precise = precise;
    } else if (npki_same_name(key, "facing")) {
        int index = parse_choice(facing_names, UINT32_MAX, text, &want);
        valid = index >= 0;
        codec->axis = (uint32_t)index / 2;
        request->facing = index % 2 ? -1 : 1;
    } else if (!npki_same_name(key, "version")) { /* which has already picked the scheme */
        const npk_option *const *option = scheme->options;
        while (option && *option && !npki_same_name((*option)->name, key))
            option++;
        if (!option || !*option)
            return unknown_option(scheme, key, error);
        valid = parse_own(*option, text, &codec->options[option - scheme->options], &want);
    }
    if (valid)
        return NPK_OK;
    return npki_fail(error, NPK_ERROR_SPEC, "%s must be %s for %s, not \"%s\"", key, want.text,
                     scheme->name, text);
}

npk_status npki_resolve_options(npk_codec *codec, const npki_spec *section, const npki_spec *spec,
                                const npki_setting **blamed, npk_error *error) {
    const npk_scheme *scheme = codec->scheme;
    npk_request *request = &codec->request;
    request->bits = scheme->default_bits;
    request->storage = scheme->storages & -scheme->storages;
    request->facing = scheme->facing;
    codec->axis = 2;
    request->options = codec->options;
    for (size_t i = 0; scheme->options && scheme->options[i]; i++)
        codec->options[i] = scheme->options[i]->default_value + 0.0; /* as parsed: no -0 */

    const npki_spec *layers[] = {section, spec};
    const npki_setting *bits = NULL;
    for (size_t layer = section ? 0 : 1; layer < 2; layer++) {
        /* Asking for half overrides an earlier width, as it does the default one. */
        if (npki_spec_find(layers[layer], "storage"))
            bits = NULL;
        for (size_t i = 0; i < layers[layer]->count; i++) {
            *blamed = &layers[layer]->settings[i];
            if (layer == 0 && npki_spec_find(spec, (*blamed)->key))
                continue;
            npk_status status = apply(codec, *blamed, error);
            if (status != NPK_OK)
                return status;
            if (npki_same_name((*blamed)->key, "bits"))
                bits = *blamed;
        }
    }
    *blamed = bits;
    if (request->storage != NPK_STORAGE_HALF)
        return NPK_OK;
    if (bits && request->bits != 32)
        return npki_fail(error, NPK_ERROR_SPEC,
                         "storage=half takes 32 bits, not %u; drop bits or choose another storage",
                         request->bits);
    request->bits = 32;
    return NPK_OK;
}

void npki_write_canonical(npk_codec *codec) {
    const npk_scheme *scheme = codec->scheme;
    const npk_request *request = &codec->request;
    char *const buffer = codec->spec;
    const size_t size = sizeof codec->spec;
    snprintf(buffer, size, "%s:version=%u,bits=%u", scheme->name, scheme->version, request->bits);
    if (request->storage)
        npki_append(buffer, size, ",storage=%s", storage_names[__builtin_ctz(request->storage)]);
    npki_append(buffer, size, ",precise=%s,facing=%s", request->precise ? "true" : "false",
                facing_names[2 * codec->axis + (request->facing < 0)]);
    for (size_t i = 0; scheme->options && scheme->options[i]; i++) {
        const npk_option *option = scheme->options[i];
        double value = request->options[i];
        npki_append(buffer, size, ",%s=", option->name);
        if (option->type == NPK_OPTION_BOOL)
            npki_append(buffer, size, "%s", value != 0 ? "true" : "false");
        else if (option->type == NPK_OPTION_CHOICE)
            npki_append(buffer, size, "%s", option->choices[(size_t)value]);
        else
            npki_append_number(buffer, size, value);
    }
}
