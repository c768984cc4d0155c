#include "formats.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include <tools/cli/text.h>

#include "protect.h"

static const char *extension_of(const char *path) { return strrchr(basename(path), '.'); }

bool has_extension(const char *path, const char *extension) {
    return extension_of(path) && strcasecmp(extension_of(path), extension) == 0;
}

file_kind kind_of(const char *path) {
    static const struct {
        const char *extension;
        file_kind kind;
    } kinds[] = {{".txt", KIND_TEXT},  {".csv", KIND_TEXT}, {".tsv", KIND_TEXT},
                 {".f32", KIND_F32},   {".bin", KIND_BIN},  {".png", KIND_PNG},
                 {".exr", KIND_EXR},   {".glb", KIND_MESH}, {".obj", KIND_MESH},
                 {".gltf", KIND_MESH}, {".ply", KIND_MESH}, {".fbx", KIND_MESH},
                 {".stl", KIND_MESH}};
    if (strcmp(path, "-") == 0)
        return KIND_TEXT;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (has_extension(path, kinds[i].extension))
            return kinds[i].kind;
    return extension_of(path) ? KIND_UNKNOWN : KIND_BARE;
}

char *size_problem(int64_t width, int64_t height) {
    if (width >= 1 && height >= 1 && width <= LONGEST_SIDE && height <= LONGEST_SIDE &&
        width * height <= MOST_TEXELS)
        return NULL;
    return text_of("the image is %" PRId64 "x%" PRId64 "; the limits are 1 to %d texels a side "
                   "and %d in all (32768x32768)",
                   width, height, LONGEST_SIDE, MOST_TEXELS);
}

typedef struct {
    char text[8192];
} message;

static message message_about(const char *path, const char *format, va_list arguments) {
    message result;
    const int start = snprintf(result.text, sizeof result.text,
                               "%.4000s: ", strcmp(path, "-") == 0 ? "standard input" : path);
    vsnprintf(result.text + start, sizeof result.text - (size_t)start, format, arguments);
    char *clean = printable(result.text);
    snprintf(result.text, sizeof result.text, "%s", clean);
    free(clean);
    return result;
}

void refuse(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const message said = message_about(path, format, arguments);
    va_end(arguments);
    stop("%s", said.text);
}

void warn_about(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const message said = message_about(path, format, arguments);
    va_end(arguments);
    warning("%s", said.text);
}

void refuse_for(const char *path, char *problem) {
    if (!problem)
        return;
    message said;
    snprintf(said.text, sizeof said.text, "%s", problem);
    free(problem);
    refuse(path, "%s", said.text);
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
    return file;
}

void close_input(FILE *file, const char *path) {
    if (ferror(file))
        refuse(path, "cannot read it: %s", strerror(errno));
    if (file != stdin)
        fclose(file);
}

int64_t size_of_input(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}
