#include <stdlib.h>

#include <tools/report/camera.h>
#include <tools/report/comparison.h>

#include "cli.h"

static dataset chosen_data(const arguments *given, camera eye) {
    if (!flag_value(given, "scene"))
        return sphere_dataset();
    dataset data = scene_dataset(eye);
    if (!data.count)
        stop("the camera sees only sky; lower --pitch or widen --fov");
    return data;
}

static int run(const arguments *given) {
    comparison all = {.eye = camera_from(given, flag_value(given, "scene")),
                      .field.budget = (uint32_t)integer_flag(given, "bits", 0, 8, 32)};
    for (size_t i = 0; flag_at(given, "codec", i); i++)
        add_named(&all.field, flag_at(given, "codec", i));
    all.data = chosen_data(given, all.eye);
    if (!all.field.count)
        add_picked(&all.field, all.data.facing);
    run_comparison(&all);
    if (flag_value(given, "json"))
        print_json(comparison_json(&all));
    else
        print_table(&all);
    free_lineup(&all.field);
    free_dataset(&all.data);
    return EXIT_SUCCESS;
}

const command compare_command = {
    .name = "compare",
    .usage = "[--scene] [--bits N] [--codec SPEC]... [--json]",
    .summary = "Measure codecs side by side, on your normals or on built-in ones",
    .example = "normpack compare --bits 16",
    .flags =
        (const flag[]){{"scene", NULL, "measure the built-in scene's G-buffer", false},
                       {"bits", "N", "each codec's widest form that stores at most N bits", false},
                       {"codec", "SPEC", "a codec to measure, as given; repeat for more", true},
                       {"json", NULL, "print JSON", false},
                       CAMERA_FLAGS,
                       {0}},
    .run = run,
};
