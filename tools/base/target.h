/* Specs as a person types them. One with a '/' is a path to a plugin and needs no INI: its options
 * start at the first ':' after the last '/', and codec=NAME picks among its codecs. */
#ifndef NORMPACK_BASE_TARGET_H
#define NORMPACK_BASE_TARGET_H

#include <stdbool.h>

#include <normpack/normpack.h>

/* Each string returned is the caller's to free. */
char *spec_path(const char *spec);                    /* NULL if it is a name */
char *spec_option(const char *spec, const char *key); /* NULL if it is not given */
bool has_option(const char *spec, const char *key);
/* With key=value in place of any other value. A NULL value removes the key. */
char *spec_with(const char *spec, const char *key, const char *value);

/* `config` is an INI file or NULL, and `isas` is as in npk_registry_options. */
npk_status open_target_registry(npk_registry **registry, const char *config, const char *spec,
                                uint32_t isas, npk_error *error);
/* The spec as that registry knows it; NULL, with the reason, if it picks no one codec. */
char *registry_spec(const npk_registry *registry, const char *spec, npk_error *error);
/* Both steps, and the opening. */
npk_status open_target(npk_codec **codec, const char *config, const char *spec, uint32_t isas,
                       npk_error *error);

const char *storage_name(uint32_t storage);

#endif
