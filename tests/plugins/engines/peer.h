/* Holding a codec to its engine, on every instruction set that the machine has. */
#ifndef NORMPACK_TESTS_ENGINES_PEER_H
#define NORMPACK_TESTS_ENGINES_PEER_H

#include <tests/harness.h>

#include "inputs.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name */
#define FOR_EACH_ISA(isa)                                                                          \
    for (uint32_t isa = 1; (isa) <= npk_isas(); (isa) *= 2)                                        \
        if (npk_isas() & (isa))

/* The engine's side. `width` is the precision of one component. */
typedef struct {
    const char *codec;
    uint32_t (*pack)(normal n, uint32_t width);
    normal (*unpack)(uint32_t code, uint32_t width);
} peer;

/* No code differs, for unit normals and others, and no decoded coordinate by more than
 * `tolerance`. For `divisions`, see unit_inputs. */
void assert_matches(peer engine, uint32_t width, size_t random_count, uint32_t divisions,
                    double tolerance);

/* What follows `text` in docs/reference/engines.md, from `heading` on. */
char *after_in_engines_page(const char *text, const char *heading);
/* Reads a table's cell of the form " MEAN/LARGEST |", and moves past it. */
void assert_errors_stated(char **cell, double mean, double largest);

/* The largest difference in any coordinate; infinite if there is a NaN. */
double largest_gap(const normal *a, const normal *b, size_t count);

#endif
