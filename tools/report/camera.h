/* The flags that aim the scene's camera. */
#ifndef NORMPACK_REPORT_CAMERA_H
#define NORMPACK_REPORT_CAMERA_H

#include <tools/cli/cli.h>
#include <tools/measure/scene.h>

/* clang-format off */
#define CAMERA_FLAGS                                                                               \
    {"fov", "DEGREES", "the scene's vertical field of view (default 60)", false},                  \
    {"yaw", "DEGREES", "how far its camera turns to the right (default 20)", false},               \
    {"pitch", "DEGREES", "how far its camera looks up (default 6)", false}
/* clang-format on */

/* Stops if the camera is aimed although the scene is not `in_use`. */
static inline camera camera_from(const arguments *given, bool in_use) {
    if (!in_use &&
        (flag_value(given, "fov") || flag_value(given, "yaw") || flag_value(given, "pitch")))
        stop("--fov, --yaw and --pitch are for the built-in scene, which is not in use here");
    return (camera){real_flag(given, "fov", DEFAULT_CAMERA.fov_deg, 1, 170),
                    real_flag(given, "yaw", DEFAULT_CAMERA.yaw_deg, -360, 360),
                    real_flag(given, "pitch", DEFAULT_CAMERA.pitch_deg, -90, 90)};
}

#endif
