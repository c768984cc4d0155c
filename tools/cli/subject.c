#include "subject.h"

#include <string.h>

#include <tools/formats/io/coding.h>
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

char *name_of_inputs(const arguments *given) {
    const char *path = given->operands[0], *first = strcmp(path, "-") ? path : "the standard input";
    const size_t others = given->operand_count - 1;
    return others ? text_of("%s and %zu more", first, others) : text_of("%s", first);
}

typedef struct {
    dataset data;
    unsigned uses;
    input_file *file;
    size_t room; /* in data.normals */
} reading;

static void begin_file(void *context, image_size size) {
    input_file *file = ((reading *)context)->file;
    file->width = size.width;
    file->height = size.height;
}

static void take_run(void *context, void *run, size_t count) {
    reading *state = context;
    dataset *data = &state->data;
    const size_t before = state->file->first + state->file->count;
    state->file->count += count;
    if (data->flip_y)
        flip_items(run, count, false);
    if (state->uses & TO_DRAW) {
        if (before + count > state->room)
            data->normals =
                resize(data->normals, state->room = 2 * (before + count), sizeof(normal));
        memcpy(data->normals + before, run, count * sizeof(normal));
    } else if (state->uses & TO_COMPRESS || state->file->width) {
        append_to_temporary(&data->spool, run, count * sizeof(normal));
    }
    if (state->uses & TO_MEASURE)
        take_normals(data, run, count);
    else
        count_normals(data, run, count);
}

static void read_file_into(reading *state, const normal_source *source) {
    dataset *data = &state->data;
    input_file *file = state->file = &data->files[data->file_count++];
    *file = (input_file){.path = source->path, .first = data->count};
    const size_t known = data->invalid;
    data->invalid = 0; /* so that first_invalid is this file's */
    read_normals(source, &(sink){begin_file, take_run, state});
    const size_t bad = data->invalid;
    data->invalid += known;
    if (bad == file->count)
        refuse(file->path, "every normal is zero, NaN or infinite, so there is nothing to compare");
    if (bad)
        warn_about(file->path,
                   "%zu of %zu normals %s zero, NaN or infinite, and left out; the first is "
                   "at index %zu",
                   bad, file->count, bad == 1 ? "is" : "are", data->first_invalid - file->first);
}

dataset dataset_from(const arguments *given, unsigned uses) {
    reading state = {.data = {.origin = DATA_FILE,
                              .name = name_of_inputs(given),
                              .files = allocate(given->operand_count, sizeof(input_file)),
                              .flip_y = flag_value(given, "flip-y") != NULL},
                     .uses = uses};
    normal_source source = source_from(given);
    for (size_t i = 0; i < given->operand_count; i++) {
        source.path = given->operands[i];
        read_file_into(&state, &source);
    }
    return state.data;
}

void add_unnamed_entries(lineup *codecs, const arguments *given) {
    if (!codecs->count)
        add_config(codecs);
    for (size_t i = 0; flag_at(given, "also", i); i++)
        add_entry(codecs, flag_at(given, "also", i), FROM_ALSO);
    if (!codecs->count)
        stop("the config has no codec that works; `normpack list` tells why");
}
