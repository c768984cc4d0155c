#include "input.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include <tools/base/protect.h>

static FILE *open_now; /* for note_progress */

bool has_extension(const char *path, const char *extensions) {
    const char *given = strrchr(file_name(path), '.');
    for (const char *at = extensions; given && (at = strchr(at, '.')); at++)
        if (strcspn(at, " ") == strlen(given) && strncasecmp(at, given, strlen(given)) == 0)
            return true;
    return false;
}

void flush_normals(normal_queue *queue) {
    if (queue->count % LONGEST_RUN)
        queue->to->take(queue->to->context, queue->run, queue->count % LONGEST_RUN);
}

void send_part(const normal_source *source, const mesh_part *part) {
    if (source->take_part)
        source->take_part(source->part_context, part);
}

char *size_problem(int64_t width, int64_t height) {
    if (width >= 1 && height >= 1 && width <= LONGEST_SIDE && height <= LONGEST_SIDE &&
        width * height <= MOST_TEXELS)
        return NULL;
    return text_of("the image is %" PRId64 "x%" PRId64 "; the limits are 1 to %d texels a side "
                   "and %d in all (32768x32768)",
                   width, height, LONGEST_SIDE, MOST_TEXELS);
}

void refuse_without(const char *path, const char *library, const char *purpose) {
    refuse(path, "this normpack was built without %s, which %s need; install it and build again",
           library, purpose);
}

FILE *open_input(const char *path) {
    protect_input(path, "the input");
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0)
        refuse(path, "cannot read it: %s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        refuse(path, "cannot read it: %s", strerror(EISDIR));
    return open_now = file;
}

void close_input(FILE *file, const char *path) {
    if (ferror(file))
        refuse(path, "cannot read it: %s", strerror(errno));
    open_now = NULL;
    if (file != stdin)
        fclose(file);
}

int64_t size_of_input(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

size_t require_size(FILE *file, const char *path, int64_t largest_gib) {
    const int64_t size = size_of_input(file);
    if (size <= 0)
        refuse(path, size ? "this format needs a regular file" : "it is empty");
    if (size > largest_gib << 30)
        refuse(path, "it has %" PRId64 " bytes; the limit is %" PRId64 " GiB", size, largest_gib);
    return (size_t)size;
}

file_contents load_input(const char *path, int64_t largest_gib) {
    FILE *file = open_input(path);
    const size_t size = require_size(file, path, largest_gib);
    const file_contents whole = {allocate(size + 1, 1), size};
    const bool is_whole = fread(whole.bytes, 1, size, file) == size;
    close_input(file, path);
    if (!is_whole)
        refuse(path, "its size changed while it was read");
    return whole;
}

file_start start_of_file(const char *path) {
    file_start start = {0};
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return start;
    FILE *file = fopen(path, "rbe");
    if (!file)
        refuse(path, "cannot read it: %s", strerror(errno));
    start.size = fread(start.bytes, 1, sizeof start.bytes - 1, file);
    fclose(file);
    return start;
}

bool begins_as(const file_start *start, const char *pattern) {
    const char *text = start->bytes + (strncmp(start->bytes, "\uFEFF", 3) == 0 ? 3 : 0);
    return fnmatch(pattern, text, FNM_NOESCAPE) == 0;
}

void note_progress(const char *path, uint64_t done, uint64_t total) {
    static double due;
    const double now = seconds_now();
    if (due == 0)
        due = now + 0.5;
    if (now < due)
        return;
    due = now + 0.1;
    if (!total && open_now && size_of_input(open_now) > 0) {
        done = (uint64_t)ftello(open_now);
        total = (uint64_t)size_of_input(open_now);
    }
    char *name = printable(file_name(path));
    show_progress(total ? 100 * done / total : done, total ? 100 : 0, name);
    free(name);
}
