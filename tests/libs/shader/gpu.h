/* For the tests that need an OpenGL context. */
#ifndef NORMPACK_TESTS_SHADER_GPU_H
#define NORMPACK_TESTS_SHADER_GPU_H

#include <stdlib.h>

#include <tests/harness.h>

/* Notes a skip if not. */
static inline bool has_gpu(void) {
    const bool found =
        system("normpack check unity --only shader-compiles | grep -q ' passed .* on '") == 0;
    if (!found)
        note_skip("no OpenGL context (Debian: libegl-mesa0 and libgl1-mesa-dri)");
    return found;
}

#endif
