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

static frame_set frames_from(const arguments *given, const char *name) {
    tangent_frame *frames = NULL;
    size_t count = 0;
    normal_source source = source_from(given);
    for (size_t i = 0, more; i < given->operand_count; i++, count += more) {
        source.path = given->operands[i];
        tangent_frame *loaded = load_frames(source, &more);
        if (frames) {
            frames = resize(frames, count + more, sizeof *frames);
            memcpy(frames + count, loaded, more * sizeof *frames);
            free(loaded);
        } else {
            frames = loaded;
        }
    }
    if (flag_value(given, "flip-y"))
        flip_items(frames, count, true);
    const frame_set set = frame_set_of(frames, count);
    if (!set.count) {
        free(frames);
        refuse(name, "every frame has a bad normal or tangent, so there is nothing to compare");
    }
    if (set.invalid)
        warn_about(name,
                   "%zu of %zu frames %s left out, for a normal or tangent that is zero, NaN, "
                   "infinite or along the other; the first is at index %zu",
                   set.invalid, count, set.invalid == 1 ? "is" : "are", set.first_invalid);
    return set;
}

/* `room` is the most bits that a normal may have. */
static void add_named(lineup *codecs, const arguments *given, uint32_t room) {
    const char *spec;
    for (size_t i = 0; (spec = flag_at(given, "codec", i)); i++) {
        add_entry(codecs, spec, FROM_CODEC);
        if (!codecs->entries[i].fitted || stored_bits(codecs->entries[i].fitted) > room)
            stop("%s needs more than the %u bits that the tangent and its sign leave", spec, room);
    }
}

static void turn_to_frames(lineup *codecs, const frame_set *set) {
    dataset normals = {.origin = DATA_FILE};
    for (size_t i = 0; i < set->count; i++)
        take_normals(&normals, &set->frames[i].n, 1);
    turn_lineup(codecs, &normals);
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
    lineup codecs = {.budget = is_auto || flag_value(given, "bits") ? room : 0};
    add_named(&codecs, given, room);
    codecs.budget = room;
    all.paths = given->operands;
    all.path_count = given->operand_count;
    all.name = all.path_count ? name_of_inputs(given) : text_of("all orientations");
    all.data = all.path_count ? frames_from(given, all.name) : sphere_frames();
    add_unnamed_entries(&codecs, given);
    if (all.path_count)
        turn_to_frames(&codecs, &all.data);

    for (size_t i = 0; i < codecs.count; i++) {
        const entry *one = &codecs.entries[i];
        show_progress(i, codecs.count, npk_codec_spec(one->codec));
        if (one->fitted)
            add_split(&all, one, one->source == FROM_CODEC && has_option(one->spec, "bits"));
    }
    clear_progress();
    if (!all.count)
        stop("no codec in the config works in the %u bits that are left for the normal", room);
    all.too_wide = too_wide_names(&codecs);
    if (flag_value(given, "json"))
        print_json(splits_json(&all));
    else
        print_splits(&all);
    free_frame_comparison(&all);
    free_lineup(&codecs);
    return EXIT_SUCCESS;
}
