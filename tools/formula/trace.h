/* Runs a formula on values that stand for all lanes at once, which prints it as straight vector
 * code. Calls are written out. Both sides of a branch run, and selects join what they wrote; only a
 * branch on the spec is really skipped. A short loop is unrolled, and any other goes round until
 * every lane has left it. */
#ifndef NORMPACK_FORMULA_TRACE_H
#define NORMPACK_FORMULA_TRACE_H

#include "value.h"

/* The lanes that took one way through a function, and what its variables hold in them. */
typedef struct path {
    value lanes;
    value *variables; /* the function's result first */
    struct path *next;
} path;

/* One call of a function. */
typedef struct {
    uint32_t size; /* of `variables` */
    path now;
    path *breaks, *continues, *returns; /* those that wait where their jump leads */
} activation;

typedef struct {
    emitter *e;
    value *globals; /* by symbol.slot */
    activation in;
    uint32_t steps;
} tracer;

/* Leaves in a tree only what a tracer takes, and gives each variable its slot. Returns how many the
 * globals need, after the first `inputs`. */
uint32_t prepare_trace(unit *u, block *program, uint32_t inputs);
/* Works out the globals that are not constant. */
void trace_globals(tracer *t, block program);
/* A scalar expression outside any function. */
value trace_scalar(tracer *t, const node *e);
/* Of a function with one parameter. */
const value *trace_function(tracer *t, const symbol *function, const value *argument);

/* ---- Between trace-expression.c and trace-statement.c */

static inline uint32_t scalars_in(data_type type) {
    return type.size * (type.length ? type.length : 1);
}

/* The result is in `room`, or in a variable that has not been written since. */
const value *trace_value(tracer *t, const node *e, value room[4]);
void trace_effect(tracer *t, const node *e);
/* For a call, with only the result set. */
value *new_variables(tracer *t, const symbol *function);
/* Runs a body in a new activation, and returns its variables at the end. */
const value *trace_body(tracer *t, block body, value *variables, uint32_t size);

#endif
