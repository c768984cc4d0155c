/* What a shader is tried on. Each count is a multiple of INPUT_ROW; free each array. */
#ifndef NORMPACK_CHECK_INPUTS_H
#define NORMPACK_CHECK_INPUTS_H

#include <tools/base/tangents.h>
#include <tools/conformance/support/subject.h>

enum { INPUT_ROW = 1024 };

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

/* A frame for each of those normals. Some tangents have other lengths, lean, or are invalid. */
tangent_frame *frames_to_try(const npk_codec *codec, trial_normals normals, uint64_t seed);

#endif
