/* Finding the columns of a normal by their names in a header. */
#ifndef NORMPACK_FORMATS_COLUMNS_H
#define NORMPACK_FORMATS_COLUMNS_H

#include "cells.h"

typedef struct {
    size_t count; /* 3 if there is no header */
    size_t of_axis[3];
    char separator;    /* binding only with more than three columns */
    bool may_be_prose; /* as "the axes are x y z" is */
} columns;

/* 0, 1 or 2 for a name such as nx, normal_y or Normals:2; otherwise -1. */
int axis_of_normal(cell name);

/* False unless the line names all three. */
bool read_header(columns *layout, const char *line);

#endif
