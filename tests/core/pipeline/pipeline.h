/* What the pipeline's tests share. Each test loops over the instruction sets. */
#include <math.h>
#include <string.h>

#include <tests/harness.h>
#include <tools/base/target.h>

#define TRANSPARENT "%s/tests/core/pipeline/.libs/transparent.so:codec="

static inline uint32_t nth_isa(int index) {
    uint32_t isas = npk_isas();
    while (index--)
        isas &= isas - 1;
    return isas & -isas;
}

#define ADD_FOR_EACH_ISA(test) tcase_add_loop_test(tests, test, 0, __builtin_popcount(npk_isas()))

static inline bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}
