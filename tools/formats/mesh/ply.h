/* A PLY's header, which declares everything in its body. */
#ifndef NORMPACK_FORMATS_PLY_H
#define NORMPACK_FORMATS_PLY_H

#include <math.h>

#include "mesh-text.h"
#include <tools/formats/io/scalar.h>

enum { MOST_ELEMENTS = 32, MOST_PROPERTIES = 256 };

typedef struct {
    char name[16]; /* or its start */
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

/* Unsigned samples span -1 to 1, as in an image. Signed ones of 8 and 16 bits come near unit length
 * by a power of two, which keeps their direction to the bit. */
static inline float component_of(double value, scalar_type type) {
    if (type.kind == UNSIGNED) {
        const double maximum = ldexp(1, 8 * type.size) - 1;
        return (float)((2 * value - maximum) / maximum);
    }
    return (float)(type.kind == SIGNED && type.size < 4 ? ldexp(value, 1 - 8 * type.size) : value);
}

/* Fills in a zeroed header, and leaves the file at the first byte of the body. */
void read_ply_header(ply_header *header, mesh_text *text);

#endif
