/* The normals that codecs are compared on. */
#ifndef NORMPACK_MEASURE_DATASET_H
#define NORMPACK_MEASURE_DATASET_H

#include <math.h>
#include <stdbool.h>

#include "store.h"

typedef enum { DATA_SPHERE, DATA_SCENE, DATA_FILE } data_origin;

/* The range of each coordinate of some unit normals. */
typedef struct {
    double low[3], high[3];
} extent;

typedef struct {
    const char *path; /* as given */
    size_t first, count;
    uint32_t width, height; /* 0 unless it is an image */
} input_file;

typedef struct {
    data_origin origin;
    char *name;
    input_file *files;
    size_t file_count;
    bool flip_y;     /* their y was negated */
    normal *normals; /* as they came: of any length, and bad ones too. NULL if they streamed by. */
    FILE *spool;     /* or else they may be kept here, for normals_in_order */
    size_t count;
    size_t typical; /* the first so many; the rest count only towards the largest error */
    size_t invalid, first_invalid;

    /* Kept by take_normals. */
    normal_store *store;
    extent reach;
    struct reservoir *drawn;
} dataset;

/* Whether it comes from images alone. */
bool is_maps(const dataset *data);

/* Some of the normals as they came, if they were kept. The result may be `room`. */
const normal *normals_in_order(const dataset *data, size_t first, size_t count, normal *room);

/* A uniform sphere, then axes, poles and seams. */
dataset sphere_dataset(void);
/* The same for a zone, with this many typical normals. */
dataset zone_dataset(zone within, size_t typical);
/* Takes over `name` and `normals`. */
dataset dataset_of(data_origin origin, char *name, normal *normals, size_t count);

/* Counts them, and the bad ones, for a caller who keeps them in `normals`. */
void count_normals(dataset *data, const normal *normals, size_t count);
/* Adds to a dataset that began zeroed, in memory that does not grow. */
void take_normals(dataset *data, const normal *normals, size_t count);

/* The good normals, in no order. Only a typical one has weight. The result may be `room`. */
size_t batch_count(const dataset *data);
const weighted_batch *batch_at(const dataset *data, size_t index, weighted_batch *room);

enum { LARGEST_SAMPLE = 1 << 15 }; /* of normals that streamed by */

/* At most `most` typical normals, drawn from all over, and every other one. */
dataset sample_of(const dataset *data, size_t most);
/* So many of a sample's normals, each moved by a few codes of this size, so that landing on a code
 * by luck is no gain. */
enum { SHAKEN_NORMALS = 4096 };
dataset shaken_sample(const dataset *sample, uint32_t bits);
void free_dataset(dataset *data);

#endif
