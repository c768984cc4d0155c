#include "advice.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/catalog.h>
#include <tools/base/support.h>

bool survives_filtering(const contender *one, const dataset *data) {
    const uint32_t claims = npk_codec_instance(one->codec)->claims;
    const size_t behind = npk_codec_request(one->codec)->facing > 0 ? data->below : data->above;
    const size_t few = data->count / 100;
    return one->errors.out_of_domain <= few &&
           (claims & NPK_CLAIM_FILTERABLE ||
            (claims & NPK_CLAIM_FILTERABLE_FRONT && behind <= few));
}

double worst_degrees(const contender *one) { return fmax(one->errors.max_deg, one->sweep.max_deg); }

int form_count(const contender *one) {
    const npk_scheme *scheme = npk_codec_scheme(one->codec);
    return __builtin_popcountll(scheme->widths) + __builtin_popcount(scheme->storages);
}

static bool competes(const comparison *all, const contender *one, bool filtered) {
    return class_bits(&all->field, one) == main_class_bits(&all->field) &&
           (!filtered || survives_filtering(one, &all->data));
}

/* Variants of one scheme differ by a hair. Within 1%, the codec with the most forms wins; then the
 * smaller error; then the first, which has the smaller mean. */
static const contender *most_accurate(const comparison *all, bool filtered) {
    const contender *first = all->field.contenders, *end = first + all->field.count, *best = NULL;
    double least = INFINITY;
    for (const contender *one = first; one < end; one++)
        if (competes(all, one, filtered))
            least = fmin(least, worst_degrees(one));
    for (const contender *one = first; one < end; one++) {
        if (!competes(all, one, filtered) || worst_degrees(one) > 1.01 * least)
            continue;
        const int lead = best ? form_count(one) - form_count(best) : 1;
        if (lead > 0 || (lead == 0 && worst_degrees(one) < worst_degrees(best)))
            best = one;
    }
    return best;
}

const contender *recommended(const comparison *all) {
    const contender *for_images = all->data.width ? most_accurate(all, true) : NULL;
    return for_images ? for_images : most_accurate(all, false);
}

static size_t folder_length(const char *path) { return (size_t)(strrchr(path, '/') + 1 - path); }

/* The file's name alone if it lies with most of the others, in plugin_dir; else its whole path. */
static char *as_configured(const npk_registry *registry, const char *path) {
    const size_t length = folder_length(path);
    size_t others = 0, beside = 0;
    for (size_t i = 0; i < npk_registry_count(registry); i++) {
        const char *other = npk_registry_plugin(registry, i);
        if (!other || strcmp(other, path) == 0)
            continue;
        others++;
        beside += folder_length(other) == length && strncmp(other, path, length) == 0;
    }
    return text_of("%s", 2 * beside > others ? path + length : path);
}

static char *plugin_file(const char *spec) {
    char *path = spec_path(spec), *file = path ? realpath(path, NULL) : NULL;
    free(path);
    if (file)
        return file;
    npk_registry *registry = open_config();
    spec += strspn(spec, " ");
    const size_t length = strcspn(spec, ": ");
    for (size_t i = 0; !file && i < npk_registry_count(registry); i++) {
        const char *name = npk_registry_name(registry, i);
        if (strncasecmp(name, spec, length) == 0 && !name[length])
            file = as_configured(registry, npk_registry_plugin(registry, i));
    }
    npk_registry_close(registry);
    /* A canonical spec may name a codec that no section is named after. */
    return file ? file : text_of("%.*s.so", (int)length, spec);
}

char *ini_section(const contender *one) {
    char *section, *plugin = plugin_file(one->spec);
    FILE *text = open_text(&section);
    fprintf(text, "[normals]\nplugin = %s\ncodec = ", plugin);
    for (const char *at = npk_codec_spec(one->codec); *at; at++) {
        if (*at == '=')
            fputs(" = ", text);
        else
            fputc(*at == ':' || *at == ',' ? '\n' : *at, text);
    }
    fputc('\n', text);
    fclose(text);
    free(plugin);
    return section;
}
