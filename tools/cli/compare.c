#include <stdlib.h>
#include <string.h>

#include <tools/formats/formats.h>
#include <tools/page/page.h>

#include "compare-frames.h"
#include "subject.h"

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

static dataset chosen_data(const arguments *given, use kind, camera eye) {
    const unsigned also = flag_value(given, "html")                   ? TO_DRAW
                          : kind == USE_VERTEX || kind == USE_STORAGE ? TO_COMPRESS
                                                                      : 0;
    if (given->operand_count)
        return dataset_from(given, TO_MEASURE | also);
    if (!flag_value(given, "scene"))
        return sphere_dataset();
    dataset data = scene_dataset(eye);
    if (!data.count) {
        free_dataset(&data);
        stop("the camera sees only sky; lower --pitch or widen --fov");
    }
    return data;
}

/* Where a need is stated, a codec that is too wide is a miss like any other. */
static void add_named_entries(comparison *all, const arguments *given) {
    const char *spec;
    for (size_t i = 0; (spec = flag_at(given, "codec", i)); i++) {
        add_entry(&all->codecs, spec, FROM_CODEC);
        if (!all->codecs.entries[i].fitted && !is_stated(&all->need))
            stop("%s has no form that stores at most %u bits; `normpack info` lists its widths",
                 spec, all->codecs.budget);
    }
}

static bool any_fits(const lineup *codecs) {
    for (size_t i = 0; i < codecs->count; i++)
        if (codecs->entries[i].fitted)
            return true;
    return false;
}

/* Without a need, JSON and named codecs get their rows as they were given, and so does the first
 * look at the built-in normals, which shows the classic schemes. */
static bool wants_survey(const comparison *all, const arguments *given) {
    return !is_stated(&all->need) && (flag_value(given, "json") || flag_value(given, "codec") ||
                                      (!given->operand_count && !all->codecs.budget));
}

static void print_results(const arguments *given, const comparison *all) {
    const char *page = flag_value(given, "html");
    if (flag_value(given, "json")) {
        print_json(comparison_json(all));
    } else if (!page || strcmp(page, "-") != 0) {
        print_answer(all);
        print_table(all, flag_value(given, "all"));
        char *path = page ? realpath(page, NULL) : NULL;
        if (path) {
            fputs("\nPictures, plots and advice: ", stdout);
            put_printable(path, stdout);
            putchar('\n');
        }
        free(path);
    }
}

static need need_from(const arguments *given) {
    const bool states_use = flag_value(given, "use");
    const use stated = states_use ? (use)choice_flag(given, "use") : USE_ANY;
    return (need){.purpose = {stated, flag_value(given, "blend") != NULL},
                  .prefer = (preference)choice_flag(given, "prefer"),
                  .states_use = states_use,
                  .states_preference = flag_value(given, "prefer"),
                  .max_error = real_flag(given, "max-error", INFINITY, 0, 180)};
}

static int run(const arguments *given) {
    if (flag_value(given, "tangent-bits"))
        return compare_frames(given);
    check_flags(given);
    comparison all = {.eye = camera_from(given),
                      .need = need_from(given),
                      .codecs.budget = (uint32_t)integer_flag(given, "bits", 0, 8, 32)};
    add_named_entries(&all, given);
    all.data = chosen_data(given, all.need.purpose.use, all.eye);
    add_unnamed_entries(&all.codecs, given);
    if (!any_fits(&all.codecs) && !is_stated(&all.need))
        stop("no codec in the config stores at most %u bits; raise --bits", all.codecs.budget);
    all.is_survey = wants_survey(&all, given);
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
    const bool is_unmet = is_stated(&all.need) && !all.qualifies;
    free_comparison(&all);
    return is_unmet ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

static const flag flags[] = {
    {"scene", NULL, "measure the built-in scene's G-buffer, still and as the camera turns", false},
    {"use", "any|gbuffer|vertex|texture|storage", "what the codes are for", false},
    {"blend", NULL, "the hardware will mix the codes, as it always does a texture's", false},
    {"bits", "N", "at most N bits, as the use stores them", false},
    {"max-error", "DEGREES", "the fewest bits that stay within this error", false},
    {"prefer", "speed|error", "a cheaper shader, or the least error in that size", false},
    {"all", NULL, "list every codec, with more figures", false},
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
    .usage = "[IN... | --scene] [--use USE] [--blend] [--bits N] [--max-error DEGREES]",
    .summary = "Measure codecs on your normals or on built-in ones, and recommend one",
    .details =
        "Several inputs get one answer that holds for them all. Without any, the normals\n"
        "are a uniform sphere with its axes, poles and seams.\n"
        "Without --codec, every codec in the config takes part. If nothing meets\n"
        "--use, --blend or --max-error, the nearest miss is named and the exit status is 1.\n"
        "Without --use, a map is taken for a texture and the scene for a G-buffer.\n"
        "Those two prefer speed by default, and the other uses the least error.\n"
        "Blending is any mixing of codes before they are decoded: decals, an MSAA resolve,\n"
        "filtering, or interpolation across a triangle.",
    .formats = READ_NORMALS,
    .example = "normpack compare model.glb --use vertex --max-error 0.1 --html report.html",
    .flags = flags,
    .most_operands = SIZE_MAX,
    .run = run,
};
