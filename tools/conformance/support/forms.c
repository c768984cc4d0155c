#include "forms.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tools/base/target.h>

#include "subject.h"

static char *form_of(const char *spec, uint32_t bits, uint32_t storage, bool precise) {
    char width[12];
    snprintf(width, sizeof width, "%u", bits);
    char *with_bits = spec_with(spec, "bits", width);
    char *with_storage = spec_with(with_bits, "storage", storage ? storage_name(storage) : NULL);
    char *form = spec_with(with_storage, "precise", precise ? "true" : "false");
    free(with_bits);
    free(with_storage);
    return form;
}

static void add_new(char ***forms, char *form) {
    for (char **known = *forms; form && *known; known++)
        if (strcmp(*known, form) == 0) {
            free(form);
            return;
        }
    if (form)
        append_text(forms, form);
}

char *turned_form(const char *form, const npk_codec *codec) {
    const int32_t facing = npk_codec_request(codec)->facing;
    if (has_option(form, "facing") || facing != npk_codec_scheme(codec)->facing)
        return NULL;
    return spec_with(form, "facing", facing > 0 ? "-z" : "+z");
}

char *upright_form(const char *form) {
    char *facing = spec_option(form, "facing");
    char *upright = facing && strpbrk(facing, "xy")
                        ? spec_with(form, "facing", *facing == '-' ? "-z" : "+z")
                        : NULL;
    free(facing);
    return upright;
}

enum { MOST_VALUES = 64 };

typedef struct {
    double at[MOST_VALUES]; /* the two ends come first */
    size_t count;
} value_list;

/* All of a few whole numbers. Otherwise the ends, 0 and 1, and places between the ends, evenly and
 * by ratio, since a range may span powers of ten. */
static value_list values_of(const npk_option *option, uint64_t *seed) {
    double low = fmax(option->minimum, -DBL_MAX), high = fmin(option->maximum, DBL_MAX);
    if (option->type == NPK_OPTION_BOOL || option->type == NPK_OPTION_CHOICE)
        for (low = 0, high = option->type == NPK_OPTION_BOOL;
             option->type == NPK_OPTION_CHOICE && option->choices[(size_t)high + 1];)
            high++;
    const bool is_whole = option->type != NPK_OPTION_REAL;
    value_list values = {{is_whole ? ceil(low) : low, is_whole ? floor(high) : high}, 2};
    if (is_whole && high - low < (option->type == NPK_OPTION_INT ? 17 : MOST_VALUES)) {
        for (; values.at[0] + (double)values.count - 1 < values.at[1]; values.count++)
            values.at[values.count] = values.at[0] + (double)values.count - 1;
        return values;
    }
    for (int i = 0; i < 10; i++) {
        const double t = (i % 4 + 0.5 + random_signed(seed) / 2) / 4;
        const double value = i >= 8              ? i - 8
                             : i < 4 || low <= 0 ? low * (1 - t) + high * t
                                                 : pow(low, 1 - t) * pow(high, t);
        char rounded[32];
        snprintf(rounded, sizeof rounded, is_whole && fabs(value) < 1e15 ? "%.0f" : "%.4g", value);
        values.at[values.count] = strtod(rounded, NULL);
        values.count += values.at[values.count] > low && values.at[values.count] < high;
    }
    return values;
}

static char *form_with(const char *form, const npk_option *option, double value) {
    char number[32];
    for (int digits = 15; digits <= 17; digits++)
        if (snprintf(number, sizeof number, "%.*g", digits, value) > 0 &&
            strtod(number, NULL) == value)
            break;
    return spec_with(form, option->name,
                     option->type == NPK_OPTION_CHOICE ? option->choices[(size_t)value]
                     : option->type == NPK_OPTION_BOOL ? (value != 0 ? "true" : "false")
                                                       : number);
}

