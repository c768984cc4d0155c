/* Breaking a long line where its marks allow. */
#ifndef NORMPACK_SHADER_LAYOUT_H
#define NORMPACK_SHADER_LAYOUT_H

#include <libs/shader/tree/unit.h>

enum { COLUMNS = 100, INDENT = 4 };

/* What breaks within a group lines up under the group's start. */
#define GROUP "\1"
#define END "\2"
/* A space, or a new line if what follows does not fit. */
#define GAP "\3"
/* Starts a group that moves to an indented line of its own, unless all of it fits. */
#define HANGING "\4"

/* The columns that it takes on one line. */
size_t npks_width(const char *marked);
void npks_lay_out(unit *u, npks_buffer *to, const char *marked, size_t indent);

#endif
