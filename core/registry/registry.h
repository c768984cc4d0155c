/* The registry's insides, for the lookup of codecs. */
#ifndef NORMPACK_REGISTRY_REGISTRY_H
#define NORMPACK_REGISTRY_REGISTRY_H

#include "config.h"
#include "loader.h"

/* A spec as the host gave it, for a reload to try. Each is in a list, and in a tree in which the
 * bits of its hash lead to it. Both only grow, so neither needs a lock. */
typedef struct npki_use {
    struct npki_use *next;
    _Atomic(struct npki_use *) children[4];
    char spec[];
} npki_use;

/* What changes about an entry once threads share the registry. */
typedef struct {
    _Atomic(npki_module *) module; /* NULL until loaded */
    _Atomic(npki_use *) uses, root;
} npki_slot;

struct npk_registry {
    npki_config config;
    npki_slot *slots; /* one for each section */
    uint32_t isas;
    char *plugin_path; /* kept, like the next, for reloading */
    const npk_plugin **linked;
};

/* A codec found for a spec. */
typedef struct {
    const npk_scheme *scheme;
    const npki_section *section;
    npki_slot *slot;
} npki_match;

/* Loads the plugin that serves `spec`. On failure the message has its place, if that is the INI. */
npk_status npki_lookup(npki_match *match, npk_registry *registry, const npki_spec *spec,
                       npk_error *error);

/* Puts "file:line: [section]" before the message, if the section comes from the INI. */
void npki_blame(npk_error *error, const npk_registry *registry, const npki_section *section,
                unsigned line);

#endif
