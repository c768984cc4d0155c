#include "list.h"

#include <inttypes.h>

static normal widened(normal n, float top) {
    return (normal){2 * n.x / top - 1, 2 * n.y / top - 1, 2 * n.z / top - 1};
}

/* Blurring shortens a map's normals, and sharpening lengthens them, but few by more than this. */
static bool may_be_filtered(normal n) {
    return squared_length(n) >= 0.7f * 0.7f && squared_length(n) <= 1.2f * 1.2f;
}

void survey_list(list_survey *list, float *items, size_t count) {
    const size_t step = list->source->floats;
    const bool is_unsigned = list->source->range == RANGE_UNSIGNED;
    list->count += count;
    for (; count; count--, items += step) {
        normal *n = (normal *)items;
        if (is_unsigned && has_direction(*n))
            *n = widened(*n, 1);
        if (step == FRAME_FLOATS)
            list->odd_signs += fabsf(fabsf(items[step - 1]) - 1) > 0.05f;
        if (is_unit(*n))
            continue;
        list->missing += !has_direction(*n);
        list->not_unit += has_direction(*n);
        list->beyond_filtering += has_direction(*n) && !may_be_filtered(*n);
        list->unit_as_unsigned += is_unit(widened(*n, 1));
        list->unit_as_bytes += is_unit(widened(*n, 255));
    }
}

static bool is_mostly_not_unit(const list_survey *list) {
    return 2 * list->not_unit > list->count - list->missing;
}

static char *other_reading(const list_survey *list) {
    if (!is_mostly_not_unit(list))
        return NULL;
    if (list->source->floats == FRAME_FLOATS)
        return list->source->columns || 2 * list->odd_signs <= list->count
                   ? NULL
                   : text_of("its rows are not frames: most begin with no unit normal, and end in "
                             "a w that is neither 1 nor -1");
    if (10 * list->unit_as_unsigned >= 9 * list->not_unit)
        return text_of("its values seem to run from 0 to 1, as colours do: --range unsigned reads "
                       "them so, and --range signed as they stand");
    if (10 * list->unit_as_bytes >= 9 * list->not_unit)
        return text_of("its values seem to be pixels from 0 to 255: divide them by 255 and give "
                       "--range unsigned, or give --range signed to read them as they stand");
    return NULL;
}

static char *doubt_of_lengths(const list_survey *list) {
    const bool is_one_direction = list->count == 1 && list->label == UNLABELLED;
    const bool many_are_far =
        list->beyond_filtering > 1 && 10 * list->beyond_filtering > list->count - list->missing;
    if (list->label == LABELLED_NORMALS || is_one_direction ||
        !(is_mostly_not_unit(list) || many_are_far))
        return NULL;
    return text_of("%" PRIu64 " of its %" PRIu64 " rows are far from unit length, as positions and "
                   "colours are; if they are directions, --range signed reads them",
                   list->not_unit, list->count);
}

void judge_list(const list_survey *list) {
    const normal_source *source = list->source;
    if (!source->range) {
        reject_for(source->path, other_reading(list));
        reject_for(source->path, doubt_of_lengths(list));
    }
    if (source->range != RANGE_SIGNED && 100 * list->not_unit > list->count)
        warn_about(source->path,
                   "%" PRIu64 " of %" PRIu64 " normals %s over 5%% from unit length, and "
                   "normalized; --range signed says that any length is meant",
                   list->not_unit, list->count, list->not_unit == 1 ? "is" : "are");
}

void warn_of_signs(const list_survey *list) {
    if (list->odd_signs)
        warn_about(list->source->path,
                   "%" PRIu64 " of %" PRIu64 " frames %s a w that is neither 1 nor -1, "
                   "of which only the sign is kept; a frame is nx ny nz tx ty tz w",
                   list->odd_signs, list->count, list->odd_signs == 1 ? "has" : "have");
}
