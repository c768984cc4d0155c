#include "raw.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void require_whole(const char *path, uint64_t bytes, size_t item_size, const char *items) {
    if (!bytes)
        refuse(path, "it is empty");
    if (bytes % item_size)
        refuse(path,
               "its size, %" PRIu64 " bytes, is not a multiple of the %zu bytes of %s: it is "
               "truncated, or holds something else",
               bytes, item_size, items);
}

static image_size size_as_image(const char *path, int64_t count, uint32_t width) {
    if (count < 0)
        refuse(path, "--width needs a regular file, whose size gives the height");
    if (count % width)
        refuse(path, "its %" PRId64 " texels do not fill rows of --width %u", count, width);
    refuse_for(path, size_problem(width, count / width));
    return (image_size){width, (uint32_t)(count / width)};
}

/* Any bytes pass for floats or codes, so a file with the wrong name would give nonsense. */
static void refuse_other_formats(const char *path, const char *start, size_t size) {
    static const char *const signatures[][2] = {{"\x89PNG\r\n\x1a\n", "a PNG image"},
                                                {"\x93NUMPY", "a NumPy .npy file"}};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (size >= 8 && strncmp(start, signatures[i][0], strlen(signatures[i][0])) == 0)
            refuse(path, "it is %s, not raw data with no header", signatures[i][1]);
}

/* Codes could begin so by chance, and raw codes must always open. */
static void warn_of_texture(const char *path, const char *start, size_t size) {
    if (size >= 8 && !has_extension(path, ".dds .ktx .ktx2") &&
        (memcmp(start, "DDS |\0\0", 8) == 0 || memcmp(start, "\xABKTX ", 5) == 0))
        warn_about(path, "it begins as a %s texture, but is read as raw data, header and all",
                   *start == 'D' ? "DDS" : "KTX");
}

static void read_raw(const char *path, size_t item_size, const char *items, uint32_t width,
                     const sink *to) {
    FILE *file = open_input(path);
    const int64_t size = size_of_input(file);
    if (size >= 0)
        require_whole(path, (uint64_t)size, item_size, items);
    to->begin(to->context,
              width ? size_as_image(path, size < 0 ? -1 : size / (int64_t)item_size, width)
                    : (image_size){0, 0});
    tangent_frame run[LONGEST_RUN]; /* no item is larger */
    uint64_t total = 0;
    for (size_t got; (got = fread(run, 1, item_size * LONGEST_RUN, file)) > 0; total += got) {
        if (!total) {
            refuse_other_formats(path, (const char *)run, got);
            warn_of_texture(path, (const char *)run, got);
        }
        if (got >= item_size)
            to->take(to->context, run, got / item_size);
    }
    close_input(file, path);
    if (size >= 0 && total != (uint64_t)size)
        refuse(path, "its size changed while it was read");
    require_whole(path, total, item_size, items);
}

void read_raw_normals(const normal_source *source, const sink *to) {
    read_raw(source->path, source->floats * sizeof(float),
             source->floats == FRAME_FLOATS ? "a frame (seven float32)"
                                            : "a normal (three float32)",
             source->width, to);
}

void read_raw_codes(const code_source *source, const sink *to) {
    char items[400];
    snprintf(items, sizeof items, "a %s %s",
             source->code_size == npk_codec_code_size(source->codec) ? "code of" : "frame over",
             npk_codec_spec(source->codec));
    read_raw(source->path, source->code_size, items, source->width, to);
}

void write_raw(writer *file, const void *items, size_t count) {
    write_output(file->out, items, count * file->item_size);
}

const item_writer raw_writer = {.write = write_raw};
