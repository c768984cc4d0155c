/* For the tests that need an OpenGL context. */
#ifndef NORMPACK_TESTS_SHADER_GPU_H
#define NORMPACK_TESTS_SHADER_GPU_H

#include <stdlib.h>

#include <tests/harness.h>

/* Ends the whole program with the status that Automake reports as a skip. */
static inline void skip_without_a_gpu(void) {
    if (system("normpack check unity --only shader-compiles | grep 'no EGL device' >&2") == 0)
        exit(77);
}

#endif
