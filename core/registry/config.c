#include "config.h"

#include <stdlib.h>
#include <string.h>

const npki_section *npki_config_find(const npki_config *config, const char *name) {
    for (size_t i = 0; i < config->count; i++)
        if (npki_same_name(config->sections[i].spec.name, name))
            return &config->sections[i];
    return NULL;
}

/* Not realloc, which would be a twentieth of a small wasm module. */
void *npki_grown(void *items, size_t count, size_t capacity, size_t size) {
    void *larger = calloc(capacity, size);
    if (larger && items) {
        memcpy(larger, items, count * size);
        free(items);
    }
    return larger;
}

npki_section *npki_config_add(npki_config *config, const char *name) {
    const size_t count = config->count;
    const bool is_full = (count & (count - 1)) == 0; /* it doubles */
    npki_section *sections =
        is_full ? npki_grown(config->sections, count, count ? 2 * count : 1, sizeof *sections)
                : config->sections;
    if (!sections)
        return NULL;
    config->sections = sections;
    npki_section *section = &sections[config->count++];
    snprintf(section->spec.name, sizeof section->spec.name, "%s", name);
    return section;
}

void npki_config_free(npki_config *config) {
    for (size_t i = 0; i < config->count; i++) {
        free(config->sections[i].plugin);
        free(config->sections[i].codec);
    }
    free(config->sections);
    free(config->path);
}
