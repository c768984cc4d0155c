#include <stdlib.h>
#include <string.h>

#include "subject.h"
#include <tools/advice/advice.h>
#include <tools/formats/formats.h>
#include <tools/page/page.h>

#include "cli.h"
#include "compare-frames.h"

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
        return dataset_from(given, flag_value(given, "html") ? TO_MEASURE | TO_DRAW : TO_MEASURE);
    if (!flag_value(given, "scene"))
        return sphere_dataset();
    dataset data = scene_dataset(eye);
    if (!data.count) {
        free_dataset(&data);
        stop("the camera sees only sky; lower --pitch or widen --fov");
    }
    return data;
}

static void pick_the_rest(const arguments *given, lineup *field) {
    if (!field->entry_count)
        add_config(field);
    for (size_t i = 0; flag_at(given, "also", i); i++)
        add_picked(field, flag_at(given, "also", i));
    if (!field->count && field->too_wide && !field->forgives)
        stop("no codec in the config stores at most %u bits; raise --bits", field->budget);
    if (!field->entry_count)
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

static need need_from(const arguments *given) {
    const bool states_use = flag_value(given, "use");
    const use stated = states_use ? (use)choice_flag(given, "use") : USE_ANY;
    return (need){{stated, flag_value(given, "blend") != NULL},
                  states_use,
                  real_flag(given, "max-error", INFINITY, 0, 180)};
}

static int run(const arguments *given) {
    if (flag_value(given, "tangent-bits"))
        return compare_frames(given);
    check_flags(given);
    comparison all = {.eye = camera_from(given),
                      .need = need_from(given),
                      .field.budget = (uint32_t)integer_flag(given, "bits", 0, 8, 32)};
    all.field.forgives = is_stated(&all.need);
    for (size_t i = 0; flag_at(given, "codec", i); i++)
        add_named(&all.field, flag_at(given, "codec", i));
    all.data = chosen_data(given, all.eye);
    pick_the_rest(given, &all.field);
    const char *page_path = flag_value(given, "html");
    output *page = page_path ? open_output_of_kind(page_path, "the --html page",
                                                   "<!DOCTYPE html>*<title>normpack*")
                             : NULL;
    all.read_flags = read_flags_from(given);
    run_comparison(&all);
    if (page) {
        write_page(&all, output_stream(page));
        commit_output(page);
    }
    print_results(given, &all);
    const bool is_unmet = is_stated(&all.need) && !has_recommendation(&all);
    free_comparison(&all);
    return is_unmet ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

static const flag flags[] = {
    {"scene", NULL, "measure the built-in scene's G-buffer, still and as the camera turns", false},
    {"use", "any|gbuffer|vertex|texture|storage", "what the codes are for", false},
    {"blend", NULL, "the hardware will mix the codes, as it always does a texture's", false},
    {"bits", "N", "the least error in at most N bits, as the use stores them", false},
    {"max-error", "DEGREES", "the fewest bits that stay within this error", false},
    {"codec", "SPEC", "a codec to measure, never turned; repeat it for more", true},
    {"also", "SPEC", "one more codec, fitted and turned like the config's; repeats", true},
    {"tangent-bits", "N|auto", "measure tangent frames; auto finds the best split of --bits",
     false},
    {"json", NULL, "print JSON", false},
    {"html", "FILE", "also write a page with advice, plots and pictures", false},
    ORDER_FLAG,
    SUBJECT_FLAGS,
    {0},
};

const command compare_command = {
    .name = "compare",
    .usage = "[IN | --scene] [--use USE] [--blend] [--bits N] [--max-error DEGREES]",
    .summary = "Measure codecs on your normals or on built-in ones, and recommend one",
    .details =
        "Without IN, the normals are a uniform sphere with its axes, poles and seams.\n"
        "Without --codec, every codec in the config takes part. If nothing meets\n"
        "--use, --blend or --max-error, the nearest miss is named and the exit status is 1.\n"
        "Without --use, a map is taken for a texture and the scene for a G-buffer.\n"
        "Blending is any mixing of codes before they are decoded: decals, an MSAA resolve,\n"
        "filtering, or interpolation across a triangle.",
    .formats = READ_NORMALS,
    .example = "normpack compare model.glb --use vertex --max-error 0.1 --html report.html",
    .flags = flags,
    .most_operands = 1,
    .run = run,
};
