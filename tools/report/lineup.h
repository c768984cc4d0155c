/* The codecs in a comparison. */
#ifndef NORMPACK_REPORT_LINEUP_H
#define NORMPACK_REPORT_LINEUP_H

#include <tools/measure/errors.h>
#include <tools/measure/sweep.h>

typedef struct {
    char *spec; /* as --codec would take it */
    npk_codec *codec;
    bool picked; /* and so free to be turned */
    error_figures errors;
    sweep_figures sweep; /* in the scene only */
} contender;

typedef struct {
    contender *contenders;
    size_t count;
    uint32_t budget; /* the most bits for one normal; 0 if the codecs keep their own widths */
    char *too_wide;  /* the picked entries with no form within the budget; NULL if none */
} lineup;

/* The bits that a code takes up, which may be more than its precision. */
uint32_t stored_bits(const npk_codec *codec);

/* `spec` with another width or facing; NULL if the codec has no such form. */
npk_codec *open_at_width(const char *spec, uint32_t bits);
npk_codec *open_facing(const char *spec, int facing);

/* Adds a spec that the user named, or stops. The budget applies unless it gives its own width. */
void add_named(lineup *field, const char *spec);
/* Adds a spec, or every entry of the config, if it works and fits. Each is turned to `facing`
 * unless that is 0. */
void add_picked(lineup *field, const char *spec, int facing);
void add_config(lineup *field, int facing);
void free_lineup(lineup *field);

#endif
