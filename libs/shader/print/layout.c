#include "layout.h"

#include <string.h>

size_t npks_width(const char *marked) {
    size_t width = 0;
    for (; *marked; marked++)
        width += *marked >= ' ' || *marked == *GAP;
    return width;
}

/* Whether there is room up to the next gap that is not inside `depth` or more new groups. */
static bool fits(const char *at, size_t column, int depth) {
    for (; *at && column <= COLUMNS && (*at != *GAP || depth > 0); at++) {
        depth += (*at == *GROUP || *at == *HANGING) - (*at == *END);
        column += *at >= ' ' || *at == *GAP;
    }
    return column <= COLUMNS;
}

void npks_lay_out(unit *u, npks_buffer *to, const char *marked, size_t indent) {
    enum { FURTHEST_MARGIN = 60 };
    struct margin {
        size_t column;
        struct margin *outer;
    } base = {indent + INDENT, NULL}, *margin = &base;
    size_t column = indent;
    npks_add(to, "%*s", (int)indent, "");
    for (const char *at = marked; *at; at++) {
        bool breaks = false;
        if (*at == *GROUP || *at == *HANGING) {
            struct margin *inner = npks_allocate(u, sizeof *inner);
            if (!inner)
                return;
            breaks = *at == *HANGING && !fits(at + 1, column, 1);
            *inner = (struct margin){column, margin};
            if (breaks || column > FURTHEST_MARGIN)
                inner->column =
                    margin->column + (breaks || margin->column > FURTHEST_MARGIN ? 0 : INDENT);
            margin = inner;
        } else if (*at == *END) {
            margin = margin->outer ? margin->outer : margin;
        } else {
            breaks = *at == *GAP && column > margin->column && !fits(at + 1, column + 1, 0);
            npks_add_span(to, *at == *GAP ? " " : at, !breaks);
            column++;
        }
        if (breaks) {
            column = margin->column;
            npks_add(to, "\n%*s", (int)column, "");
        }
    }
    npks_add(to, "\n");
}
