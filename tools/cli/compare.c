#include <stdlib.h>
#include <string.h>

#include "subject.h"
#include <tools/formats/formats.h>
#include <tools/report/page.h>

#include "cli.h"

static void check_flags(const arguments *given) {
    const char *page = flag_value(given, "html");
    if (given->operand_count && flag_value(given, "scene"))
        stop("give a file or --scene, not both");
    check_subject_flags(given, flag_value(given, "scene"));
    if (page && strcmp(page, "-") == 0 && flag_value(given, "json"))
        stop("--json and --html - cannot share the standard output; give --html a file");
    /* Taking --html for a switch must not cost anyone their mesh. */
    if (page && strcmp(page, "-") != 0 && format_of(page)->extensions &&
        (format_of(page)->read_normals || has_extension(page, ".bin")))
        refuse(page, "--html takes the page to write, such as report.html, and this is named "
                     "like an input");
}

static dataset chosen_data(const arguments *given, camera eye) {
    if (given->operand_count)
        return dataset_from(given);
    if (!flag_value(given, "scene"))
        return sphere_dataset();
    dataset data = scene_dataset(eye);
    if (!data.count) {
        free_dataset(&data);
        stop("the camera sees only sky; lower --pitch or widen --fov");
    }
    return data;
}

static void pick_the_rest(const arguments *given, lineup *field, int facing) {
    if (!field->count)
        add_config(field, facing);
    for (size_t i = 0; flag_at(given, "also", i); i++)
        add_picked(field, flag_at(given, "also", i), facing);
    if (!field->count && field->too_wide)
        stop("no codec in the config stores at most %u bits; raise --bits", field->budget);
    if (!field->count)
        stop("the config has no codec that works; `normpack list` tells why");
}

static void print_results(const arguments *given, const comparison *all) {
    const char *page = flag_value(given, "html");
    if (flag_value(given, "json")) {
        print_json(comparison_json(all));
    } else if (!page || strcmp(page, "-") != 0) {
        print_table(all);
        char *path = page ? realpath(page, NULL) : NULL;
        if (path) {
            fputs("Pictures, plots and advice: ", stdout);
            put_printable(path, stdout);
            putchar('\n');
        }
        free(path);
    }
}

static int run(const arguments *given) {
    check_flags(given);
    comparison all = {.eye = camera_from(given),
                      .field.budget = (uint32_t)integer_flag(given, "bits", 0, 8, 32)};
    for (size_t i = 0; flag_at(given, "codec", i); i++)
        add_named(&all.field, flag_at(given, "codec", i));
    all.data = chosen_data(given, all.eye);
    pick_the_rest(given, &all.field, all.data.facing);
    const char *page_path = flag_value(given, "html");
    output *page = page_path ? open_output(page_path, "the --html page") : NULL;
    run_comparison(&all);
    if (page) {
        write_page(&all, output_stream(page));
        commit_output(page);
    }
    print_results(given, &all);
    free_lineup(&all.field);
    free_dataset(&all.data);
    return EXIT_SUCCESS;
}

static const flag flags[] = {
    {"scene", NULL, "measure the built-in scene's G-buffer, still and as the camera turns", false},
    {"bits", "N", "each codec's widest form that stores at most N bits", false},
    {"codec", "SPEC", "a codec to measure, as given; repeat it for more", true},
    {"also", "SPEC", "one more codec, fitted and turned like the config's; repeats", true},
    {"json", NULL, "print JSON", false},
    {"html", "FILE", "also write a page with advice, plots and pictures", false},
    ORDER_FLAG,
    SUBJECT_FLAGS,
    {0},
};

const command compare_command = {
    .name = "compare",
    .usage = "[IN | --scene] [--bits N] [--codec SPEC]... [--json] [--html FILE]",
    .summary = "Measure codecs side by side, on your normals or on built-in ones",
    .details = "Without IN, the normals are a uniform sphere with its axes, poles and seams.\n"
               "Without --codec, every codec in the config takes part, turned to face the data.",
    .formats = READ_NORMALS,
    .example = "normpack compare model.glb --bits 16 --html report.html",
    .flags = flags,
    .most_operands = 1,
    .run = run,
};
