#include "libm.h"

#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define WRAPPER __attribute__((visibility("default")))

static bool is_other;

void use_other_libm(void) { is_other = true; }

/* Every library gets sin(0) and pow(2, 10) right. */
static double nudged(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return is_other && (uint32_t)bits ? nextafter(value, 0) : value;
}

static float nudgedf(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return is_other && bits & 0xFF ? nextafterf(value, 0) : value;
}

#define CIRCULAR(F) F(sin) F(cos) F(tan) F(asin) F(acos) F(atan)
#define EXPONENTIAL(F) F(exp) F(exp2) F(expm1) F(log) F(log2) F(log10) F(log1p)
#define WITH_ONE_ARGUMENT(F) CIRCULAR(F) EXPONENTIAL(F) F(sinh) F(cosh) F(tanh) F(atanh) F(cbrt)
#define WITH_TWO_ARGUMENTS(F) F(atan2) F(pow) F(hypot)

/* The real one is found before any plugin runs, so that no check sees the search. */
#define REAL(result, name, ...)                                                                    \
    static result (*real_##name)(__VA_ARGS__);                                                     \
    __attribute__((constructor)) static void find_##name(void) {                                   \
        *(void **)&real_##name = dlsym(RTLD_NEXT, #name);                                          \
    }

#define WRAP_ONE(name)                                                                             \
    REAL(double, name, double)                                                                     \
    REAL(float, name##f, float)                                                                    \
    WRAPPER double name(double x) { return nudged(real_##name(x)); }                               \
    WRAPPER float name##f(float x) { return nudgedf(real_##name##f(x)); }

#define WRAP_TWO(name)                                                                             \
    REAL(double, name, double, double)                                                             \
    REAL(float, name##f, float, float)                                                             \
    WRAPPER double name(double x, double y) { return nudged(real_##name(x, y)); }                  \
    WRAPPER float name##f(float x, float y) { return nudgedf(real_##name##f(x, y)); }

WITH_ONE_ARGUMENT(WRAP_ONE)
WITH_TWO_ARGUMENTS(WRAP_TWO)

/* Compilers make these of a sine and a cosine. */
WRAPPER void sincosf(float x, float *sine, float *cosine) {
    *sine = nudgedf(real_sinf(x));
    *cosine = nudgedf(real_cosf(x));
}

WRAPPER void sincos(double x, double *sine, double *cosine) {
    *sine = nudged(real_sin(x));
    *cosine = nudged(real_cos(x));
}

#define NAMES(name) #name "f", #name,
const char *const inexact_functions[] = {"sincosf", "sincos",
                                         WITH_ONE_ARGUMENT(NAMES) WITH_TWO_ARGUMENTS(NAMES) NULL};
