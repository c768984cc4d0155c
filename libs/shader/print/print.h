/* Printing a tree. What the languages share is here; each has a file for the rest. */
#ifndef NORMPACK_SHADER_PRINT_H
#define NORMPACK_SHADER_PRINT_H

#include "layout.h"
#include <libs/shader/lower/lower.h>

typedef struct printer printer;

typedef struct {
    bool is_lowered;
    unsigned lacks;
    bool has_pointers;         /* for out parameters */
    bool leaks_loop_variables; /* into the block around the loop */
    bool reserves_capitals;    /* its types have them, and its keywords may */
    bool is_wgsl_like;         /* no prototypes, one list of labels, no brackets on a condition */
    const char *float_suffix;
    const char *reserved[3];       /* lists of words that no name may be */
    const char *vector_stems;      /* more of them, with or without a size such as 3 or 4x4 */
    const char *prefixed;          /* more of them, after the prefix */
    const char *renamed[FN_COUNT]; /* built-in functions, where GLSL's name will not do */

    const char *(*type_name)(printer *p, data_type type);
    /* Returns false for what it leaves to the shared printer. */
    bool (*expression)(printer *p, const node *e, precedence context);
    /* Less its semicolon. Returns false if it has printed whole lines instead. */
    bool (*declaration)(printer *p, const symbol *named, const node *value);
    void (*parameter)(printer *p, const symbol *parameter);
    /* Around the parameters. */
    void (*signature)(printer *p, const symbol *function);
    /* Adds what goes between the heading and the body to the unit's text. May be NULL. */
    void (*preamble)(printer *p);
} language;

extern const language npks_glsl, npks_hlsl, npks_wgsl, npks_msl, npks_c;

struct printer {
    unit *u;
    const language *language;
    const char *prefix;
    size_t indent;
    word *taken; /* the latest of the local names in scope */

    bool may_fuse;     /* C leaves that to the compiler's flags */
    uint64_t helpers;  /* that C has called */
    data_type *shapes; /* the vectors and arrays that C has named */
    size_t shape_count;
};

/* ---- expression.c */

/* Adds to the unit's line. */
#define PUT(p, ...) npks_add(&(p)->u->line, __VA_ARGS__)

/* In brackets, if it binds less tightly than `context`. */
void npks_print(printer *p, const node *e, precedence context);
/* The operands of `e`, with commas, between `open` and `close`. */
void npks_print_list(printer *p, const char *open, const node *e, const char *close);
void npks_print_call(printer *p, const char *name, const node *e);

/* ---- statement.c */

/* Moves the unit's line to its body. */
void npks_end_line(printer *p);
/* The parameters, in brackets. */
void npks_print_parameters(printer *p, const symbol *function);

/* As GLSL and HLSL write them: the type, the name, and then an array's length. */
void npks_print_typed(printer *p, const symbol *named);
void npks_print_inout_parameter(printer *p, const symbol *named);
void npks_print_typed_signature(printer *p, const symbol *function);
void npks_print_program(printer *p, block program);

/* ---- names.c */

extern const char npks_cpp_words[];
/* Gives a name that the language allows and that hides no other. */
void npks_give_name(printer *p, symbol *named);
/* Frees the local names that were given after `last_kept`. */
void npks_release_names(printer *p, const word *last_kept);

/* ---- c-header.c */

/* Names a function of the header's own, and has it printed. */
const char *npks_c_helper(printer *p, const char *name);
const char *npks_c_type(printer *p, data_type type);
/* What goes in front of each function. */
const char *npks_c_inline(printer *p);
void npks_c_preamble(printer *p);
/* The public functions, which take arrays, go at the end of the body. */
void npks_c_codec_calls(printer *p, const symbol *pack, const symbol *unpack);
void npks_c_texture_call(printer *p, const symbol *decoder);
void npks_c_spare_calls(printer *p, uint32_t code, uint32_t mask);
void npks_c_frame_calls(printer *p, const symbol *pack, const symbol *unpack);
void npks_c_formula_calls(printer *p, const symbol *encode, const symbol *decode);

#endif
