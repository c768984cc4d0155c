/* From options as text to an npk_request, and back to the canonical spec. */
#ifndef NORMPACK_REGISTRY_OPTIONS_H
#define NORMPACK_REGISTRY_OPTIONS_H

#include <core/pipeline/codec.h>

#include "spec.h"

/* Sets the defaults of codec->scheme, then applies `section` (which may be NULL) and `spec`. On
 * failure *blamed is the setting at fault. */
npk_status npki_resolve_options(npk_codec *codec, const npki_spec *section, const npki_spec *spec,
                                const npki_setting **blamed, npk_error *error);

void npki_write_canonical(npk_codec *codec);

#endif
