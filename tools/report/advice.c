#include "advice.h"

#include <stdlib.h>
#include <string.h>

#include <tests/conformance/support.h>
#include <tools/cli/catalog.h>

bool survives_filtering(const contender *one, const dataset *data) {
    const uint32_t claims = npk_codec_instance(one->codec)->claims;
    const size_t behind = npk_codec_request(one->codec)->facing > 0 ? data->below : data->above;
    const size_t few = data->count / 100;
    return one->errors.out_of_domain <= few &&
           (claims & NPK_CLAIM_FILTERABLE ||
            (claims & NPK_CLAIM_FILTERABLE_FRONT && behind <= few));
}

static double worst_degrees(const contender *one) {
    return fmax(one->errors.max_deg, one->sweep.max_deg);
}

/* Contenders are in order of mean error, which so breaks a tie. */
static const contender *most_accurate(const comparison *all, bool filtered) {
    const uint32_t bits = main_class_bits(&all->field);
    const contender *best = NULL;
    for (size_t i = 0; i < all->field.count; i++) {
        const contender *one = &all->field.contenders[i];
        if (class_bits(&all->field, one) != bits ||
            (filtered && !survives_filtering(one, &all->data)))
            continue;
        if (!best || worst_degrees(one) < worst_degrees(best))
            best = one;
    }
    return best;
}

const contender *recommended(const comparison *all) {
    const contender *for_images = all->data.width ? most_accurate(all, true) : NULL;
    return for_images ? for_images : most_accurate(all, false);
}

/* Absolute, so that it holds in any INI, whatever its plugin_dir. */
static char *plugin_file(const char *spec) {
    char *path = spec_path(spec);
    if (!path) {
        npk_registry *registry = open_config();
        spec += strspn(spec, " ");
        const size_t length = strcspn(spec, ": ");
        for (size_t i = 0; !path && i < npk_registry_count(registry); i++) {
            const char *name = npk_registry_name(registry, i);
            if (strncasecmp(name, spec, length) == 0 && !name[length])
                path = text_of("%s", npk_registry_plugin(registry, i));
        }
        npk_registry_close(registry);
    }
    /* A canonical spec may name a codec that no section is named after. */
    char *resolved = path ? realpath(path, NULL) : NULL;
    free(path);
    return resolved ? resolved : text_of("%.*s.so", (int)strcspn(spec, ":"), spec);
}

char *ini_section(const contender *one) {
    char *section, *plugin = plugin_file(one->spec);
    size_t size;
    FILE *text = open_memstream(&section, &size);
    if (!text)
        stop("out of memory");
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
