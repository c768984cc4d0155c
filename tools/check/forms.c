#include "forms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>
#include <tools/base/target.h>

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
    if (strcmp((*forms)[0], form) == 0)
        free(form);
    else
        append_text(forms, form);
}

static void add_own_choices(char ***forms, const char *spec, const npk_codec *codec) {
    static const char *const switches[] = {"false", "true", NULL};
    const npk_option *const *options = npk_codec_scheme(codec)->options;
    for (size_t i = 0; options && options[i]; i++) {
        const double value = npk_codec_request(codec)->options[i];
        const char *const *names = options[i]->type == NPK_OPTION_BOOL     ? switches
                                   : options[i]->type == NPK_OPTION_CHOICE ? options[i]->choices
                                                                           : NULL;
        if (!names || has_option(spec, options[i]->name) || value != options[i]->default_value)
            continue;
        for (size_t choice = 0; names[choice]; choice++)
            if ((double)choice != value)
                append_text(forms, spec_with((*forms)[0], options[i]->name, names[choice]));
    }
}

char **list_forms(const char *spec, const npk_codec *codec) {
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
    add_own_choices(&forms, spec, codec);
    return forms;
}
