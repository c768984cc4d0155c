/* A point cloud with no header usually ends each row with its normal, but as often with a colour.
 * This tells which from the values. */
#ifndef NORMPACK_FORMATS_CLOUD_H
#define NORMPACK_FORMATS_CLOUD_H

#include <stdint.h>

#include "cells.h"

enum { LEAST_CLOUD_COLUMNS = 6 };

/* Zero it to begin. */
typedef struct {
    size_t columns;
    uint64_t rows;
    bool is_settled; /* so many rows have shown normals that the rest need no survey */
    struct column_triple {
        uint64_t present, unit;
        bool is_no_colour;
    } from[MOST_CELLS];
} cloud_survey;

void survey_point(cloud_survey *cloud, const char *line, char separator);
/* NULL if the last three columns are surely the normals; otherwise the doubt, as text to free. */
char *cloud_problem(const cloud_survey *cloud);

#endif
