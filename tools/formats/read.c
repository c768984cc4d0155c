#include "read.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "formats.h"
#include <tools/formats/mesh/mesh.h>

typedef struct {
    const char *path;
    const sink *to;
    uint64_t count, total, far_from_unit, odd_signs;
    size_t floats;
    bool has_direction;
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

static void count_normals(void *context, void *items, size_t count) {
    census *seen = context;
    const size_t step = seen->floats;
    const float *first = items, *end = first + count * step;
    uint64_t far = 0;
    for (const float *n = first; n < end; n += step) {
        const float length2 = n[0] * n[0] + n[1] * n[1] + n[2] * n[2];
        far += !(length2 >= 0.95f * 0.95f && length2 <= 1.05f * 1.05f);
    }
    seen->far_from_unit += far;
    for (const float *n = first; n < end && !seen->has_direction; n += step)
        seen->has_direction = n[0] != 0 || n[1] != 0 || n[2] != 0;
    for (const float *n = first; n < end && step == FRAME_FLOATS; n += step)
        seen->odd_signs += fabsf(fabsf(n[step - 1]) - 1) > 0.05f;
    count_items(context, items, count);
}

static void check_flags(const normal_source *source) {
    const struct {
        const char *name;
        bool is_given;
        unsigned trait;
    } flags[] = {
        {"columns", source->columns, IS_TABLE}, {"layer", source->layer, HAS_LAYERS},
        {"level", source->level, HAS_LEVELS},   {"width", source->width, IS_RAW},
        {"channels", source->channels, IS_MAP}, {"range", source->range, IS_MAP},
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
    source.frames = source.floats == FRAME_FLOATS;
    const char *path = source.path;
    if (!format_of(path)->read_normals)
        close_input(open_input(path), path); /* a mistyped name is the likelier cause */
    if (source.floats == FRAME_FLOATS)
        require_frames(path, READ_NORMALS);
    const file_format *format = require_format(path, READ_NORMALS);
    check_flags(&source);

    census seen = {.path = path, .to = to, .floats = source.floats};
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): require_format has seen to it
    format->read_normals(&source, &(sink){begin_counting, count_normals, &seen});
    clear_progress();
    /* An STL or a splat's PLY has room for normals even when its writer left them zero. */
    if (format->traits & IS_MESH && !seen.has_direction)
        refuse(path, NO_NORMALS_PROBLEM);
    /* The readers of maps judge their texels, which filtering has often shortened. */
    const bool is_map = format->traits & IS_MAP && seen.total && source.floats == NORMAL_FLOATS;
    if (!is_map && seen.far_from_unit * 100 > seen.count)
        warn_about(path,
                   "%.1f%% of it (%" PRIu64 " of %" PRIu64 ") is far from unit length, by over "
                   "5%%, so it may not be normals",
                   100.0 * (double)seen.far_from_unit / (double)seen.count, seen.far_from_unit,
                   seen.count);
    if (seen.odd_signs)
        warn_about(path,
                   "%" PRIu64 " of %" PRIu64 " frames %s a w that is neither 1 nor -1, "
                   "of which only the sign is kept; a frame is nx ny nz tx ty tz w",
                   seen.odd_signs, seen.count, seen.odd_signs == 1 ? "has" : "have");
}

void read_codes(const code_source *source, const sink *to) {
    const file_format *format = require_format(source->path, READ_CODES);
    require_trait(source->path, READ_CODES, IS_RAW | (format->traits & MISNAMES_CODES), "width",
                  source->width);
    require_trait(source->path, READ_CODES, HAS_LEVELS, "level", source->level);
    depth_of_codes(source->path, format, source->codec);
    if (format->traits & MISNAMES_CODES)
        warn_about(source->path, "reading it as raw codes, header and all, and not as a %s",
                   format->name);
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
