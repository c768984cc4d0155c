/* Codecs side by side on tangent frames, each with its bits split between normal and tangent. */
#ifndef NORMPACK_ADVICE_SPLITS_H
#define NORMPACK_ADVICE_SPLITS_H

#include <tools/base/text.h>
#include <tools/measure/frame-errors.h>

#include "lineup.h"

typedef struct {
    char *spec; /* as --codec would take it */
    npk_codec *codec;
    uint32_t tangent_bits;
    frame_figures errors;
} split;

typedef struct {
    char *name;         /* of the input */
    char *const *paths; /* of its files */
    size_t path_count;
    frame_set data;
    uint32_t budget;       /* the most bits in a frame, with its sign */
    uint32_t tangent_bits; /* 0 gives the tangent all that the normal leaves */
    char *too_wide;        /* from too_wide_names */
    split *rows;           /* the best first */
    size_t count;
} frame_comparison;

/* One split is better than another if the larger of its two largest errors is less; failing that,
 * if the sum of its means is. Adds the entry's best, or its own if it `keeps_width`. */
void add_split(frame_comparison *all, const entry *one, bool keeps_width);
void free_frame_comparison(frame_comparison *all);

uint32_t frame_bits(const split *row);

json_t *splits_json(const frame_comparison *all);
void print_splits(const frame_comparison *all);

#endif
