#include "read.h"

#include <string.h>

#include "formats.h"
#include <tools/formats/io/list.h>
#include <tools/formats/mesh/mesh.h>

typedef struct {
    const char *path;
    const sink *to;
    uint64_t count, total;
    unsigned traits;
    list_survey list;
} census;

static void begin_counting(void *context, image_size size) {
    census *seen = context;
    seen->total = (uint64_t)size.width * size.height;
    seen->to->begin(seen->to->context, size);
}

static void count_items(void *context, void *items, size_t count) {
    census *seen = context;
    seen->to->take(seen->to->context, items, count);
    seen->count += count;
    note_progress(seen->path, seen->count, seen->total);
}

/* The reader of a map judges its texels, which filtering has often shortened. */
static bool is_map(const census *seen) {
    return seen->total && seen->traits & IS_MAP && seen->list.source->floats == NORMAL_FLOATS;
}

static void count_normals(void *context, void *items, size_t count) {
    census *seen = context;
    if (!is_map(seen))
        survey_list(&seen->list, items, count);
    count_items(context, items, count);
}

static void check_flags(const normal_source *source, const file_format *format) {
    const bool states_list = format->traits & IS_LIST &&
                             (source->floats == NORMAL_FLOATS || source->range == RANGE_SIGNED);
    const struct {
        const char *name;
        bool is_given;
        unsigned trait;
    } flags[] = {
        {"columns", source->columns, IS_TABLE}, {"layer", source->layer, HAS_LAYERS},
        {"level", source->level, HAS_LEVELS},   {"width", source->width, IS_RAW},
        {"channels", source->channels, IS_MAP}, {"range", source->range && !states_list, IS_MAP},
        {"gamma", source->gamma, IS_MAP},       {"background", source->background, IS_MAP}};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        require_trait(source->path, READ_NORMALS, flags[i].trait, flags[i].name, flags[i].is_given);
        if (flags[i].is_given && flags[i].trait == IS_MAP && source->floats == FRAME_FLOATS)
            refuse(source->path, "--%s is for normal maps, and not for frames", flags[i].name);
    }
}

void read_normals(const normal_source *given, const sink *to) {
    normal_source source = *given;
    source.floats = given->floats ? given->floats : NORMAL_FLOATS;
    const char *path = source.path;
    if (!format_of(path)->read_normals)
        close_input(open_input(path), path); /* a mistyped name is the likelier cause */
    if (source.floats == FRAME_FLOATS)
        require_frames(path, READ_NORMALS);
    const file_format *format = require_format(path, READ_NORMALS);
    check_flags(&source, format);

    census seen = {.path = path, .to = to, .traits = format->traits, .list.source = &source};
    source.label = &seen.list.label;
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): require_format has seen to it
    format->read_normals(&source, &(sink){begin_counting, count_normals, &seen});
    clear_progress();
    /* An STL or a splat's PLY has room for normals even when its writer left them zero. */
    if (format->traits & IS_MESH && seen.list.missing == seen.list.count)
        refuse(path, NO_NORMALS_PROBLEM);
    if (format->traits & IS_LIST)
        judge_list(&seen.list);
    warn_of_signs(&seen.list);
}

void read_codes(const code_source *source, const sink *to) {
    const file_format *format = require_format(source->path, READ_CODES);
    require_trait(source->path, READ_CODES, IS_RAW, "width", source->width);
    depth_of_codes(source->path, format, source->codec);
    if (format != format_of(source->path))
        warn_about(source->path, "reading it as raw codes, which its name belies; call it .bin");
    census seen = {.path = source->path, .to = to};
    format->read_codes(source, &(sink){begin_counting, count_items, &seen});
    clear_progress();
}

typedef struct {
    char *items;
    size_t item_size, count, room;
    image_size size;
} collector;

static void make_room(collector *all, size_t room) {
    all->items = resize(all->items, room, all->item_size);
    all->room = room;
}

static void begin_collecting(void *context, image_size size) {
    collector *all = context;
    all->size = size;
    make_room(all, size.width ? (size_t)size.width * size.height : LONGEST_RUN);
}

static void collect(void *context, void *items, size_t count) {
    collector *all = context;
    if (all->count + count > all->room)
        make_room(all, 2 * all->room + count);
    memcpy(all->items + all->count * all->item_size, items, count * all->item_size);
    all->count += count;
}

static collector collect_all(const normal_source *source) {
    collector all = {.item_size = source->floats ? source->floats * sizeof(float) : sizeof(normal)};
    read_normals(source, &(sink){begin_collecting, collect, &all});
    return all;
}

normal_set load_normals(const normal_source *source) {
    const collector all = collect_all(source);
    return (normal_set){(normal *)all.items, all.count, all.size};
}

tangent_frame *load_frames(normal_source source, size_t *count) {
    source.floats = FRAME_FLOATS;
    const collector all = collect_all(&source);
    *count = all.count;
    return (tangent_frame *)all.items;
}
