#include "config.h"

#include <stdlib.h>
#include <string.h>

const npki_section *npki_config_find(const npki_config *config, const char *name) {
    for (size_t i = 0; i < config->count; i++)
        if (npki_same_name(config->sections[i].spec.name, name))
            return &config->sections[i];
    return NULL;
}

npki_section *npki_config_add(npki_config *config, const char *name) {
    npki_section *sections = realloc(config->sections, (config->count + 1) * sizeof *sections);
    if (!sections)
        return NULL;
    config->sections = sections;
    npki_section *section = memset(&sections[config->count++], 0, sizeof *section);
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
