/* What went wrong in packing a file, and the messages that say so. */
#ifndef NORMPACK_CLI_FAULTS_H
#define NORMPACK_CLI_FAULTS_H

#include <normpack/frame.h>

#include <tools/formats/io/coding.h>
#include <tools/formats/io/input.h>

typedef struct {
    npk_tally tally;
    uint64_t ahead[3], behind[3]; /* normals on the + and the - side of each axis */
} faults;

/* Counts along every axis if another facing might suit the items better. Otherwise it counts along
 * the codec's own, if that is `wanted`. */
void count_sides(faults *found, const coding *to, const void *items, size_t count, bool wanted);
/* The normals outside the hemisphere that the codec faces. */
uint64_t count_behind(const faults *found, const npk_codec *codec);

/* Stops if none is a normal, or if too many are outside the domain. Warns of any other fault. */
void judge_faults(const faults *found, const coding *to, const char *path, image_size size,
                  bool allows_outside);

#endif
