#include "subject.h"

#include <string.h>

#include <tools/formats/read.h>

void check_subject_flags(const arguments *given, bool has_scene) {
    static const char *const for_scene[] = {"fov", "yaw", "pitch"};
    static const char *const for_file[] = {"flip-y", "layer", "range", "channels", "order"};
    for (size_t i = 0; i < COUNT_OF(for_scene); i++)
        if (!has_scene && flag_value(given, for_scene[i]))
            stop("--%s is for the built-in scene, which is not in use here", for_scene[i]);
    for (size_t i = 0; i < COUNT_OF(for_file); i++)
        if (!given->operand_count && flag_value(given, for_file[i]))
            stop("--%s is for an input file, and none is given", for_file[i]);
}

camera camera_from(const arguments *given) {
    return (camera){real_flag(given, "fov", DEFAULT_CAMERA.fov_deg, 1, 170),
                    real_flag(given, "yaw", DEFAULT_CAMERA.yaw_deg, -360, 360),
                    real_flag(given, "pitch", DEFAULT_CAMERA.pitch_deg, -90, 90)};
}

dataset dataset_from(const arguments *given) {
    const char *path = given->operands[0];
    const normal_source source = source_from(given);
    const normal_set loaded = load_normals(&source);
    if (flag_value(given, "flip-y"))
        for (size_t i = 0; i < loaded.count; i++)
            loaded.normals[i].y = -loaded.normals[i].y;
    char *name = text_of("%s", strcmp(path, "-") == 0 ? "the standard input" : path);
    dataset data = dataset_of(DATA_FILE, name, loaded.normals, loaded.count);
    data.width = loaded.size.width;
    data.height = loaded.size.height;
    if (data.invalid == data.count) {
        free_dataset(&data);
        refuse(path, "every normal is zero, NaN or infinite, so there is nothing to compare");
    }
    if (data.invalid)
        warn_about(path,
                   "%zu of %zu normals %s zero, NaN or infinite, and left out; the first is "
                   "at index %zu",
                   data.invalid, data.count, data.invalid == 1 ? "is" : "are", data.first_invalid);
    return data;
}
