/* Which codec to use, from the measurements and the codecs' claims. */
#ifndef NORMPACK_REPORT_ADVICE_H
#define NORMPACK_REPORT_ADVICE_H

#include "comparison.h"

/* Whether the codec claims that its codes can be blended, where 99% of these normals lie. */
bool survives_filtering(const contender *one, const dataset *data);

/* The largest error, the sweep included. */
double worst_degrees(const contender *one);

/* How many widths and storages the codec offers. */
int form_count(const contender *one);

/* The best worst case in the main class. An image will be sampled with
 * filtering, so for one the choice is among the codecs that survive that, if any does. */
const contender *recommended(const comparison *all);

/* An INI section that opens this codec with these options, to free. */
char *ini_section(const contender *one);

#endif
