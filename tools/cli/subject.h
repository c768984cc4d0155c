/* What compare and render look at: the user's file, or the scene through a camera. */
#ifndef NORMPACK_CLI_SUBJECT_H
#define NORMPACK_CLI_SUBJECT_H

#include "source.h"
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

typedef enum { TO_DRAW = 1, TO_MEASURE = 2 } dataset_use;

/* The file that is the first operand. Warns of bad normals, and stops if it has no others. Unless
 * they are to be drawn, the normals only stream by. */
dataset dataset_from(const arguments *given, unsigned uses);
/* The given flags that say how to read that file, as words for free_texts; may be NULL. */
char **read_flags_from(const arguments *given);

#endif
