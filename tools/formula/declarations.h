/* What a formula's #pragma lines declare. docs/reference/plugins.md lists them. */
#ifndef NORMPACK_FORMULA_DECLARATIONS_H
#define NORMPACK_FORMULA_DECLARATIONS_H

#include "source.h"

typedef struct {
    const char *type, *name, *help; /* `type` as in NPK_OPTION_* */
    float default_value, minimum, maximum;
    const char *choices; /* as C strings, each with a comma; else NULL */
    symbol *constant;    /* $option_NAME */
} declared_option;

/* A statement for `open`, which takes the value of an expression in place of its @. */
typedef struct setting {
    const char *format;
    const node *value;
    struct setting *next;
} setting;

/* What is not declared is 0. */
typedef struct {
    const char *description;
    uint32_t version, default_bits, storages;
    uint64_t widths;
    bool faces_away;
    declared_option options[NPK_OPTIONS_MAX];
    uint32_t option_count;
    setting *settings;
    uint32_t field_count, field_bits; /* the second only if every field's width is constant */
} declarations;

/* Gives a name that follows from the spec, such as $bits, its meaning. */
symbol *declare_input(unit *u, const char *name, base_type base);
/* The formula may read the options, and the other lines may read the formula's constants. */
void read_options(unit *u, const pragma *lines, declarations *to);
void read_declarations(unit *u, const pragma *lines, declarations *to);

#endif
