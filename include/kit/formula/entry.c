/* A formula project's entry point. FORMULAS(X) calls X for the scheme of each of its files. */
#include <normpack/plugin.h>

/* For tools that read this file alone. */
#ifndef FORMULAS
#define FORMULAS(X) X(formula)
#endif

#define DECLARE(scheme) extern const npk_scheme scheme;
#define ADDRESS(scheme) &(scheme),

FORMULAS(DECLARE)
NPK_PLUGIN(formula, FORMULAS(ADDRESS) NULL);
