/* One translation: its memory, which is freed all at once, its words, and its first failure.
 *
 * After a failure nothing more is allocated. Whatever makes a text, a word, a node, a statement or
 * a symbol then returns a harmless stand-in, so most callers need not check. Only loops that wait
 * for progress do, and those who call npks_allocate or npks_grow. */
#ifndef NORMPACK_SHADER_UNIT_H
#define NORMPACK_SHADER_UNIT_H

#include "buffer.h"

#define NPKS_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NPKS_DIGITS "0123456789"
#define NPKS_WORD_CHARACTERS NPKS_LETTERS NPKS_DIGITS "_"

/* The limits that shader.h states. NESTING_MAX bounds all recursion. */
enum { NESTING_MAX = 200, ELEMENTS_MAX = 1 << 16, MEMORY_MAX = 128 << 20, WORD_BUCKETS = 4096 };

typedef struct {
    uint32_t line, column; /* from 1; line 0 is outside the plugin's source */
} place;

typedef struct symbol symbol;
typedef struct statement statement;

/* There is one for each spelling. */
typedef struct word {
    struct word *next;
    symbol *meaning; /* in the source, at the place being parsed */
    bool is_taken;   /* in the output, at the place being printed */
    struct word *taken_before;
    uint32_t last_suffix; /* that a name was given to tell it from this one */
    char text[];
} word;

typedef struct {
    npk_status status;
    npk_error *error;
    const char *origin; /* a codec's name, or a file's */
    bool is_file;
    bool has_uniforms; /* $bits and its like have no values yet, nor have the constants they give */
    bool continues_from_inner_switch; /* which Mesa gets wrong, so even GLSL is lowered then */
    place blamed;

    struct chunk *chunks;
    size_t used;
    word *words[WORD_BUCKETS];
    npks_buffer source, line, body, text;

    struct {
        word *word; /* of no letters */
        statement *statement;
        symbol *symbol;
    } stand_in;
} unit;

static inline bool failed(const unit *u) { return u->status != NPK_OK; }

/* Both do nothing after an earlier failure. The first blames the source. */
void npks_refuse(unit *u, const char *format, ...) __attribute__((format(printf, 2, 3)));
void npks_out_of_memory(unit *u);

/* Zeroed; NULL after a failure. */
void *npks_allocate(unit *u, size_t size);
/* Makes room for one more in an array of `count` that only this has ever grown. NULL likewise. */
void *npks_grow(unit *u, void *array, size_t count, size_t size);
char *npks_text(unit *u, const char *format, ...) __attribute__((format(printf, 2, 3)));
word *npks_word(unit *u, const char *start, size_t length);
/* What a buffer holds. If it ran out of memory, the unit fails. */
const char *npks_contents(unit *u, const npks_buffer *buffer);
/* Returns its status. */
npk_status npks_free_unit(unit *u);

/* Whether `text` is one of the space-separated `words`. */
bool npks_is_among(const char *text, const char *words);
uint32_t npks_hash(const char *start, size_t length);

#endif