/* Each value on the first form, the ends on the `others` too, and a few mixtures of them all. */
static void add_own_options(char ***forms, char *const *others, const npk_codec *codec,
                            uint64_t seed) {
    const npk_option *const *options = npk_codec_scheme(codec)->options;
    char *mixtures[4] = {NULL};
    for (size_t i = 0; options && options[i]; i++) {
        const double given = npk_codec_request(codec)->options[i];
        if (has_option(*others, options[i]->name) || given != options[i]->default_value)
            continue;
        const value_list values = values_of(options[i], &seed);
        for (size_t k = 0; k < values.count; k++) {
            if (values.at[k] != given)
                add_new(forms, form_with(**forms, options[i], values.at[k]));
            for (char *const *other = others; values.at[k] != given && k < 2 && *other; other++)
                add_new(forms, form_with(*other, options[i], values.at[k]));
        }
        for (size_t k = 0; k < COUNT_OF(mixtures) && options[1]; k++) {
            const double value =
                values.at[k < 2 || values.count < 2 ? k % 2 : random_bits(&seed) % values.count];
            char *more = form_with(mixtures[k] ? mixtures[k] : **forms, options[i], value);
            free(mixtures[k]);
            mixtures[k] = more;
        }
    }
    for (size_t k = 0; k < COUNT_OF(mixtures); k++)
        add_new(forms, mixtures[k]);
}

static char **forms_of(const char *spec, const npk_codec *codec, uint64_t seed) {
    const npk_scheme *scheme = npk_codec_scheme(codec);
    const npk_request *given = npk_codec_request(codec);
    const uint64_t widths = has_option(spec, "bits") || given->bits != scheme->default_bits
                                ? NPK_WIDTH(given->bits)
                                : scheme->widths;
    const uint32_t storages =
        has_option(spec, "storage") || given->storage != (scheme->storages & -scheme->storages)
            ? given->storage
            : scheme->storages;
    const bool pins_precise = has_option(spec, "precise") || given->precise;

    char **forms = NULL;
    append_text(&forms, form_of(spec, given->bits, given->storage, given->precise));
    for (uint32_t bits = 8; bits <= 32; bits++) {
        for (uint32_t storage = storages ? 1 : 0; storage <= storages;
             storage += storage + !storage) {
            if (!(widths & NPK_WIDTH(bits)) || (storages & storage) != storage ||
                (storage == NPK_STORAGE_HALF && bits != 32))
                continue;
            add_new(&forms, form_of(spec, bits, storage, given->precise));
            if (!pins_precise)
                add_new(&forms, form_of(spec, bits, storage, true));
        }
    }
    add_new(&forms, turned_form(*forms, codec));
    /* The widest, the precise, another storage and the narrowest. */
    char **others = NULL;
    const uint32_t other_storage = best_of(storages & ~NPK_STORAGE_HALF);
    append_text(&others, form_of(spec, 63u - (uint32_t)__builtin_clzll(widths), given->storage,
                                 given->precise));
    append_text(&others,
                form_of(spec, given->bits, given->storage, given->precise || !pins_precise));
    append_text(&others, form_of(spec, given->bits, other_storage ? other_storage : given->storage,
                                 given->precise));
    append_text(&others,
                form_of(spec, (uint32_t)__builtin_ctzll(widths), given->storage, given->precise));
    add_own_options(&forms, others, codec, seed);
    free_texts(others);
    return forms;
}

static void respell(char **spec, char *better) {
    free(*spec);
    *spec = better;
}

/* What the spec or the INI pins is spelled out, as the core has understood it. */
char **list_forms(const char *spec, const npk_codec *codec, uint64_t seed) {
    const npk_scheme *scheme = npk_codec_scheme(codec);
    const npk_request *request = npk_codec_request(codec);
    const char facing[] = {request->facing > 0 ? '+' : '-', "xyz"[npk_codec_axis(codec)], '\0'};
    char *spelled = text_of("%s", spec);
    if (facing[1] != 'z' || request->facing != scheme->facing || has_option(spec, "facing"))
        respell(&spelled, spec_with(spelled, "facing", facing));
    for (size_t i = 0; scheme->options && scheme->options[i]; i++)
        if (has_option(spec, scheme->options[i]->name) ||
            request->options[i] != scheme->options[i]->default_value)
            respell(&spelled, form_with(spelled, scheme->options[i], request->options[i]));
    char **forms = forms_of(spelled, codec, seed);
    free(spelled);
    return forms;
}
