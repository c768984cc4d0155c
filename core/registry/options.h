/* From options as text to an npk_request, and back to the canonical spec. */
#ifndef NORMPACK_REGISTRY_OPTIONS_H
#define NORMPACK_REGISTRY_OPTIONS_H

#include "spec.h"

/* Sets the defaults, then applies `section` (which may be NULL) and `spec`. On failure *blamed is
 * the setting at fault. `values` has room for NPK_OPTIONS_MAX. */
npk_status npki_resolve_options(npk_request *request, double *values, const npk_scheme *scheme,
                                const npki_spec *section, const npki_spec *spec,
                                const npki_setting **blamed, npk_error *error);

void npki_write_canonical(char *buffer, size_t size, const npk_scheme *scheme,
                          const npk_request *request);

#endif
