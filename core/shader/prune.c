#include "prune.h"

#include <stdlib.h>
#include <string.h>

#include "token.h"

typedef struct {
    const char *start, *end;
    bool follows_blank_line;
    bool is_kept, is_traced;
} declaration;

static bool has_blank_line(npks_token space) {
    const char *first = space.kind == TOKEN_SPACE ? memchr(space.start, '\n', space.length) : NULL;
    return first && memchr(first + 1, '\n', space.length - (size_t)(first + 1 - space.start));
}

/* Reads up to the end of the line on which a declaration ends. */
static declaration read_declaration(npks_token token) {
    declaration read = {.start = token.start};
    bool has_code = false, has_global = false, is_complete = false;
    for (int depth = 0; token.kind != TOKEN_END; token = npks_next(token)) {
        const bool ends_line = token.kind == TOKEN_SPACE && memchr(token.start, '\n', token.length);
        if (has_code ? is_complete && ends_line : has_blank_line(token))
            break;
        if (token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT)
            continue;
        depth += npks_nesting(token);
        has_code = true;
        has_global |= depth == 0 && token.kind == TOKEN_GLOBAL;
        is_complete = depth == 0 && npks_is(token, "; }");
        read.is_kept |= depth == 0 && npks_is(token, "$pack $unpack $to_target $from_target");
    }
    read.end = token.start;
    read.is_kept |= !has_global;
    return read;
}

/* Returns their count. `all` may be NULL. */
static size_t read_declarations(declaration *all, const char *source) {
    for (size_t count = 0;; count++) {
        const npks_token first = npks_token_at(source);
        const npks_token start = first.kind == TOKEN_SPACE ? npks_next(first) : first;
        if (start.kind == TOKEN_END)
            return count;
        declaration read = read_declaration(start);
        read.follows_blank_line = has_blank_line(first);
        if (all)
            all[count] = read;
        source = read.end;
    }
}

static bool declares(const declaration *candidate, npks_token name) {
    if (!memmem(candidate->start, (size_t)(candidate->end - candidate->start), name.start,
                name.length))
        return false;
    int depth = 0;
    FOR_EACH_TOKEN(token, candidate->start) {
        if (token.start >= candidate->end)
            break;
        depth += npks_nesting(token);
        if (depth == 0 && token.length == name.length &&
            memcmp(token.start, name.start, name.length) == 0)
            return true;
    }
    return false;
}

/* Keeps whatever `user` names. */
static void trace(declaration *all, size_t count, declaration *user) {
    user->is_traced = true;
    FOR_EACH_TOKEN(token, user->start) {
        if (token.start >= user->end)
            break;
        for (size_t i = 0; token.kind == TOKEN_GLOBAL && i < count; i++)
            all[i].is_kept = all[i].is_kept || declares(&all[i], token);
    }
}

void npks_add_pruned(npks_buffer *to, const char *source) {
    const size_t count = read_declarations(NULL, source);
    declaration *all = calloc(count + 1, sizeof *all);
    if (!all) {
        to->failed = true;
        return;
    }
    read_declarations(all, source);
    for (size_t i = 0; i < count;) {
        const bool is_due = all[i].is_kept && !all[i].is_traced;
        if (is_due)
            trace(all, count, &all[i]);
        i = is_due ? 0 : i + 1;
    }
    bool needs_blank_line = true;
    for (size_t i = 0; i < count; i++) {
        needs_blank_line |= all[i].follows_blank_line;
        if (!all[i].is_kept)
            continue;
        npks_add(to, "%s%.*s\n", needs_blank_line ? "\n" : "", (int)(all[i].end - all[i].start),
                 all[i].start);
        needs_blank_line = false;
    }
    free(all);
}
