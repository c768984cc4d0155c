/* The codecs in a comparison. */
#ifndef NORMPACK_ADVICE_LINEUP_H
#define NORMPACK_ADVICE_LINEUP_H

#include <tools/measure/errors.h>
#include <tools/measure/sweep.h>

#include "use.h"

/* A codec as the config or the user gave it, whether or not it fits the budget. */
typedef struct {
    char *spec;
    npk_codec *codec;
    bool may_turn;
    bool is_turned; /* to the lineup's leaning, which clearly gains */
} entry;

/* A row of the results: one form of an entry. */
typedef struct {
    char *spec; /* as --codec would take it */
    npk_codec *codec;
    size_t entry;
    bool picked;          /* free to be turned: neither named by --codec nor an engine's format */
    uint32_t stored_bits; /* as the use that was asked for stores it */
    obstacle unsuited;    /* to that use */
    const char *caveat;   /* as in its slot for that use */
    error_figures errors;
    sweep_figures sweep; /* in the scene only */
} contender;

typedef struct {
    entry *entries;
    size_t entry_count;
    contender *contenders;
    size_t count;
    uint32_t budget; /* the most bits for one normal; 0 if the codecs keep their own widths */
    char *too_wide;  /* the entries with no form within the budget; NULL if none */
    bool forgives;   /* a named spec may be too wide as well */
    facing leaning;  /* of the normals */
} lineup;

/* `spec` with another width, or facing another side of z; NULL if the codec has no such form. */
npk_codec *open_at_width(const char *spec, uint32_t bits);
npk_codec *open_facing(const char *spec, int side);

/* Adds a spec that the user named, or stops. The budget applies unless it gives its own width. */
void add_named(lineup *field, const char *spec);
/* Adds a spec, or every entry of the config, if it works and fits. */
void add_picked(lineup *field, const char *spec);
void add_config(lineup *field);

/* Turns each picked contender to where the normals lean, if that clearly gains. */
void turn_lineup(lineup *field, const dataset *data);
/* Adds a row for an entry that has none, whatever the budget. */
void add_contender(lineup *field, size_t entry_index, const char *spec);
/* Puts another form of its entry in a contender's place. */
void change_form(contender *one, const char *spec);
void free_lineup(lineup *field);

#endif
