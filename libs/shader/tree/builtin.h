/* The language's operators and built-in functions. */
#ifndef NORMPACK_SHADER_BUILTIN_H
#define NORMPACK_SHADER_BUILTIN_H

#include <stdbool.h>

/* Precedence, loosest first. */
typedef enum {
    LEVEL_COMMA,
    LEVEL_ASSIGN,
    LEVEL_CHOICE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY,
    LEVEL_POSTFIX,
} precedence;

/* clang-format off */
#define NPKS_OPERATORS(X)                                                                          \
    X(NONE, "", ASSIGN) X(COMMA, ",", COMMA) X(OR, "||", OR) X(AND, "&&", AND)                     \
    X(BIT_OR, "|", BIT_OR) X(BIT_XOR, "^", BIT_XOR) X(BIT_AND, "&", BIT_AND)                       \
    X(EQUAL, "==", EQUALITY) X(UNEQUAL, "!=", EQUALITY) X(LESS, "<", ORDER)                        \
    X(GREATER, ">", ORDER) X(AT_MOST, "<=", ORDER) X(AT_LEAST, ">=", ORDER)                        \
    X(LEFT, "<<", SHIFT) X(RIGHT, ">>", SHIFT) X(ADD, "+", SUM) X(SUBTRACT, "-", SUM)              \
    X(MULTIPLY, "*", PRODUCT) X(DIVIDE, "/", PRODUCT) X(REMAINDER, "%", PRODUCT)                   \
    X(NEGATE, "-", UNARY) X(NOT, "!", UNARY) X(COMPLEMENT, "~", UNARY)
/* clang-format on */

#define NPKS_OPERATOR_ID(id, ...) OP_##id,
typedef enum { NPKS_OPERATORS(NPKS_OPERATOR_ID) OP_COUNT } operator_id;

typedef struct {
    char text[4];
    precedence level;
} operator_form;
extern const operator_form npks_operators[OP_COUNT];

/* After the name: the bases that it takes (Float, Int, Uint), and its forms. In a form, `v` is a
 * scalar or vector of one type throughout, `s` its scalar, `b` a bool and `3` a vec3. */
/* clang-format off */
#define NPKS_BUILTINS(X)                                                                           \
    X(ABS, "abs", "FI", "v") X(ACOS, "acos", "F", "v") X(ASIN, "asin", "F", "v")                   \
    X(ATAN, "atan", "F", "v") X(ATAN2, "atan", "F", "vv") X(CEIL, "ceil", "F", "v")                \
    X(CLAMP, "clamp", "FIU", "vvv vss") X(COS, "cos", "F", "v") X(CROSS, "cross", "F", "33")       \
    X(DISTANCE, "distance", "F", "vv") X(DOT, "dot", "F", "vv") X(EXP, "exp", "F", "v")            \
    X(EXP2, "exp2", "F", "v") X(FLOAT_TO_INT, "floatBitsToInt", "F", "v")                          \
    X(FLOAT_TO_UINT, "floatBitsToUint", "F", "v") X(FLOOR, "floor", "F", "v")                      \
    X(FRACT, "fract", "F", "v") X(INT_TO_FLOAT, "intBitsToFloat", "I", "v")                        \
    X(INVERSE_SQRT, "inversesqrt", "F", "v") X(LENGTH, "length", "F", "v")                         \
    X(LOG, "log", "F", "v") X(LOG2, "log2", "F", "v") X(MAX, "max", "FIU", "vv vs")                \
    X(MIN, "min", "FIU", "vv vs") X(MIX, "mix", "F", "vvv vvs ssb")                                \
    X(NORMALIZE, "normalize", "F", "v") X(POW, "pow", "F", "vv") X(ROUND, "roundEven", "F", "v")   \
    X(SIGN, "sign", "FI", "v") X(SIN, "sin", "F", "v") X(SQRT, "sqrt", "F", "v")                   \
    X(STEP, "step", "F", "vv sv") X(TAN, "tan", "F", "v") X(TRUNC, "trunc", "F", "v")              \
    X(UINT_TO_FLOAT, "uintBitsToFloat", "U", "v")
/* clang-format on */

#define NPKS_BUILTIN_ID(id, ...) FN_##id,
typedef enum { NPKS_BUILTINS(NPKS_BUILTIN_ID) FN_COUNT } builtin_id;

typedef struct {
    char name[16], bases[4], forms[12];
} builtin_form;
extern const builtin_form npks_builtins[FN_COUNT];

/* A function that is named with this in front stands in for the built-in one. */
#define BUILTIN_PREFIX "$builtin_"

/* The first of that name, or FN_COUNT. */
builtin_id npks_builtin_named(const char *name);

static inline bool is_bit_cast(builtin_id id) {
    return id == FN_FLOAT_TO_INT || id == FN_FLOAT_TO_UINT || id == FN_INT_TO_FLOAT ||
           id == FN_UINT_TO_FLOAT;
}

#endif
