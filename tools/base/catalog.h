/* Finding and opening codecs for a command. */
#ifndef NORMPACK_BASE_CATALOG_H
#define NORMPACK_BASE_CATALOG_H

#include "target.h"

extern const char *config_path; /* from --config, or NULL */

/* Keep outputs off the INI and its plugins, and off a plugin that a spec gives by its path. */
void protect_config(void);
void protect_plugin(const char *spec);

/* Each stops with the library's message on failure. */
npk_registry *open_config(void);
npk_codec *open_codec(const char *spec);        /* from the command line: may be a path */
npk_codec *open_stored_codec(const char *spec); /* from a data file: never a path */

/* Opens an entry in a child process. False, with the reason, if it fails, crashes or hangs. */
bool entry_opens(const char *name, npk_error *error);

/* The config's entries that open, for free_texts. Warns of the others. */
char **usable_entries(void);

#endif
