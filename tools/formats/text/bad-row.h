/* What to make of a line of a table that is no row. */
#ifndef NORMPACK_FORMATS_BAD_ROW_H
#define NORMPACK_FORMATS_BAD_ROW_H

#include "columns.h"

/* False for a row with a slip in it. */
bool may_be_title(const char *line, const columns *layout);
/* What is wrong with it as a row, to free. */
char *explain_row(const char *line, const columns *layout);

#endif
