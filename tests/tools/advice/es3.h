/* Codes in a real render target, texture or vertex attribute of OpenGL ES 3.0. */
#ifndef NORMPACK_TESTS_REPORT_ES3_H
#define NORMPACK_TESTS_REPORT_ES3_H

#include <tests/harness.h>

/* What the advice gives. */
typedef struct {
    const char *target;  /* as `recommended` names it */
    const char *snippet; /* of GLSL */
} gpu_form;

/* Arrays travel as images, so their length is a multiple of this. */
enum { ES3_ROW = 1024 };

/* The share that the second of two has in a mix. */
#define SECOND_SHARE 0.375

/* Each starts the context if need be, and returns what the snippet decodes. */

/* Draws `first` to the target, and blends `second` over it unless that is NULL. The target must be
 * one that ES 3.0 promises, whatever else the driver can draw to. */
normal *draw_through(gpu_form form, const normal *first, const normal *second, size_t count);

/* These upload the codes, as textures or as vertex attributes, and mix the two before decoding. */
typedef normal *code_reading(gpu_form form, const uint32_t *first, const uint32_t *second,
                             size_t count);
code_reading sample_between, fetch_between;

#endif
