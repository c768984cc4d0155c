/* Rewriting a tree so that it uses only what another language has. Afterwards:
 *   - Only a whole statement has a side effect: an assignment, a ++ or -- of an integer, or a call
 *     whose out arguments are whole and distinct variables. A declaration may hold such a call.
 *   - An array is constructed only in a declaration, and is never compared or chosen.
 *   - No case falls through, and a function with a result ends in a return.
 *   - Whatever the language's `lacks` names is gone. */
#ifndef NORMPACK_SHADER_LOWER_H
#define NORMPACK_SHADER_LOWER_H

#include <libs/shader/tree/tree.h>

enum {
    LACKS_SWIZZLE_WRITES = 1 << 0,
    LACKS_MIXED_SIZES = 1 << 1,  /* a scalar among vectors, in a built-in function */
    LACKS_MIXED_BITS = 1 << 2,   /* the same in a bit operator, and signed shift counts */
    LACKS_TABLE_VALUES = 1 << 3, /* a global array, other than to index it */
    LACKS_VECTORS = 1 << 4,      /* any operation on them */
    LACKS_DO = 1 << 5,
    LACKS_PARAMETER_WRITES = 1 << 6,
    LACKS_INFINITE_CONSTANTS = 1 << 7,
    LACKS_MIXED_SHIFTS = 1 << 8,    /* a count whose base is not that of what it shifts */
    LACKS_WRAPPING = 1 << 9,        /* of signed integers */
    LACKS_INDEXED_WRITES = 1 << 10, /* to a vector's component */
    LACKS_CONTINUE_IN_SWITCH = 1 << 11,
    LACKS_CONSTANT_CALLS = 1 << 12, /* a built-in function of constants alone */
    LACKS_CHOICES = 1 << 13,        /* a ?: with a call in it, of which only one side should run */
};

void npks_lower(unit *u, block *program, unsigned lacks);

/* ---- Among the files that do it. Each adds what must run first to `to`. */

typedef struct {
    unit *u;
    unsigned lacks;
    block *to;
    const node *skips; /* in a switch, the flag that stands for `continue`; else NULL */
} lowering;

static inline lowering into(lowering l, block *to) { return (lowering){l.u, l.lacks, to, l.skips}; }

/* Returns the value of `e`, with no side effect left in it. */
const node *npks_lower_value(lowering l, const node *e);
/* The same for the value of a declaration. */
const node *npks_lower_initializer(lowering l, const node *e);
void npks_lower_effects(lowering l, const node *e);

/* For LACKS_VECTORS, which needs LACKS_INDEXED_WRITES: leaves vectors only where they are named,
 * passed, built or taken apart. */
const node *npks_scalarized(lowering l, const node *e);

#endif
