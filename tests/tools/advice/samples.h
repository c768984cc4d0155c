/* Inputs to ask for advice on, whose normals the test knows without the command's readers. */
#ifndef NORMPACK_TESTS_REPORT_SAMPLES_H
#define NORMPACK_TESTS_REPORT_SAMPLES_H

#include <tests/harness.h>

typedef struct {
    const char *path; /* NULL for the sphere */
    normal *normals;  /* many lie next to a near one */
    size_t count;
} sample;

typedef enum { SPHERE, FLAT, BUMPY, STEEP, MESH, TERRAIN, GENERATED } sample_kind;

/* Writes its file, if it has one. */
sample generated(sample_kind kind);

/* Each of those, and then the files that $NORMPACK_ADVICE_FILES lists between colons: RGB maps in
 * PNG, and glTF with float normals in one buffer beside it. False past the last. */
bool sample_at(size_t index, sample *found);

#endif
