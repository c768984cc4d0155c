/* The codecs in a comparison, as the config or the user gives them. */
#ifndef NORMPACK_ADVICE_LINEUP_H
#define NORMPACK_ADVICE_LINEUP_H

#include <tools/measure/errors.h>

#include "use.h"

typedef enum { FROM_CONFIG, FROM_ALSO, FROM_CODEC } entry_source;

typedef struct {
    char *spec;
    npk_codec *codec;
    entry_source source;
    /* Within the budget, and perhaps turned. Both are NULL if it has no form that fits. */
    char *fitted_spec;
    npk_codec *fitted;
} entry;

typedef struct {
    entry *entries;
    size_t count;
    uint32_t budget; /* the most bits for one normal; 0 if the codecs keep their own widths */
    facing leaning;  /* of the normals */
} lineup;

/* Another program's format, which nobody asked for by name. */
bool is_unasked_engine_format(const entry *one);
/* The engine would misread a turned format, and the user has said what a named codec faces. */
bool may_turn(const entry *one);

/* Each is to free. */
char *spec_at_width(const char *spec, uint32_t bits);
char *spec_facing(const char *spec, facing towards);
npk_codec *try_codec(const char *spec); /* NULL if it does not open */

/* Stops if a spec from --codec does not work, and leaves out any other with a warning. The budget
 * applies unless --codec gives a width. */
void add_entry(lineup *all, const char *spec, entry_source source);
void add_config(lineup *all);

/* Finds where the normals lean, and turns each fitted codec that way if it clearly gains. */
void turn_lineup(lineup *all, const dataset *data);

/* The entries that do not fit, as a list to free; NULL if all do. */
char *too_wide_names(const lineup *all);
void free_lineup(lineup *all);

#endif
