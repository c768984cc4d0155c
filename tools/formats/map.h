/* Normal maps in PNG: red, green and blue hold x, y and z, with -1 as 0 and 1 as the maximum. */
#ifndef NORMPACK_FORMATS_MAP_H
#define NORMPACK_FORMATS_MAP_H

#include "png.h"

void read_normal_map(const char *path, const sink *to);
/* At most LONGEST_RUN. */
void write_map_normals(png_writer *png, unsigned depth, const normal *normals, size_t count);

/* What shows that an image of any format is not a normal map. Zero it first. */
typedef struct {
    uint64_t count, far_from_unit;
    bool has_colour, has_blue;
} map_survey;

void survey_map(map_survey *survey, const normal *normals, size_t count);
/* Why the image holds no normals, as text to free, or NULL. Warns if it is only doubtful. */
char *map_problem(const map_survey *survey, const char *path);

#endif
