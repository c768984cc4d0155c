/* What compare and render look at: the user's file, or the scene through a camera. */
#ifndef NORMPACK_CLI_SUBJECT_H
#define NORMPACK_CLI_SUBJECT_H

#include "source.h"
#include <tools/advice/lineup.h>
#include <tools/measure/scene.h>

/* clang-format off */
#define SUBJECT_FLAGS                                                                              \
    {"fov", "DEGREES", "the scene's vertical field of view (default 60)", false},                  \
    {"yaw", "DEGREES", "how far its camera turns to the right (default 20)", false},               \
    {"pitch", "DEGREES", "how far its camera looks up (default -6)", false},                       \
    {"flip-y", NULL, "the file's y is reversed, as in a DirectX normal map", false},               \
    READING_FLAGS
/* clang-format on */

/* Stops at a flag for a file or a scene that is not in use. */
void check_subject_flags(const arguments *given, bool has_scene);
camera camera_from(const arguments *given);

typedef enum { TO_DRAW = 1, TO_MEASURE = 2, TO_COMPRESS = 4 } dataset_use;

/* The files that are the operands. Warns of bad normals, and stops if a file has no others. Unless
 * they are to be drawn, the normals are not kept in memory. */
dataset dataset_from(const arguments *given, unsigned uses);
char *name_of_inputs(const arguments *given); /* to free */
/* The given flags that say how to read those files, as words for free_texts; may be NULL. */
char **read_flags_from(const arguments *given);

/* The config's codecs, unless some were named, and those of --also. Stops if that makes none. */
void add_unnamed_entries(lineup *codecs, const arguments *given);

#endif
