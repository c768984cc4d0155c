/* The shaders that the page offers to copy. They have most lines in common, so each is a list of
 * runs from one list of lines. */
#ifndef NORMPACK_PAGE_SNIPPETS_H
#define NORMPACK_PAGE_SNIPPETS_H

#include "plans.h"

/* {lines, shaders, places}. `places` has a list for each plan, with the index in `shaders` for each
 * choice that it shows. A shader has, for each language, its `command`, and its `runs` or else a
 * `problem`. Those that come after `room` bytes have only their commands. */
json_t *snippets_json(const plan plans[PLANS], const comparison *all, size_t room);

#endif
