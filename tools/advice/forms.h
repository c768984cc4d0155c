/* Every form of the codecs in a lineup. There are hundreds, so each is measured only as far as a
 * question needs: until its largest error so far rules it out. */
#ifndef NORMPACK_ADVICE_FORMS_H
#define NORMPACK_ADVICE_FORMS_H

#include "lineup.h"

/* What an error is promised for: the normals of a file, or all that a zone of the sphere has. */
typedef enum { ON_DATA, IN_ZONE, GROUNDS } ground;

typedef struct {
    double degrees; /* the largest error so far */
    size_t steps;
    bool is_final;
} estimate;

typedef struct {
    char *spec; /* as --codec would take it */
    npk_codec *codec;
    size_t entry;
    estimate largest[GROUNDS];
    error_figures sampled[GROUNDS];
    bool is_sampled[GROUNDS];
} form;

typedef struct {
    form *forms; /* from the widest */
    size_t count;
    bool is_open;
} form_list;

typedef struct {
    const lineup *field;
    const dataset *data;
    zone zone; /* what the scene's camera can see, or else the whole sphere */
    dataset samples[GROUNDS];
    form_list (*lists)[2][2]; /* by entry, `precise` and being turned */
} form_set;

form_set form_set_of(const lineup *field, const dataset *data, camera eye);
void free_form_set(form_set *all);

/* An entry at each width and storage, `precise` where it can be if that is asked for. What its spec
 * or its section has chosen stays. */
const form_list *forms_of(form_set *all, size_t entry_index, bool precise, bool turned);

ground ground_for(const form_set *all, purpose wanted);
extent reach_of(const form_set *all, ground on);

/* Doubles what is known of the form's largest error. */
void refine(const form_set *all, form *one, ground on);
/* Measures until it can tell. If so, the estimate is final. */
bool stays_within(const form_set *all, form *one, ground on, double degrees);
/* On up to LARGEST_SAMPLE normals. */
error_figures sampled_errors(const form_set *all, form *one, ground on);

#endif
