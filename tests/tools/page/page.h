/* Reading the report in a page, and a mesh to make one from. */
#ifndef NORMPACK_TESTS_REPORT_PAGE_H
#define NORMPACK_TESTS_REPORT_PAGE_H

#include <stdio.h>

#include <tests/tools/advice/results.h>

/* Lasts as `parsed` does. */
static inline json_t *report_in(const char *path) {
    static const char opening[] = "<script id=\"report\" type=\"application/json\">";
    char *start = strstr(read_file(path, NULL), opening);
    ck_assert(start);
    start += strlen(opening);
    *strchrnul(start, '<') = '\0';
    return parsed(start);
}

/* A torus as an OBJ, whose normals point every way. */
static inline void write_torus(const char *path) {
    enum { AROUND = 31, ACROSS = 13 };
    FILE *file = fopen(path, "w");
    for (int i = 0; i < AROUND; i++)
        for (int k = 0; k < ACROSS; k++) {
            const double u = 2 * M_PI * (i + 0.3) / AROUND, v = 2 * M_PI * (k + 0.2) / ACROSS;
            fprintf(file, "v %f %f %f\nvn %f %f %f\n", (2 + cos(v)) * cos(u), (2 + cos(v)) * sin(u),
                    sin(v), cos(v) * cos(u), cos(v) * sin(u), sin(v));
        }
    for (int i = 0; i < AROUND; i++)
        for (int k = 0; k < ACROSS; k++) {
            fputc('f', file);
            for (int corner = 0; corner < 4; corner++) {
                const int vertex =
                    (i + (corner + 1) / 2 % 2) % AROUND * ACROSS + (k + corner / 2) % ACROSS + 1;
                fprintf(file, " %d//%d", vertex, vertex);
            }
            fputc('\n', file);
        }
    fclose(file);
}

#endif
