/* Lists of floats do not say what they hold. Their lengths show whether it is normals. */
#ifndef NORMPACK_FORMATS_LIST_H
#define NORMPACK_FORMATS_LIST_H

#include <math.h>

#include "input.h"

/* Within 5%. */
static inline bool is_unit(normal n) {
    return squared_length(n) >= 0.95f * 0.95f && squared_length(n) <= 1.05f * 1.05f;
}

/* Set `source`, and zero the rest. */
typedef struct {
    const normal_source *source;
    list_label label;
    uint64_t count, not_unit, beyond_filtering, odd_signs;
    uint64_t unit_as_unsigned, unit_as_bytes; /* of those that are not as they stand */
    uint64_t missing;
} list_survey;

/* Also applies --range to the items. */
void survey_list(list_survey *list, float *items, size_t count);
/* Stops if they are evidently something else, and warns of odd ones. */
void judge_list(const list_survey *list);
/* Of frames whose w is no sign. */
void warn_of_signs(const list_survey *list);

#endif
