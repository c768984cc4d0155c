/* Formula projects for tests. Each instruction set with wide vectors takes a second to compile. */
#ifndef NORMPACK_TESTS_FORMULA_PROJECT_H
#define NORMPACK_TESTS_FORMULA_PROJECT_H

#include <tests/harness.h>

#define SCALAR_ONLY "ISAS= CFLAGS='-O0 -Werror'"

/* The project that `new` writes, with this formula. */
static inline void write_project(const char *name, const char *formula) {
    shell_ok("test -d %s || normpack new --formula %s", name, name);
    write_text(scratch_text("%s/%s.glsl", name, name), formula);
}

static inline void build_project(const char *name, const char *formula, const char *arguments) {
    write_project(name, formula);
    ck_assert_str_eq(shell_ok("make -s -C %s %s 2>&1", name, arguments), "");
}

#endif
