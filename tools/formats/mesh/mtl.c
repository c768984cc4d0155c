#include "obj.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "mesh-text.h"
#include <tools/base/protect.h>

/* A line may list several names, or options and then one name with spaces in it. So each word is a
 * candidate, and so is the rest of the line from each. */
static void for_each_name(const char *referrer, const char *at,
                          void (*act)(const char *referrer, const char *name)) {
    enum { MOST_WORDS = 32 };
    cell word;
    for (int i = 0; i < MOST_WORDS && (word = next_word(&at)).length; i++) {
        const size_t lengths[] = {word.length, strlen(word.text)};
        for (size_t k = 0; k <= (*at != '\0'); k++) {
            const bool is_quoted = lengths[k] > 1 && *word.text == '"';
            char *name = text_of("%.*s", (int)lengths[k] - 2 * is_quoted, word.text + is_quoted);
            act(referrer, name);
            free(name);
        }
    }
}

static void protect_texture(const char *library, const char *name) {
    if (strchr(name, '.'))
        protect_referred(library, name, "a texture of the input");
}

static void protect_library(const char *obj_path, const char *name) {
    protect_referred(obj_path, name, "a material library of the input");
    char *path = referred_path(obj_path, name);
    struct stat status;
    line_reader lines = {
        .file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL};
    while (lines.file && next_line(&lines, LONGEST_LINE)) {
        const char *at = lines.text;
        const cell key = next_word(&at);
        if (strncasecmp(key.text, "map_", 4) == 0 || is_word(key, "bump") || is_word(key, "norm") ||
            is_word(key, "disp") || is_word(key, "decal") || is_word(key, "refl"))
            for_each_name(path, at, protect_texture);
    }
    if (lines.file)
        fclose(lines.file);
    free(lines.text);
    free(path);
}

void protect_materials(const char *obj_path, const char *names) {
    for_each_name(obj_path, names, protect_library);
}
