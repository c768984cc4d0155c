/* The rules of choice among the forms that suit one purpose. */
#ifndef NORMPACK_ADVICE_RANKING_H
#define NORMPACK_ADVICE_RANKING_H

#include "form-figures.h"

typedef enum { PREFER_SPEED, PREFER_ERROR, PREFERENCES } preference;
const char *preference_name(preference prefer); /* as --prefer has it */
preference usual_preference(use kind);

static inline preference other_preference(preference prefer) {
    return prefer == PREFER_SPEED ? PREFER_ERROR : PREFER_SPEED;
}

typedef struct {
    form *form;
    slot place;
    obstacle unsuited;
} choice;

typedef struct {
    form_set *all;
    purpose purpose;
    scope scope;
    bool is_by_rms;  /* a map's largest error is one stray texel's, so its RMS decides */
    choice *choices; /* every form that suits */
    size_t count;
    choice *nearest; /* for each entry, a form with the least obstacle */
} ranking;

ranking ranking_for(form_set *all, purpose wanted);
void free_ranking(ranking *among);

/* Each measures it in full, if that is still to do. */
double promised_error(const ranking *among, const choice *one);
double deciding_error(const ranking *among, const choice *one); /* that, or the RMS */

/* A texture of plain x and y, which an engine's own shaders decode. */
bool needs_no_shader(const ranking *among, const choice *one);

/* Whether sizes after compression are known, and matter. */
bool compresses(const ranking *among);

/* Each gives the nearest miss if none qualifies, and NULL if nothing suits the purpose. */
const choice *best_within_bits(const ranking *among, preference prefer, uint32_t budget);
const choice *smallest_within_error(const ranking *among, preference prefer, double degrees);

/* As best_within_bits for the least error, but of one entry. */
const choice *best_of_entry(const ranking *among, size_t entry_index, uint32_t budget);

/* Whether nobody would choose `one` while there is room for `other`. */
bool is_outdone(const ranking *among, const choice *one, const choice *other);

#endif
