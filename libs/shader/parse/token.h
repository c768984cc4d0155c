/* Reading a source one token at a time, and setting its comments aside. */
#ifndef NORMPACK_SHADER_TOKEN_H
#define NORMPACK_SHADER_TOKEN_H

#include <libs/shader/tree/unit.h>

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_MARK } token_kind;

typedef struct {
    token_kind kind;
    word *word;
    place place;
    bool follows_blank_line;
} token;

typedef struct comment {
    const char *text;  /* ASCII lines that each start with two slashes */
    bool follows_code; /* on its line */
    bool follows_blank_line;
    struct comment *next;
} comment;

typedef struct {
    unit *u;
    const char *at;
    place place;
    const char *prefix; /* for a $ in a comment */
    token token;
    comment *comments, *last_comment; /* those ahead of `token` that nobody has taken */
    comment *passed;                  /* the last of them that is ahead of the token before */
} reader;

/* Only the plugin's own source has places. */
reader npks_start_reading(unit *u, const char *source, const char *prefix, bool has_places);
/* Returns the token that it leaves, which errors then blame. After a failure the source ends. */
token npks_advance(reader *r);

#endif
