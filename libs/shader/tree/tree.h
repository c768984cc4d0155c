/* A shader as a typed tree. An expression never changes once made, so trees may share it. */
#ifndef NORMPACK_SHADER_TREE_H
#define NORMPACK_SHADER_TREE_H

#include "builtin.h"
#include "unit.h"

typedef enum { BASE_VOID, BASE_BOOL, BASE_INT, BASE_UINT, BASE_FLOAT } base_type;

typedef struct {
    base_type base;
    uint32_t size;   /* 1 for a scalar */
    uint32_t length; /* 0 unless it is an array */
} data_type;

typedef union {
    float real;
    int32_t integer;
    uint32_t bits; /* of a bool: 0 or 1 */
} scalar;

typedef enum {
    NODE_LITERAL,
    NODE_NAME,
    NODE_UNARY,
    NODE_BINARY,
    NODE_CHOICE,  /* ?: */
    NODE_ASSIGN,  /* `op` is OP_NONE for a plain one */
    NODE_STEP,    /* ++ and --, as OP_ADD and OP_SUBTRACT */
    NODE_CONVERT, /* to another base of the same size */
    NODE_VECTOR,  /* of one scalar, or of pieces that fill it; all have its base */
    NODE_ARRAY,
    NODE_SWIZZLE,
    NODE_INDEX,
    NODE_BUILTIN,
    NODE_CALL,
} node_kind;

typedef struct node node;
struct node {
    node_kind kind;
    data_type type;
    uint32_t count; /* of `at` */
    operator_id op;
    builtin_id builtin;
    bool is_constant, has_effects, is_postfix;
    bool has_calls; /* other than of built-in functions and their stand-ins */
    uint8_t picks[4];
    uint32_t depth;
    scalar value[4];      /* of a constant that is not an array */
    const char *spelling; /* of a literal, less its suffix; may be NULL */
    symbol *symbol;
    const node *at[];
};

typedef struct {
    statement *first, *last;
} block;

typedef enum {
    DO_NOTHING, /* carries a comment */
    DO_DECLARE,
    DO_EVALUATE,
    DO_BLOCK,
    DO_IF,     /* `other` is the else */
    DO_LOOP,   /* for (start; value; other) body, with at most one statement in each slot */
    DO_REPEAT, /* do body while (value) */
    DO_SWITCH, /* `body` is its cases */
    DO_CASE,   /* the default has no value */
    DO_BREAK,
    DO_CONTINUE,
    DO_RETURN,
    DO_PROTOTYPE,
    DO_FUNCTION,
} statement_kind;

struct statement {
    statement_kind kind;
    bool follows_blank_line;
    const char *above, *beside; /* comments, as lines that each start with two slashes */
    symbol *symbol;
    const node *value;
    block start, body, other;
    statement *next;
};

typedef struct mention {
    symbol *symbol;
    struct mention *next;
} mention;

struct symbol {
    word *name;
    const char *printed;
    data_type type; /* of a function, its result's */
    place declared;
    bool is_global, is_function, is_const, is_written;
    bool is_in, is_out; /* of a parameter */
    bool is_inlined;    /* its value stands wherever it is named */
    const node *value;  /* of a constant */

    uint32_t scope;
    symbol *hidden;  /* what the name meant before, such as another overload */
    symbol *earlier; /* the one that came into scope before it */

    symbol **parameters;
    uint32_t parameter_count;
    statement *definition;

    mention *needs;
    uint32_t mentions, reads;
    bool is_kept, is_being_traced, is_counted;
    uint32_t cost;
    uint32_t slot; /* where a tracer keeps it; of a function, how many its variables take */
};

static inline data_type type_of(base_type base, uint32_t size) {
    return (data_type){base, size, 0};
}
static inline bool same_type(data_type a, data_type b) {
    return a.base == b.base && a.size == b.size && a.length == b.length;
}
static inline bool is_scalar(data_type type) { return type.size == 1 && !type.length; }
static inline bool is_vector(data_type type) { return type.size > 1 && !type.length; }
static inline bool is_integer(data_type type) {
    return type.base == BASE_INT || type.base == BASE_UINT;
}

/* The NODE_ARRAY that a constant array stands for. */
static inline const node *elements_of(const node *array) {
    return array->kind == NODE_NAME ? array->symbol->value : array;
}

/* The variable of which `target` is a part, or NULL. */
static inline symbol *variable_in(const node *target) {
    while (target->kind == NODE_SWIZZLE || target->kind == NODE_INDEX)
        target = target->at[0];
    return target->kind == NODE_NAME ? target->symbol : NULL;
}

/* ---- tree.c */

/* NULL if memory runs out. */
unit *npks_new_unit(npk_error *error, const char *origin, bool is_file);

/* As GLSL spells it. */
const char *npks_type_name(unit *u, data_type type);
/* Its size is 0 if `name` is not a type's. */
data_type npks_type_named(const char *name);

symbol *npks_variable(unit *u, const char *name, data_type type);
statement *npks_append(unit *u, block *to, statement_kind kind, const node *value);
void npks_splice(block *to, block more);
/* Declares a variable that holds `value`, and returns its name. */
const node *npks_hold(unit *u, block *to, const char *name, const node *value);
/* Whether control never runs off its end. */
bool npks_is_jump(const statement *s);
bool npks_ends_in_jump(block body);
/* Gives the comments of `from` to the statements that replace it. */
void npks_pass_comments(unit *u, const statement *from, block *to);

/* ---- expression.c and call.c: each checks its types, and folds what is constant. */

/* What each of these returns after a failure: a constant of type void. */
extern const node npks_nothing;

/* `like`, with its `count` operands. The second also works it out if they are constant. */
const node *npks_node(unit *u, node like, const node *const *at);
const node *npks_folded(unit *u, node like, const node *const *at);
const node *npks_constant(unit *u, data_type type, const scalar *value);
/* `number` in every component and element. */
const node *npks_number(unit *u, data_type type, int number);
/* The same value, written with literals alone. */
const node *npks_value_of(unit *u, const node *constant);
const node *npks_name(unit *u, symbol *named);
const node *npks_unary(unit *u, operator_id op, const node *a);
const node *npks_binary(unit *u, operator_id op, const node *a, const node *b);
const node *npks_equals(unit *u, const node *a, uint32_t number);
const node *npks_choice(unit *u, const node *condition, const node *yes, const node *no);
const node *npks_assign(unit *u, operator_id op, const node *target, const node *value);
const node *npks_step(unit *u, operator_id op, const node *target, bool is_postfix);
const node *npks_swizzle(unit *u, const node *vector, const uint8_t *picks, uint32_t count);
const node *npks_component(unit *u, const node *vector, uint32_t index);
const node *npks_index(unit *u, const node *whole, const node *index);
const node *npks_convert(unit *u, base_type base, const node *a);
const node *npks_construct(unit *u, data_type type, uint32_t count, const node *const *at);
const node *npks_builtin(unit *u, builtin_id id, uint32_t count, const node *const *at);
/* Chooses among the overloads, of which `latest` is the last declared. */
const node *npks_call(unit *u, symbol *latest, uint32_t count, const node *const *at);
/* `like`, with other operands of the same types. */
const node *npks_rebuilt(unit *u, const node *like, const node *const *at);
void npks_require_type(unit *u, const node *given, data_type wanted, const char *role);
void npks_note_write(unit *u, const node *target);

/* ---- evaluate.c */

/* Sets the value of a node whose operands are constant. */
void npks_evaluate(node *made);
bool npks_is_finite(const node *constant);

#endif
