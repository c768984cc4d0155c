/* inih parses the keys and values. It would skip empty sections, join indented lines, split long
 * ones and take comments as a host has told it to, so next_line keeps those from it. */
#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <ini.h>

#include <configured.h>
#include <core/os/os.h>

enum { LONGEST_VALUE = 1000 };

typedef struct {
    npki_config *config;
    FILE *file;
    npk_error *error;
    npk_status status;
    char *buffer;
    size_t capacity;
    char *text;   /* the current line, trimmed */
    char *unseen; /* its end, which inih was not given */
    unsigned line;
    bool pending; /* inih has yet to report a key for this line */
    bool in_globals;
    bool seen_globals;
    bool seen_hot_reload;
    char *plugin_dir;
} parser;

#define REFUSE(p, ...) ((p)->status = npki_fail((p)->error, NPK_ERROR_CONFIG, __VA_ARGS__))

static bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

static bool is_blank_or_comment(char *text) {
    text = npki_trim(text);
    return !*text || *text == ';' || *text == '#';
}

static void begin_section(parser *p) {
    char *rest = p->text + 1;
    const char *name = npki_trim(npki_split(&rest, ']'));
    const npki_section *earlier = npki_config_find(p->config, name);
    p->in_globals = npki_same_name(name, "normpack");
    if (!rest || !is_blank_or_comment(rest)) {
        REFUSE(p, "expected [NAME] alone on the line");
    } else if (!npki_is_name(name)) {
        REFUSE(p, "\"%.60s\" is not a section name: use " NPKI_NAME_RULE, name);
    } else if (earlier) {
        REFUSE(p, "[%s] repeats the section on line %u; rename or merge them", name, earlier->line);
    } else if (p->in_globals) {
        if (p->seen_globals)
            REFUSE(p, "[normpack] is repeated; merge the two");
        p->seen_globals = true;
    } else {
        npki_section *section = npki_config_add(p->config, name);
        if (section)
            section->line = p->line;
        else
            p->status = npki_out_of_memory(p->error);
    }
}

/* Reads up to and with a line's end into p->buffer, and returns the length: 0 if nothing is left.
 */
static size_t read_bytes(parser *p) {
    size_t length = 0;
    for (int byte = 0; byte != '\n' && (byte = getc(p->file)) != EOF;) {
        if (length + 2 > p->capacity) {
            char *larger = realloc(p->buffer, p->capacity = 2 * length + 256);
            if (!larger) {
                p->status = npki_out_of_memory(p->error);
                return 0;
            }
            p->buffer = larger;
        }
        p->buffer[length++] = (char)byte;
        p->buffer[length] = '\0';
    }
    if (ferror(p->file))
        REFUSE(p, "%s", strerror(errno));
    return p->status == NPK_OK ? length : 0;
}

/* Reads a line into p->text. False at the end of the file, or with p->status set. */
static bool read_line(parser *p) {
    const size_t length = read_bytes(p);
    if (!length)
        return false;
    p->line++;
    bool has_nul = strlen(p->buffer) != length;
    bool has_bom = strncmp(p->buffer, "\xEF\xBB\xBF", 3) == 0;
    p->text = npki_trim(p->buffer + (has_bom ? 3 : 0));
    if (has_nul)
        REFUSE(p, "holds NUL bytes, as UTF-16 does; save the file as UTF-8");
    else if (strchr(p->text, '\r'))
        REFUSE(p, "lines end in CR alone; save the file with LF or CRLF line endings");
    return p->status == NPK_OK;
}

/* inih looks for comments after blanks, so it gets none: the key, the separator, and as much of the
 * value's first word as fits. One byte short of full, or it would ask for the rest of the line. */
static char *hand_over(parser *p, char *line, size_t size) {
    const size_t separator = strcspn(p->text, "=:"), ends = p->text[separator] != '\0';
    size_t key = separator;
    while (key && is_blank(p->text[key - 1]))
        key--;
    char *value = p->text + separator + ends;
    value += strspn(value, " \t");
    snprintf(line, size - 1, "%.*s%.*s%.*s", (int)key, p->text, (int)ends, p->text + separator,
             (int)strcspn(value, " \t\v\f"), value);
    p->unseen = value + (strlen(line) > key + ends ? strlen(line) - key - ends : 0);
    p->pending = true;
    return line;
}

static char *next_line(char *line, int size, void *context) {
    parser *p = context;
    while (!p->pending && p->status == NPK_OK && read_line(p)) {
        if (*p->text == '[')
            begin_section(p);
        else if (!is_blank_or_comment(p->text))
            return hand_over(p, line, (size_t)size);
    }
    return NULL;
}

/* Drops quotes and a trailing comment. NULL if the quotes are broken. */
static const char *bare_value(char *text) {
    text = npki_trim(text);
    if (*text == '"' || *text == '\'') {
        char *close = strchr(text + 1, *text);
        if (!close || !is_blank_or_comment(close + 1))
            return NULL;
        *close = '\0';
        return text + 1;
    }
    char *at = text;
    while (*at && !((*at == ';' || *at == '#') && (at == text || is_blank(at[-1]))))
        at++;
    *at = '\0';
    return npki_trim(text);
}

static void set_once(parser *p, char **slot, const char *key, const char *value) {
    if (*slot)
        REFUSE(p, "%s is given twice; keep one", key);
    else if ((*slot = strdup(value)) == NULL)
        p->status = npki_out_of_memory(p->error);
}

