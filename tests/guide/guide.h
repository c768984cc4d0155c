/* Follows a page of docs/guide, so that no recipe can go stale. */
#ifndef NORMPACK_TESTS_GUIDE_H
#define NORMPACK_TESTS_GUIDE_H

#include <tests/harness.h>

/* Saves each block that names a file, as "```c host.c" does, and runs the "```sh" blocks, in the
 * page's order and in one shell. Asserts that they succeed, and returns what they print. The
 * caller first makes the files that the page takes for granted. */
static inline char *run_guide(const char *page) {
    return shell_ok(
        "awk -f \"$SOURCE/tests/guide/recipe.awk\" \"$SOURCE/docs/guide/%s\" >.recipe && "
        "PKG_CONFIG_PATH=\"$BUILD\" LD_LIBRARY_PATH=\"$BUILD/.libs\" sh -e .recipe",
        page);
}

#endif
