/* The other checks see a codec that faces along z. This carries their results to x and y. */
#include "checks.h"
#include <tools/conformance/support/answers.h>

verdict check_facing(subject *tested) {
    const uint32_t axis = npk_codec_axis(tested->as_given);
    if (axis == 2)
        return verdict_of(SKIPPED, "this form faces along z");
    normal normals[PART];
    answer got[PART], expected[PART];
    answer_all(tested->best, expected, questions(tested), PART, PART);
    for (size_t i = 0; i < PART; i++) {
        normals[i] = with_z_on_axis(questions(tested)[i], axis);
        expected[i].decoded = with_z_on_axis(expected[i].decoded, axis);
    }
    answer_all(tested->as_given, got, normals, PART, PART);
    const verdict found =
        compare_answers(got, expected, normals, PART, "unlike the same form along z");
    return found.outcome == PASSED
               ? verdict_of(PASSED, "it is the form along z, with its coordinates exchanged")
               : found;
}
