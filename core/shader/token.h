/* Reading shader source, one token at a time. */
#ifndef NORMPACK_SHADER_TOKEN_H
#define NORMPACK_SHADER_TOKEN_H

#include <stdbool.h>
#include <stddef.h>

#define NPKS_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NPKS_WORD_CHARACTERS NPKS_LETTERS "0123456789_"
#define NPKS_VECTORS "vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4"

typedef enum {
    TOKEN_END,
    TOKEN_SPACE,
    TOKEN_COMMENT,
    TOKEN_WORD,   /* a keyword, a number or a name */
    TOKEN_GLOBAL, /* a name that starts with $ */
    TOKEN_MARK,   /* any other character */
} npks_token_kind;

typedef struct {
    npks_token_kind kind;
    const char *start;
    size_t length;
} npks_token;

npks_token npks_token_at(const char *start);
npks_token npks_next(npks_token token);
/* The next that is neither space nor comment. */
npks_token npks_next_code(npks_token token);

/* Whether it is one of the space-separated `words`. */
bool npks_is(npks_token token, const char *words);
/* 1 for an opening bracket of any shape, -1 for a closing one, else 0. */
int npks_nesting(npks_token token);

#define FOR_EACH_TOKEN(token, text)                                                                \
    for (npks_token token = npks_token_at(text); (token).kind != TOKEN_END;                        \
         (token) = npks_next(token))

#endif
