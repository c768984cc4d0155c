#include "token.h"

#include <string.h>

static void skip(reader *r, size_t length) {
    for (; length; length--, r->at++) {
        if (*r->at == '\n' || (*r->at == '\r' && r->at[1] != '\n'))
            r->place = (place){r->place.line + (r->place.line > 0), 1};
        else
            r->place.column += (*r->at & 0xC0) != 0x80;
    }
}

/* Returns how many lines ended. */
static unsigned skip_space(reader *r) {
    unsigned lines = 0;
    for (; *r->at && strchr(" \t\r\n\v\f", *r->at); skip(r, 1))
        lines += *r->at == '\n' || (*r->at == '\r' && r->at[1] != '\n');
    return lines;
}

/* Block comments nest in one language and not in the rest, so all become line comments. Compilers
 * also disagree on backslashes, trigraphs and what is not printable ASCII. */
static const char *comment_text(reader *r, const char *at, const char *end) {
    size_t size = 4;
    for (const char *c = at; c < end; c++)
        size += *c == '$' ? strlen(r->prefix) : (unsigned char)*c < ' ' ? 4 : 1;
    char *text = npks_allocate(r->u, size), *to = text;
    if (!text)
        return "";
    for (bool starts_line = true; at < end || starts_line; at++) {
        if (starts_line)
            to = (char *)memcpy(to, "//", 3) + 2;
        starts_line = at < end && (*at == '\n' || *at == '\r');
        if (starts_line) {
            while (to[-1] == ' ')
                to--;
            *to++ = '\n';
            at += at[0] == '\r' && at[1] == '\n';
            const char *first = at + 1 + strspn(at + 1, " \t");
            at = first < end && *first == '*' ? first : first - 1 - (first > at + 1);
        } else if (at < end && *at == '$') {
            to = (char *)memcpy(to, r->prefix, strlen(r->prefix) + 1) + strlen(r->prefix);
        } else if (at < end) {
            const bool is_foreign = (unsigned char)*at > '~' || *at == '\\' ||
                                    (*at == '/' && to[-1] == '?' && to[-2] == '?');
            *to++ = (char)(is_foreign ? '?' : *at < ' ' ? ' ' : *at);
        }
    }
    while (to[-1] == ' ')
        to--;
    *to = '\0';
    return text;
}

static void read_comment(reader *r, bool follows_code, bool follows_blank_line) {
    const bool is_block = r->at[1] == '*';
    const char *end = is_block ? strstr(r->at + 2, "*/") : r->at + strcspn(r->at, "\r\n");
    if (!end) {
        r->u->blamed = r->place;
        npks_refuse(r->u, "this comment never ends");
        return;
    }
    comment *read = npks_allocate(r->u, sizeof *read);
    if (!read)
        return;
    *read = (comment){comment_text(r, r->at + 2, end), follows_code, follows_blank_line, NULL};
    *(r->comments ? &r->last_comment->next : &r->comments) = read;
    r->last_comment = read;
    skip(r, (size_t)(end - r->at) + (is_block ? 2 : 0));
}

static size_t number_length(const char *start) {
    const bool is_hex = start[0] == '0' && (start[1] | ' ') == 'x';
    size_t length = strspn(start, NPKS_WORD_CHARACTERS ".");
    if (!is_hex && (start[length - 1] | ' ') == 'e' &&
        (start[length] == '+' || start[length] == '-'))
        length += 1 + strspn(start + length + 1, NPKS_WORD_CHARACTERS);
    return length;
}

static size_t mark_length(const char *at) {
    if (at[0] == at[1] && strchr("<>", *at))
        return at[2] == '=' ? 3 : 2;
    return (at[0] == at[1] && strchr("+-&|^", *at)) || (at[1] == '=' && strchr("+-*/%&|^<>=!", *at))
               ? 2
               : 1;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static void read_token(reader *r, bool follows_blank_line) {
    const char *at = r->at;
    const size_t dollar = *at == '$', letters = strspn(at + dollar, NPKS_WORD_CHARACTERS);
    const token_kind kind = !*at                       ? TOKEN_END
                            : is_digit(at[*at == '.']) ? TOKEN_NUMBER
                            : letters                  ? TOKEN_WORD
                                                       : TOKEN_MARK;
    const size_t length = kind == TOKEN_NUMBER ? number_length(at)
                          : kind == TOKEN_MARK ? mark_length(at)
                                               : dollar + letters;
    r->token = (token){kind, npks_word(r->u, at, length), r->place, follows_blank_line};
    r->u->blamed = r->place;
    if (kind == TOKEN_MARK && (*at < ' ' || *at > '~' || *at == '\\'))
        npks_refuse(r->u, "this is a backslash, or a character that is not ASCII text");
    if (npks_is_among(r->token.word->text,
                      "# $ ^^ struct uniform precision highp mediump lowp precise double discard "
                      "mat2 mat3 mat4 bvec2 bvec3 bvec4"))
        npks_refuse(r->u, "\"%s\" is not in the language that shader.h describes",
                    r->token.word->text);
    skip(r, length);
}

token npks_advance(reader *r) {
    const token left = r->token;
    r->passed = r->comments ? r->last_comment : NULL;
    unsigned lines = skip_space(r);
    for (bool follows_code = left.word;
         !failed(r->u) && r->at[0] == '/' && (r->at[1] == '/' || r->at[1] == '*');) {
        follows_code &= !lines;
        read_comment(r, follows_code, lines > 1);
        lines = skip_space(r);
    }
    read_token(r, lines > 1);
    if (failed(r->u))
        r->token = (token){TOKEN_END, .word = r->u->stand_in.word};
    r->u->blamed = left.place;
    return left;
}

reader npks_start_reading(unit *u, const char *source, const char *prefix, bool has_places) {
    reader r = {.u = u, .at = source, .place = {has_places, 1}, .prefix = prefix};
    if (strncmp(source, "\xEF\xBB\xBF", 3) == 0)
        r.at += 3;
    npks_advance(&r);
    return r;
}
