/* What a shader is tried on. Each count is a multiple of PASS_WIDTH; free each array. */
#ifndef NORMPACK_CHECK_GPU_INPUTS_H
#define NORMPACK_CHECK_GPU_INPUTS_H

#include <tools/check/conformance.h>

typedef struct {
    uint32_t *at;
    size_t count;
    size_t exhausted; /* the number of codes in the layout, if all of them are here; else 0 */
} trial_codes;

/* Every code of a short layout. Of a longer one: each corner, edge and centre of its fields, the
 * codes of the hard normals, and random ones. Half of them have unused bits set. */
trial_codes codes_to_try(const npk_codec *codec, const suite_settings *settings);

typedef struct {
    normal *at;
    size_t count;
} trial_normals;

/* Hard and random normals of the whole sphere, some of other lengths, and invalid ones. */
trial_normals normals_to_try(const npk_codec *codec, const suite_settings *settings);

#endif
