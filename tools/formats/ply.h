/* A PLY's header, which declares everything in its body. */
#ifndef NORMPACK_FORMATS_PLY_H
#define NORMPACK_FORMATS_PLY_H

#include "mesh-text.h"
#include "scalar.h"

enum { MOST_ELEMENTS = 32, MOST_PROPERTIES = 256 };

typedef struct {
    scalar_type type;
    scalar_type count_type; /* its size is 0 unless the property is a list */
    int8_t axis;            /* of the normal that is read, or -1 */
} ply_property;

typedef struct {
    char name[64];
    uint64_t count;
    ply_property properties[MOST_PROPERTIES];
    size_t property_count;
    unsigned axes; /* a bit for each that a property has */
} ply_element;

typedef struct {
    bool is_text, is_big_endian;
    ply_element elements[MOST_ELEMENTS];
    size_t element_count;
} ply_header;

/* Fills in a zeroed header, and leaves the file at the first byte of the body. */
void read_ply_header(ply_header *header, mesh_text *text);

#endif
