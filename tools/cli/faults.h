/* What went wrong in packing a file, and the warnings that say so. */
#ifndef NORMPACK_CLI_FAULTS_H
#define NORMPACK_CLI_FAULTS_H

#include <normpack/frame.h>

#include <tools/formats/io/coding.h>
#include <tools/formats/io/input.h>

typedef struct {
    npk_tally tally;
    uint64_t ahead[3], behind[3]; /* normals on the + and the - side of each axis */
} faults;

static inline bool has_faults(const faults *found) {
    return found->tally.invalid || found->tally.out_of_domain ||
           npk_invalid_tangents(&found->tally);
}

/* Counts along every axis if another facing might suit the items better. Otherwise it counts along
 * the codec's own, if that is `wanted`. */
void count_sides(faults *found, const coding *to, const void *items, size_t count, bool wanted);
/* The normals outside the hemisphere that the codec faces. */
uint64_t count_behind(const faults *found, const npk_codec *codec);

void warn_of_faults(const faults *found, const coding *to, const char *path, image_size size);

#endif
