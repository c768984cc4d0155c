/* What the libFuzzer harnesses share. Each aborts when a property of its parser does not hold. */
#ifndef NORMPACK_TESTS_FUZZ_H
#define NORMPACK_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/normpack.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "not true: %s\n", #condition), abort()))

static inline void require_clear_error(const npk_error *error, npk_status status) {
    REQUIRE(error->status == status);
    REQUIRE(*error->message && memchr(error->message, '\0', sizeof error->message));
    REQUIRE(!strpbrk(error->message, "\r\n\033"));
}

#endif
