/* The forms that a spec leaves open: widths, storages, `precise`, `facing` and the codec's own
 * options. */
#ifndef NORMPACK_CHECK_FORMS_H
#define NORMPACK_CHECK_FORMS_H

#include <normpack/normpack.h>

/* A spec for each, starting with the form of `codec`, which was opened from `spec`. An option is
 * pinned if the spec gives it, or the INI changes it from its default. Free with free_texts. */
char **list_forms(const char *spec, const npk_codec *codec, uint64_t seed);

/* The form with the other facing than that of `codec`, to free; NULL if the facing is pinned. */
char *turned_form(const char *form, const npk_codec *codec);

/* A listed form that faces along x or y, turned to z with the same sign, to free; else NULL. */
char *upright_form(const char *form);

#endif
