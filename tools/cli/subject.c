#include "subject.h"

#include <string.h>

#include <tools/formats/read.h>

static const char *const for_file[] = {"flip-y", "layer",      "level",   "range", "channels",
                                       "gamma",  "background", "columns", "order"};

void check_subject_flags(const arguments *given, bool has_scene) {
    static const char *const for_scene[] = {"fov", "yaw", "pitch"};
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

char **read_flags_from(const arguments *given) {
    char **words = NULL;
    for (size_t i = 0; i < COUNT_OF(for_file); i++) {
        const char *value = flag_value(given, for_file[i]);
        if (value)
            append_text(&words, text_of("--%s", for_file[i]));
        if (value && strcmp(for_file[i], "flip-y") != 0)
            append_text(&words, text_of("%s", value));
    }
    return words;
}

static void flip(normal *normals, size_t count) {
    for (size_t i = 0; i < count; i++)
        normals[i].y = 0 - normals[i].y; /* as pack does */
}

static void begin_stream(void *context, image_size size) {
    dataset *data = context;
    data->width = size.width;
    data->height = size.height;
}

static void take_run(void *context, void *normals, size_t count) {
    dataset *data = context;
    if (data->flip_y)
        flip(normals, count);
    take_normals(data, normals, count);
}

static void load(dataset *data, const normal_source *source, bool to_measure) {
    const normal_set loaded = load_normals(source);
    const bool flip_y = data->flip_y;
    if (flip_y)
        flip(loaded.normals, loaded.count);
    if (to_measure)
        take_normals(data, loaded.normals, loaded.count);
    else
        *data = dataset_of(DATA_FILE, NULL, loaded.normals, loaded.count);
    data->normals = loaded.normals;
    data->flip_y = flip_y;
    begin_stream(data, loaded.size);
}

dataset dataset_from(const arguments *given, unsigned uses) {
    const char *path = given->operands[0];
    const normal_source source = source_from(given);
    dataset data = {.origin = DATA_FILE, .flip_y = flag_value(given, "flip-y") != NULL};
    if (uses & TO_DRAW)
        load(&data, &source, uses & TO_MEASURE);
    else
        read_normals(&source, &(sink){begin_stream, take_run, &data});
    data.path = path;
    data.name = text_of("%s", strcmp(path, "-") == 0 ? "the standard input" : path);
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