static void set_global(parser *p, const char *key, const char *value) {
    if (npki_same_name(key, "plugin_dir"))
        set_once(p, &p->plugin_dir, key, value);
    else if (!npki_same_name(key, "hot_reload"))
        REFUSE(p, "unknown key \"%s\"; [normpack] takes plugin_dir and hot_reload", key);
    else if (p->seen_hot_reload)
        REFUSE(p, "%s is given twice; keep one", key);
    else if (!npki_parse_bool(value, &p->config->hot_reload))
        REFUSE(p, "hot_reload must be true or false, not \"%s\"", value);
    else
        p->seen_hot_reload = true;
}

static void set_in_section(parser *p, npki_section *section, const char *key, const char *value) {
    if (npki_same_name(key, "plugin")) {
        set_once(p, &section->plugin, key, value);
        section->plugin_line = p->line;
    } else if (npki_same_name(key, "codec")) {
        set_once(p, &section->codec, key, value);
    } else if (npki_spec_add(&section->spec, key, value, p->line, p->error) != NPK_OK) {
        p->status = NPK_ERROR_CONFIG;
    }
}

static int on_key(void *context, const char *section, const char *name, const char *word) {
    (void)section;
    parser *p = context;
    if (!word)
        return 0;
    p->pending = false;
    char padded_key[256];
    snprintf(padded_key, sizeof padded_key, "%s", name);
    /* The word came from just before the unseen rest, so there is room to rejoin them. */
    const char *key = npki_trim(padded_key);
    const char *value = bare_value(memcpy(p->unseen - strlen(word), word, strlen(word)));
    if (!value)
        REFUSE(p, "the quotes around the value of %s do not match", key);
    else if (!*value)
        REFUSE(p, "%.60s has no value; write %.60s = VALUE", key, key);
    else if (strlen(value) > LONGEST_VALUE)
        REFUSE(p, "the value of %s is too long; the limit is %d bytes", key, LONGEST_VALUE);
    else if (p->in_globals)
        set_global(p, key, value);
    else if (p->config->count)
        set_in_section(p, &p->config->sections[p->config->count - 1], key, value);
    else
        REFUSE(p, "%s comes before any section; put it under [normpack] or a codec's [NAME]", key);
    return 1;
}

static npk_status resolve_plugins(npki_config *config, const char *plugin_dir, npk_error *error) {
    char *directory = npki_join_path(config->path, npki_directory_length(config->path),
                                     plugin_dir ? plugin_dir : "");
    bool enough = directory != NULL;
    for (size_t i = 0; enough && i < config->count; i++) {
        char *written = config->sections[i].plugin;
        if (!written)
            continue;
        config->sections[i].plugin =
            npki_library_path(npki_join_path(directory, strlen(directory), written));
        enough = config->sections[i].plugin != NULL;
        free(written);
    }
    free(directory);
    return enough ? NPK_OK : npki_out_of_memory(error);
}

npk_status npki_config_parse(npki_config *config, FILE *file, npk_error *error) {
    parser p = {.config = config, .file = file, .error = error};
    int result = ini_parse_stream(next_line, &p, on_key, &p);
    if (result < 0)
        p.status = npki_out_of_memory(error);
    else if (p.pending)
        REFUSE(&p, "expected key = value, a [section] or a ; comment, not \"%.60s\"", p.text);

    if (p.status == NPK_OK) {
        p.status = resolve_plugins(config, p.plugin_dir, error);
    } else if (error) {
        error->status = p.status;
        npki_locate(error, p.line, "%s:%u", config->path, p.line);
    }
    free(p.buffer);
    free(p.plugin_dir);
    return p.status;
}

static npk_status read_file(npki_config *config, const char *path, npk_error *error) {
    if ((config->path = npki_absolute_path(path)) == NULL)
        return npki_no_path(error, NPK_ERROR_CONFIG, path);
    const char *reason;
    FILE *file = npki_open_file(config->path, &reason);
    if (!file && !reason)
        return npki_out_of_memory(error);
    if (!file) {
        npki_fail(error, NPK_ERROR_CONFIG, "%s", reason);
        npki_locate(error, 0, "cannot read the config %s", config->path);
        return NPK_ERROR_CONFIG;
    }
    const npk_status status = npki_config_parse(config, file, error);
    fclose(file);
    return status;
}

npk_status npki_config_read(npki_config *config, const char *path, npk_error *error) {
    npki_room room;
    const char *named = path ? path : npki_environment("NORMPACK_CONFIG", &room);
    const bool installed = !path && (!named || !*named);
    if (installed && !*NPK_INSTALLED_CONFIG)
        return npki_fail(error, NPK_ERROR_CONFIG,
                         "this build has no installed INI file; give the path of one, set "
                         "NORMPACK_CONFIG, or use NPK_REGISTRY_NO_INI with linked plugins");
    const npk_status status = read_file(config, installed ? NPK_INSTALLED_CONFIG : named, error);
    if (status == NPK_ERROR_CONFIG && !path && error && !error->line)
        npki_append(error->message, sizeof error->message, "; %s",
                    installed ? "install normpack, or set NORMPACK_CONFIG to an INI file"
                              : "NORMPACK_CONFIG must name an INI file");
    return status;
}
