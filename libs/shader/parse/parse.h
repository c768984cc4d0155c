/* From text to the typed tree. Names mean what they did when the last source ended. */
#ifndef NORMPACK_SHADER_PARSE_H
#define NORMPACK_SHADER_PARSE_H

#include <string.h>

#include "token.h"
#include <libs/shader/tree/tree.h>

typedef enum {
    SOURCE_OPTIONS, /* constants that are folded in, and never printed */
    SOURCE_LIBRARY,
    SOURCE_PLUGIN,
} source_kind;

void npks_parse(unit *u, block *program, const char *source, source_kind kind, const char *prefix);

/* ---- Among the parser's files */

typedef struct {
    unit *u;
    reader in;
    source_kind kind;
    uint32_t depth, scope, loops, switches, switches_read;
    symbol *latest, *function;
} parser;

static inline bool sees(const parser *p, const char *text) {
    return strcmp(p->in.token.word->text, text) == 0;
}

static inline bool takes(parser *p, const char *text) {
    const bool is_there = sees(p, text);
    if (is_there)
        npks_advance(&p->in);
    return is_there;
}

void npks_expected(parser *p, const char *what);
void npks_expect(parser *p, const char *text);
/* Counts a level of nesting, which the caller takes off `depth` again. */
void npks_descend(parser *p);

/* An array whose length is left to its initializer has UNSIZED. */
enum { UNSIZED = ELEMENTS_MAX + 1 };
data_type npks_parse_type(parser *p);
data_type npks_parse_length(parser *p, data_type element);
const node *npks_parse_expression(parser *p, precedence loosest);

void npks_close_scope(parser *p);
bool npks_sees_declaration(parser *p);
/* Of variables or, outside a function, of constants or a function. */
void npks_parse_declaration(parser *p, block *to);
/* Reads `bool name = value` if it is there, declares the name, and returns the assignment. */
const node *npks_parse_condition(parser *p, block *to);
/* Up to a closing brace, a case label or the end. */
void npks_parse_statements(parser *p, block *to);

#endif
