/* The core turns and mirrors, so each facing is the scheme's own with the coordinates changed. */
#include "checks.h"
#include <tools/conformance/support/answers.h>

verdict compare_with_mirror(const subject *tested, const npk_codec *other) {
    normal mirrored[PART];
    answer ours[PART], theirs[PART];
    for (size_t i = 0; i < PART; i++)
        mirrored[i] =
            (normal){questions(tested)[i].x, questions(tested)[i].y, -questions(tested)[i].z};
    answer_all(tested->codec, ours, questions(tested), PART, PART);
    answer_all(other, theirs, mirrored, PART, PART);
    for (size_t i = 0; i < PART; i++)
        theirs[i].decoded.z = -theirs[i].decoded.z;
    return compare_answers(
        ours, theirs, questions(tested), PART,
        "the core has mirrored the normal already, so the plugin must not look at "
        "`facing`: unlike the mirror image of the scheme's own facing");
}

static verdict check_sign(const subject *tested) {
    const int32_t own = npk_codec_scheme(tested->codec)->facing;
    npk_codec *other = npk_codec_request(tested->codec)->facing == own
                           ? NULL
                           : open_sibling(tested, "facing", own > 0 ? "+z" : "-z");
    if (!other)
        return verdict_of(SKIPPED, "this form has the scheme's own facing");
    const verdict found = compare_with_mirror(tested, other);
    npk_codec_close(other);
    return found.outcome == PASSED
               ? verdict_of(PASSED, "it is the mirror image of the scheme's own")
               : found;
}

/* The other checks see a codec that faces along z. This carries their results to x and y. */
static verdict check_axis(const subject *tested, uint32_t axis) {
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

verdict check_facing(subject *tested) {
    const verdict found = check_sign(tested);
    const uint32_t axis = npk_codec_axis(tested->as_given);
    return found.outcome == FAILED || axis == 2 ? found : check_axis(tested, axis);
}
