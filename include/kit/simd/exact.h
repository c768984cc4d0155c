/* The same bits, however the sources are built: each operation is rounded to float by itself. What
 * cannot be undone here does not compile. It must come before any function. */
#include <float.h>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) ||             \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error                                                                                             \
    "normpack needs IEEE arithmetic: put -fno-fast-math after -ffast-math, -Ofast and their parts"
#elif FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "normpack needs floats without excess precision: on x86, add -msse2 -mfpmath=sse"
#endif
_Static_assert(sizeof 0.5 == sizeof(double), "normpack needs double constants");

/* Only a strict pragma overrides clang's -ffp-contract=fast, and no macro shows that flag. So a
 * build that passes -fno-fast-math -ffp-contract=off last says NPK_EXACT_FLAGS, and keeps its
 * speed. */
#if defined(__clang__) && !defined(NPK_EXACT_FLAGS)
#pragma clang diagnostic error "-Wignored-pragmas"
#pragma float_control(precise, on)
#pragma float_control(except, on)
#endif

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off")
#else
#pragma STDC FP_CONTRACT OFF
#endif
