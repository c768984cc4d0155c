/* The normals that codecs are compared on. */
#ifndef NORMPACK_MEASURE_DATASET_H
#define NORMPACK_MEASURE_DATASET_H

#include <math.h>
#include <stdbool.h>

#include <tools/base/sphere.h>

typedef enum { DATA_SPHERE, DATA_SCENE, DATA_FILE } data_origin;

typedef struct {
    data_origin origin;
    char *name;
    normal *normals; /* as they came: of any length, and bad ones too */
    size_t count;
    size_t typical;       /* the first so many; the rest count only towards the largest error */
    size_t width, height; /* 0 unless they are an image */
    size_t invalid, first_invalid;
    size_t above, below; /* how many have z > 0, and z < 0 */
    int facing;          /* +1 or -1: the side of z that most are on; 0 if neither */
} dataset;

/* False if it is zero, NaN or infinite. */
static inline bool has_direction(normal n) {
    return isfinite(n.x) && isfinite(n.y) && isfinite(n.z) && (n.x != 0 || n.y != 0 || n.z != 0);
}

/* A uniform sphere, then axes, poles and seams. */
dataset sphere_dataset(void);
/* Takes over `name` and `normals`. */
dataset dataset_of(data_origin origin, char *name, normal *normals, size_t count);
/* At most `most` typical normals, drawn from all over, and every other one. */
dataset sample_of(const dataset *data, size_t most);
void free_dataset(dataset *data);

#endif
