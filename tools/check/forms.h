/* The forms that a spec leaves open: widths, storages, `precise` and the codec's own choices. */
#ifndef NORMPACK_CHECK_FORMS_H
#define NORMPACK_CHECK_FORMS_H

#include <normpack/normpack.h>

/* A spec for each, starting with the form of `codec`, which was opened from `spec`. An option is
 * pinned if the spec gives it, or the INI changes it from its default. Free with free_texts. */
char **list_forms(const char *spec, const npk_codec *codec);

#endif
