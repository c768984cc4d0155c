#include "compare-frames.h"

#include <stdlib.h>
#include <string.h>

#include <tools/advice/splits.h>
#include <tools/base/target.h>
#include <tools/formats/io/coding.h>
#include <tools/formats/read.h>

#include "subject.h"

static void check_flags(const arguments *given) {
    static const char *const fitting[] = {"tangent-bits", "bits",  "codec", "also",
                                          "json",         "order", "flip-y"};
    for (size_t i = 0; i < given->flag_count; i++) {
        bool fits = false;
        for (size_t k = 0; k < COUNT_OF(fitting); k++)
            fits |= strcmp(given->flags[i].name, fitting[k]) == 0;
        if (!fits)
            stop("--%s is for normals alone; with --tangent-bits, compare takes --bits, --codec, "
                 "--also, --order, --flip-y and --json",
                 given->flags[i].name);
    }
    check_subject_flags(given, false);
}

static frame_set frames_from(const arguments *given) {
    const char *path = given->operands[0];
    size_t count;
    tangent_frame *frames = load_frames(source_from(given), &count);
    if (flag_value(given, "flip-y"))
        flip_items(frames, count, true);
    const frame_set set = frame_set_of(frames, count);
    if (!set.count) {
        free(frames);
        refuse(path, "every frame has a bad normal or tangent, so there is nothing to compare");
    }
    if (set.invalid)
        warn_about(path,
                   "%zu of %zu frames %s left out, for a normal or tangent that is zero, NaN, "
                   "infinite or along the other; the first is at index %zu",
                   set.invalid, count, set.invalid == 1 ? "is" : "are", set.first_invalid);
    return set;
}

/* `room` is the most bits that a normal may have. */
static void add_the_named(lineup *field, const arguments *given, uint32_t room) {
    const char *spec;
    for (size_t i = 0; (spec = flag_at(given, "codec", i)); i++) {
        add_named(field, spec);
        if (field->count <= i || stored_bits(field->contenders[i].codec) > room)
            stop("%s needs more than the %u bits that the tangent and its sign leave", spec, room);
    }
}

static void turn_to_frames(lineup *field, const frame_set *set) {
    dataset normals = {.origin = DATA_FILE};
    for (size_t i = 0; i < set->count; i++)
        take_normals(&normals, &set->frames[i].n, 1);
    turn_lineup(field, &normals);
    free_dataset(&normals);
}

int compare_frames(const arguments *given) {
    check_flags(given);
    const bool is_auto = strcasecmp(flag_value(given, "tangent-bits"), "auto") == 0;
    frame_comparison all = {.budget = (uint32_t)integer_flag(given, "bits", 32, 8, 32),
                            .tangent_bits = is_auto ? 0 : tangent_bits_flag(given, "tangent-bits")};
    const uint32_t angle = is_auto ? NPK_TANGENT_BITS_MIN : all.tangent_bits;
    if (all.budget < 8 + angle + 1)
        stop("--bits counts the whole frame: at least 8 for the normal, %u for the tangent and 1 "
             "for its sign",
             angle);
    const uint32_t room = all.budget - angle - 1;

    /* With nothing to fit, a named codec is measured as pack would take it. */
    lineup field = {.budget = is_auto || flag_value(given, "bits") ? room : 0, .forgives = true};
    add_the_named(&field, given, room);
    const size_t named = field.count;
    field.budget = room;
    all.data = given->operand_count ? frames_from(given) : sphere_frames();
    all.name = !given->operand_count                ? "all orientations"
               : strcmp(*given->operands, "-") == 0 ? "the standard input"
                                                    : *given->operands;
    if (!named)
        add_config(&field);
    for (size_t i = 0; flag_at(given, "also", i); i++)
        add_picked(&field, flag_at(given, "also", i));
    if (!field.count)
        stop("no codec in the config works in the %u bits that are left for the normal", room);
    if (given->operand_count)
        turn_to_frames(&field, &all.data);

    for (size_t i = 0; i < field.count; i++) {
        show_progress(i, field.count, npk_codec_spec(field.contenders[i].codec));
        add_split(&all, &field.contenders[i],
                  i < named && has_option(flag_at(given, "codec", i), "bits"));
    }
    clear_progress();
    all.too_wide = field.too_wide;
    if (flag_value(given, "json"))
        print_json(splits_json(&all));
    else
        print_splits(&all);
    free_frame_comparison(&all);
    free_lineup(&field);
    return EXIT_SUCCESS;
}
