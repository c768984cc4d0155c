/* The INI file, parsed. */
#ifndef NORMPACK_REGISTRY_CONFIG_H
#define NORMPACK_REGISTRY_CONFIG_H

#include <stdio.h>

#include "spec.h"

typedef struct {
    npki_spec spec; /* the section's name and options */
    char *plugin;   /* an absolute path, or NULL */
    char *codec;    /* which of the plugin's codecs, or NULL */
    unsigned line;
    unsigned plugin_line;
} npki_section;

typedef struct {
    char *path; /* absolute; NULL without an INI */
    bool hot_reload;
    size_t count;
    npki_section *sections;
} npki_config;

/* Both fill in a zeroed config, which must be freed whether or not they succeed. A NULL `path`
 * means $NORMPACK_CONFIG, else the installed file. */
npk_status npki_config_read(npki_config *config, const char *path, npk_error *error);
npk_status npki_config_parse(npki_config *config, FILE *file, npk_error *error); /* path is set */

/* Moves `count` items to zeroed room for `capacity`. NULL, with nothing changed, when out of
 * memory. */
void *npki_grown(void *items, size_t count, size_t capacity, size_t size);

/* Adds an empty section; NULL when out of memory. */
npki_section *npki_config_add(npki_config *config, const char *name);
const npki_section *npki_config_find(const npki_config *config, const char *name);
void npki_config_free(npki_config *config);

#endif
