/* An open codec's whole shader as a tree: options, tables, the plugin's source and the wrapper. */
#ifndef NORMPACK_SHADER_PROGRAM_H
#define NORMPACK_SHADER_PROGRAM_H

#include "wrapper.h"
#include <libs/shader/tree/tree.h>

block npks_parse_codec(unit *u, const npks_form *form, const npk_shader *shader,
                       const char *prefix);

/* The last that was declared with this name, or NULL. */
symbol *npks_symbol_named(unit *u, const char *name);
/* The function of that name that is defined with one parameter and these types, or NULL. */
symbol *npks_function_named(unit *u, const char *name, data_type result, data_type parameter);
/* Requires a function from a normal to `stored`, and one back. */
void npks_require_pair(unit *u, const char *there, const char *back, data_type stored);

#endif
