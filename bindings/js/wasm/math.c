/* The translator folds constants with these. JavaScript has them, and the C library's tables would
 * add 15 KB to a download. No codec calls them, so the codes are the same in every engine. */
#include <math.h>

#define FROM_MATH(name) __attribute__((import_module("Math"), import_name(#name))) double js_##name
#define UNARY(name)                                                                                \
    FROM_MATH(name)(double);                                                                       \
    double name(double x) { return js_##name(x); }

UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(exp)
UNARY(log)
UNARY(log2)

FROM_MATH(pow)(double, double);
double pow(double x, double y) { return js_pow(x, y); }
double exp2(double x) { return js_pow(2, x); }
