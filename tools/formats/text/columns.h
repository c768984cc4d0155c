/* Finding the columns of a normal or a frame, by a header or by --columns. */
#ifndef NORMPACK_FORMATS_COLUMNS_H
#define NORMPACK_FORMATS_COLUMNS_H

#include "cells.h"
#include <tools/formats/io/input.h>

#define FRAME_COLUMNS "nx ny nz tx ty tz w"

typedef struct {
    size_t floats; /* in an item: 3, or 7 in a frame */
    size_t count;  /* as many, if there is no header */
    size_t of_axis[FRAME_FLOATS];
    char separator;     /* binding only with further columns */
    bool may_be_prose;  /* as "the axes are x y z" is */
    bool names_normals; /* as nx does, where a plain x may be a position's */
} columns;

/* The order to try separators in. Spaces come last, because names may hold them. */
#define SEPARATORS_BY_RANK ";\t, "

/* The item's floats in their order, after `skipped` other columns. */
columns in_order(size_t floats, size_t skipped, char separator);

/* 0, 1 or 2 for a name such as nx, normal_y or Normals:2; otherwise -1. */
int axis_of_normal(cell name);

static inline bool is_wide(const columns *layout) { return layout->count > layout->floats; }

/* False unless the line names all of an item's floats: as `names` lists them, or if that is NULL,
 * by any of their usual names. */
bool read_header(columns *layout, const char *line, size_t floats, const char *names);

typedef enum {
    COLUMNS_UNSTATED,
    BY_NUMBER,    /* 4,5,6: the count is the least that will do */
    BY_NAME,      /* a,b,c, which only a header can place */
    BY_AXIS_NAME, /* nx,ny,nz: the same, or else the only columns */
    ALL_NAMED     /* x,y,z,nx,ny,nz, in place of a header */
} column_choice;

/* What --columns says; its layout has no separator. Stops if it makes no sense. */
column_choice read_column_flag(columns *layout, const normal_source *source);

#endif
