/* Searching a codec's numeric options. */
#ifndef NORMPACK_ADVICE_TUNING_H
#define NORMPACK_ADVICE_TUNING_H

#include <tools/measure/facing.h>

/* `spec` with the values that err least on the sample while the domain holds all of `reach`, to
 * free; NULL if none clearly gains. What the spec or its section has set stays. */
char *tuned_spec(const char *spec, const dataset *sample, const extent *reach);

#endif
