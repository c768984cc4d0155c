/* The scalars of a formula while it is turned into vector C, and the operations on them. Each
 * operation is worked out at once, or printed for `open`, or printed for the loops: whichever is
 * the earliest that its operands allow. None can trap, so any may run in lanes that do not need it.
 */
#ifndef NORMPACK_FORMULA_VALUE_H
#define NORMPACK_FORMULA_VALUE_H

#include <libs/shader/tree/tree.h>

typedef enum {
    KNOWN,   /* a constant */
    UNIFORM, /* follows from the spec: s[N], in the codec's state */
    VARYING, /* differs among normals: the vector tN */
} value_kind;

enum { READS_BITS = 1, READS_PRECISE = 2 };

typedef struct {
    uint8_t base; /* BASE_VOID for a variable that is not set yet */
    uint8_t kind, reads;
    scalar at; /* the constant, or N */
} value;

typedef struct {
    unit *u;
    npks_buffer tables, setup, locals, body;
    uint32_t table_count, slot_count, local_count;
    uint32_t reads; /* by anything in a body */
    bool has_loop;
} emitter;

/* Stops with the unit's message, if it has failed. */
void require_success(const unit *u);
/* Zeroed, and freed with the unit. */
void *unit_memory(unit *u, size_t count, size_t size);

/* As C spells it, in ASCII and with no @ or #. */
const char *string_literal(unit *u, const char *text);

static inline value known(base_type base, scalar constant) {
    return (value){(uint8_t)base, KNOWN, 0, constant};
}
static inline value truth(bool holds) { return known(BASE_BOOL, (scalar){.bits = holds}); }
static inline bool is_known_as(value a, bool holds) {
    return a.kind == KNOWN && a.at.bits == holds;
}

/* Adds to a buffer. Each @ in `format` is the next operand as a vector, and each # as a uint32_t.
 */
void emit(emitter *e, npks_buffer *to, const char *format, const value *operands);
/* A new vector, which is set to `format`. */
value new_local(emitter *e, base_type base, const char *format, const value *operands);

value value_unary(emitter *e, operator_id op, value a);
value value_binary(emitter *e, operator_id op, value a, value b);
value value_builtin(emitter *e, const node *call, const value *operands);
value value_converted(emitter *e, base_type base, value a);
value value_select(emitter *e, value condition, value yes, value no);
/* One component of an element of a constant array. */
value value_from_table(emitter *e, symbol *array, uint32_t component, value index);

#endif
