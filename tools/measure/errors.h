/* A codec's round-trip errors on a dataset. */
#ifndef NORMPACK_MEASURE_ERRORS_H
#define NORMPACK_MEASURE_ERRORS_H

#include <tools/base/accuracy.h>

#include "dataset.h"

typedef struct {
    double mean_deg, rms_deg, p99_deg, max_deg; /* the percentile may be up to 0.1% high */
    size_t out_of_domain;
} error_figures;

/* 0 if `exact` has no direction, and 180 if `decoded` has none. */
double error_degrees(normal exact, normal decoded);

/* The largest error in a zone, by hill-climbing from the worst of so many samples. */
enum { CLIMB_SAMPLES = 16384 };
double hunt_largest(const npk_codec *codec, zone within);

/* Bad normals have no error and are left out; the data must have a good one. Normals outside the
 * domain count in full. */
error_figures measure_errors(const npk_codec *codec, const dataset *data);
/* The same for many codecs in one pass, showing its progress. */
void measure_together(error_figures *figures, npk_codec *const *codecs, size_t count,
                      const dataset *data);

/* Adds up the errors of normals that were decoded some other way. All the data must pass through.
 */
typedef struct error_sum error_sum;
error_sum *new_error_sum(const dataset *data);
void add_errors(error_sum *seen, const npk_codec *codec, const normal *exact, const normal *decoded,
                size_t count);
error_figures finish_error_sum(error_sum *seen); /* frees it */

/* The largest error in one batch of the data, or `known` if that is larger. */
double largest_error_in(const npk_codec *codec, const dataset *data, size_t index, double known);

#endif
