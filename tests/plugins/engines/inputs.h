/* The normals on which a format is compared with its engine. They are the same on any machine. */
#ifndef NORMPACK_TESTS_ENGINES_INPUTS_H
#define NORMPACK_TESTS_ENGINES_INPUTS_H

#include <tools/base/sphere.h>

enum { MILLION = 1000000, NEAR_TIES = 50000 };

typedef struct {
    normal *normals;
    size_t count;
} inputs;

/* The hard normals; then NEAR_TIES whose octahedral coordinates are multiples of 1/divisions, where
 * the order of operations decides the code; then random ones. The caller frees the normals. */
inputs unit_inputs(size_t random_count, uint32_t divisions);

/* The same directions at lengths from 2^-8 to 2^8. */
void stretch_inputs(inputs given);

#endif
