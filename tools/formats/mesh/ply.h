/* A PLY's header, which declares everything in its body. */
#ifndef NORMPACK_FORMATS_PLY_H
#define NORMPACK_FORMATS_PLY_H

#include "mesh-text.h"
#include <tools/formats/io/scalar.h>

/* What a property is to us. The first six index an item's values. */
typedef enum { PLY_NX, PLY_NY, PLY_NZ, PLY_X, PLY_Y, PLY_Z, PLY_CORNERS, PLY_OTHER } ply_role;

typedef struct {
    scalar_type type;
    scalar_type count_type; /* its size is 0 unless the property is a list */
    ply_role role;
} ply_property;

typedef struct {
    char name[64];
    uint64_t count;
    ply_property *properties;
    size_t property_count;
    size_t holders[PLY_OTHER]; /* the property with each role, from 1; 0 for none */
} ply_element;

typedef struct {
    bool is_text, is_big_endian;
    ply_element *elements;
    size_t element_count;
} ply_header;

/* Fills in a zeroed header, and leaves the file at the first byte of the body. */
void read_ply_header(ply_header *header, mesh_text *text);
void free_ply_header(ply_header *header);

#endif
