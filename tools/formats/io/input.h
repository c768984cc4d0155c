/* What the readers of every format share. A file that is bad stops the command, perhaps after some
 * of its items were sent. */
#ifndef NORMPACK_FORMATS_INPUT_H
#define NORMPACK_FORMATS_INPUT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include <configured.h>
#include <normpack/normpack.h>
#include <tools/base/tangents.h>
#include <tools/base/text.h>

/* In any letter case. `extensions` is one or more, such as ".jpg .jpeg". */
bool has_extension(const char *path, const char *extensions);

/* Both 0 for anything but an image. */
typedef struct {
    uint32_t width, height;
} image_size;

enum { LONGEST_SIDE = 1 << 16, MOST_TEXELS = 1 << 30 };

/* Why an image cannot have this size, as text to free; NULL if it can. */
char *size_problem(int64_t width, int64_t height);

/* Where a reader sends normals, frames, codes or texels, so that no file need fit in memory. It
 * calls `begin` once, then `take` for each run of 1 to LONGEST_RUN items, which `take` may
 * overwrite. Images go row by row from the top. */
typedef struct {
    void (*begin)(void *context, image_size size);
    void (*take)(void *context, void *items, size_t count);
    void *context;
} sink;

enum { LONGEST_RUN = 2048 };

static inline size_t next_run(size_t remaining) {
    return remaining < LONGEST_RUN ? remaining : LONGEST_RUN;
}

/* An item is a normal or a tangent_frame. */
enum { NORMAL_FLOATS = 3, FRAME_FLOATS = sizeof(tangent_frame) / sizeof(float) };

static inline size_t item_size(bool is_frame) {
    return is_frame ? sizeof(tangent_frame) : sizeof(normal);
}

/* Gathers single normals, or single frames, into runs. Set `to`, zero the rest, and flush it at the
 * end. */
typedef struct {
    const sink *to;
    uint64_t count;
    union {
        normal run[LONGEST_RUN];
        tangent_frame frames[LONGEST_RUN];
    };
} normal_queue;

static inline void queue_normal(normal_queue *queue, normal n) {
    queue->run[queue->count++ % LONGEST_RUN] = n;
    if (queue->count % LONGEST_RUN == 0)
        queue->to->take(queue->to->context, queue->run, LONGEST_RUN);
}

static inline void queue_frame(normal_queue *queue, tangent_frame one) {
    queue->frames[queue->count++ % LONGEST_RUN] = one;
    if (queue->count % LONGEST_RUN == 0)
        queue->to->take(queue->to->context, queue->frames, LONGEST_RUN);
}

void flush_normals(normal_queue *queue);

/* Which channels of a map hold x and y. All but the first leave z to be rebuilt. */
typedef enum { CHANNELS_UNSTATED, CHANNELS_RGB, CHANNELS_RG, CHANNELS_AG, CHANNELS_RA } channels;
/* Whether floats run from -1 or from 0 to 1. */
typedef enum { RANGE_UNSTATED, RANGE_SIGNED, RANGE_UNSIGNED } map_range;
/* A map was saved as it is, or brightened to sRGB, or darkened as though it had been in sRGB. */
typedef enum { GAMMA_UNSTATED, GAMMA_LINEAR, GAMMA_SRGB, GAMMA_DARKENED } map_gamma;
/* What to make of a map's transparent or black texels. */
typedef enum { BACKGROUND_UNSTATED, BACKGROUND_FLAT, BACKGROUND_KEEP } map_background;

/* What a table's columns are said to be. A header with nx, or --columns, says normals. A point
 * cloud, or a wider table, that names none has only positions to offer. */
typedef enum { UNLABELLED, LABELLED_NORMALS, LABELLED_POSITIONS } list_label;

/* The normals of one primitive of a mesh, by their place among those sent. */
typedef struct {
    uint64_t mesh, primitive;
    const char *name, *material; /* either may be NULL */
    uint64_t first, count;
    bool lacks_tangents; /* where frames are read: its tangents are zero */
} mesh_part;

typedef struct {
    const char *path;       /* "-" is text on the standard input */
    size_t floats;          /* in an item: NORMAL_FLOATS, which 0 also asks for, or FRAME_FLOATS */
    const char *columns;    /* of a table, as --columns gives them; NULL finds them */
    const char *layer;      /* of an EXR; NULL finds it */
    uint32_t level;         /* of a texture's mips */
    const npk_codec *codec; /* of a texture's components; NULL takes the one that it records */
    uint32_t width;         /* makes an image of a raw file; normally 0 */
    channels channels;
    map_range range;
    map_gamma gamma;
    map_background background;
    bool file_order;   /* a mesh's normals as the file lists them, and not as its scene uses them */
    list_label *label; /* may be NULL; a table sets it */
    void (*take_part)(void *context, const mesh_part *part); /* may be NULL */
    void *part_context;
    /* May be NULL. If a map's normals are its 8-bit colours as they are, this gets them in place of
     * the sink's `take`, as four bytes each. The `invalid` ones have been made flat. */
    void (*take_pixels)(void *context, const void *pixels, size_t count, size_t invalid);
    void *pixel_context;
} normal_source;

void send_part(const normal_source *source, const mesh_part *part);

typedef struct {
    const char *path;
    const npk_codec *codec;
    size_t code_size; /* more than the codec's for frames */
    uint32_t width;   /* makes an image of a raw file; normally 0 */
} code_source;

/* Normals come as stored, so they may be zero, NaN or of any length. Codes come as they lie in a
 * raw file. */
typedef void normal_reader(const normal_source *source, const sink *to);
typedef void code_reader(const code_source *source, const sink *to);

_Noreturn void refuse_without(const char *path, const char *library, const char *purpose);

/* "-" is the standard input. Each stops on failure; closing stops if any read failed. */
FILE *open_input(const char *path);
void close_input(FILE *file, const char *path);
/* -1 for anything but a regular file. */
int64_t size_of_input(FILE *file);
/* Stops if the file is empty, not regular, or larger than this. */
size_t require_size(FILE *file, const char *path, int64_t largest_gib);

typedef struct {
    char *bytes; /* a NUL follows the last */
    size_t size;
} file_contents;

/* A whole file, within the same limits. Free its bytes. */
file_contents load_input(const char *path, int64_t largest_gib);

typedef struct {
    char bytes[4096]; /* a NUL follows the last */
    size_t size;
} file_start;

/* Empty for anything but a regular file. One that cannot be read stops the command. */
file_start start_of_file(const char *path);
/* Whether it matches a shell pattern, after any byte-order mark. */
bool begins_as(const file_start *start, const char *pattern);

/* Call it often: on a terminal, it shows how far long work has come. With a `total` of 0, the
 * position in the open input tells, or failing that `done` alone. */
void note_progress(const char *path, uint64_t done, uint64_t total);

#endif
