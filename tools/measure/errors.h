/* A codec's round-trip errors on a dataset. */
#ifndef NORMPACK_MEASURE_ERRORS_H
#define NORMPACK_MEASURE_ERRORS_H

#include <tools/base/accuracy.h>

#include "dataset.h"

typedef struct {
    double mean_deg, p99_deg, max_deg; /* the percentile may be up to 0.1% high */
    size_t out_of_domain;
} error_figures;

/* 0 if `exact` has no direction, and 180 if `decoded` has none. */
double error_degrees(normal exact, normal decoded);

/* Bad normals have no error and are left out; the data must have a good one. Normals outside the
 * domain count in full. On the sphere, the largest error is then sought by hill-climbing. */
error_figures measure_errors(const npk_codec *codec, const dataset *data);
/* The same for many codecs in one pass, showing its progress. */
void measure_together(error_figures *figures, npk_codec *const *codecs, size_t count,
                      const dataset *data);

/* The largest error in one batch of the data, or `known` if that is larger. */
double largest_error_in(const npk_codec *codec, const dataset *data, size_t index, double known);

#endif
