#include "token.h"

#include <string.h>

npks_token npks_token_at(const char *start) {
    const size_t space = strspn(start, " \t\r\n\v\f"), word = strspn(start, NPKS_WORD_CHARACTERS);
    const char *comment_end = strncmp(start, "/*", 2) == 0 ? strstr(start + 2, "*/") : NULL;
    if (space || word)
        return (npks_token){space ? TOKEN_SPACE : TOKEN_WORD, start, space + word};
    if (comment_end)
        return (npks_token){TOKEN_COMMENT, start, (size_t)(comment_end + 2 - start)};
    if (strncmp(start, "//", 2) == 0)
        return (npks_token){TOKEN_COMMENT, start, strcspn(start, "\r\n")};
    if (*start == '$')
        return (npks_token){TOKEN_GLOBAL, start, 1 + strspn(start + 1, NPKS_WORD_CHARACTERS)};
    return (npks_token){*start ? TOKEN_MARK : TOKEN_END, start, *start != '\0'};
}

npks_token npks_next(npks_token token) { return npks_token_at(token.start + token.length); }

npks_token npks_next_code(npks_token token) {
    do
        token = npks_next(token);
    while (token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT);
    return token;
}

bool npks_is(npks_token token, const char *words) {
    while (*words) {
        const size_t length = strcspn(words, " ");
        if (length == token.length && memcmp(words, token.start, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

int npks_nesting(npks_token token) { return npks_is(token, "( [ {") - npks_is(token, ") ] }"); }
