/* Every form of the codecs in a lineup: each width and storage, with and without `precise`, turned
 * to the normals, with numeric options that suit them, and for maps in compressed blocks. */
#ifndef NORMPACK_ADVICE_FORMS_H
#define NORMPACK_ADVICE_FORMS_H

#include <tools/measure/sweep.h>

#include "lineup.h"

/* What an error is promised for: the normals of the files, or all that a zone of the sphere has. */
typedef enum { ON_DATA, IN_ZONE, SCOPES } scope;

typedef struct {
    double degrees; /* the largest error so far */
    size_t steps;
    bool is_final;
} estimate;

typedef struct {
    bool is_counted, has_shader;
    uint32_t encode, decode;
} op_counts;

typedef struct form {
    char *spec; /* as --codec would take it */
    npk_codec *codec;
    size_t entry;
    bool is_adapted;        /* turned or tuned to these normals */
    bool is_in_blocks;      /* its components go through BC5, and not through its own quantizer */
    bool is_plain_xy;       /* its components are x and y, as every engine reads a map */
    struct form *imprecise; /* if `precise` was added to it, the form without */

    /* Filled in by form-figures.h, as they are needed. */
    estimate largest[SCOPES];
    op_counts ops[ACCESSES];
    bool is_measured, is_swept;
    error_figures errors; /* on all of the data */
    sweep_figures sweep;  /* in the scene only */
    size_t zstd_bytes;
} form;

typedef struct {
    const lineup *codecs;
    const dataset *data;
    camera eye;
    zone zone; /* what the scene's camera can see, or else the whole sphere */
    dataset zone_sample;
    extent reach[SCOPES];
    form **forms;
    size_t count;
    form *as_given; /* each entry's fitted codec, if it has one; not among `forms` */
} form_set;

form_set open_forms(const lineup *codecs, const dataset *data, camera eye);
void free_forms(form_set *all);

/* A G-buffer holds more than the normals of any file. */
static inline scope scope_for(const form_set *all, purpose wanted) {
    return all->data->origin == DATA_FILE && wanted.use != USE_GBUFFER ? ON_DATA : IN_ZONE;
}

#endif
