/* Finding the columns of a normal or a frame by their names in a header. */
#ifndef NORMPACK_FORMATS_COLUMNS_H
#define NORMPACK_FORMATS_COLUMNS_H

#include "cells.h"
#include <tools/formats/io/input.h>

typedef struct {
    size_t floats; /* in an item: 3, or 7 in a frame */
    size_t count;  /* as many, if there is no header */
    size_t of_axis[FRAME_FLOATS];
    char separator;    /* binding only with further columns */
    bool may_be_prose; /* as "the axes are x y z" is */
} columns;

/* 0, 1 or 2 for a name such as nx, normal_y or Normals:2; otherwise -1. */
int axis_of_normal(cell name);

static inline bool is_wide(const columns *layout) { return layout->count > layout->floats; }

/* False unless the line names all of an item's floats. */
bool read_header(columns *layout, const char *line, size_t floats);

#endif
