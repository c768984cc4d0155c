/* The shaders that the page offers to copy. They have most lines in common, so each is a list of
 * indices into one list of lines. */
#ifndef NORMPACK_PAGE_SNIPPETS_H
#define NORMPACK_PAGE_SNIPPETS_H

#include <jansson.h>

/* {lines, shaders}. `shaders` has one object for each answer, by language: a list, or why there is
 * none. Those that come after `room` bytes are left out. */
json_t *snippets_json(const json_t *answers, size_t room);

#endif
