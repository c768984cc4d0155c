#include "recipe.h"

#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>

#include <tools/base/catalog.h>
#include <tools/base/text.h>

static bool is_plain(const char *word) {
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                               "0123456789+,-./:=@_";
    return *word && *word != '=' && !word[strspn(word, safe)];
}

/* Quotes cannot keep a control character from the terminal, so printf spells such a word. */
static void put_word(FILE *line, const char *word) {
    char *shown = printable(word);
    const bool is_shown = strcmp(shown, word) == 0 && !strpbrk(word, "\n\t");
    free(shown);
    if (is_plain(word)) {
        fprintf(line, " %s", word);
        return;
    }
    fputs(is_shown ? " '" : " \"$(printf '", line);
    for (const char *at = word; *at; at++) {
        if (is_shown && *at == '\'')
            fputs("'\\''", line);
        else if (is_shown || (*at != '-' && is_plain((const char[]){*at, 0})))
            fputc(*at, line);
        else
            fprintf(line, "\\%03o", (unsigned char)*at);
    }
    fputs(is_shown ? "'" : "')\"", line);
}

/* Frees the word. */
static void put_own_word(FILE *line, char *word) {
    put_word(line, word);
    free(word);
}

static char *as_operand(const char *word) {
    return text_of("%s%s", word[0] == '-' && word[1] ? "./" : "", word);
}

static void put_program(FILE *line, const char *command) {
    fputs("normpack", line);
    if (config_path) {
        fputs(" --config", line);
        put_word(line, config_path);
    }
    fprintf(line, " %s", command);
}

/* A baked map has two unsigned channels of 8 or 16 bits. */
static bool bakes(const ranking *steps, const choice *answer) {
    const char *target = answer->place.target;
    return steps->all->data->width && mixes(steps->purpose) && steps->purpose.use != USE_VERTEX &&
           (strcmp(target, "RG8") == 0 || strcmp(target, "RG16") == 0);
}

static void put_output(FILE *line, const char *flag, const char *input, const char *extension) {
    const char *name = strcmp(input, "-") == 0 ? "normals" : basename(input);
    const char *dot = strrchr(name, '.');
    const int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    fprintf(line, " %s", flag);
    put_own_word(line, text_of("%.*s-codes.%s", stem, name, extension));
}

static char *pack_command(const ranking *steps, const choice *answer, recipe_input input) {
    char *text;
    FILE *line = open_text(&text);
    fputs(input.path ? "" : "echo 0 0.6 -0.8 | ", line);
    put_program(line, "pack --codec");
    put_word(line, answer->form->spec);
    put_own_word(line, as_operand(input.path ? input.path : "-"));
    for (char **word = input.flags; word && *word; word++)
        put_word(line, *word);
    if (!input.path) {
        fputs(" -o -", line);
    } else if (bakes(steps, answer)) {
        put_output(line, "-o", input.path, "png");
    } else {
        put_output(line, "-o", input.path, "bin");
        put_output(line, "--index", input.path, "json");
    }
    fclose(line);
    return text;
}

static bool has_shader(const npk_codec *codec) {
    char *snippet;
    const bool has = npk_shader_text(&snippet, codec, NPK_LANGUAGE_GLSL, NULL, NULL) == NPK_OK;
    npk_shader_free(snippet);
    return has;
}

static char *shader_command(const choice *answer) {
    char *text;
    FILE *line = open_text(&text);
    put_program(line, "shader");
    put_own_word(line, as_operand(answer->form->spec));
    fprintf(line, " --lang glsl%s > normpack-%s.glsl",
            answer->place.shares_texel ? " --target rgb10a2" : "",
            npk_codec_scheme(answer->form->codec)->name);
    fclose(line);
    return text;
}

char **commands_for(const ranking *steps, const choice *answer, recipe_input input) {
    char **commands = NULL;
    append_text(&commands, pack_command(steps, answer, input));
    if (has_shader(answer->form->codec))
        append_text(&commands, shader_command(answer));
    return commands;
}

static size_t folder_length(const char *path) { return (size_t)(strrchr(path, '/') + 1 - path); }

/* The file's name alone if it lies with most of the others, in plugin_dir; else its whole path. */
static char *as_configured(const npk_registry *registry, const char *path) {
    const size_t length = folder_length(path);
    size_t others = 0, beside = 0;
    for (size_t i = 0; i < npk_registry_count(registry); i++) {
        const char *other = npk_registry_plugin(registry, i);
        if (!other || strcmp(other, path) == 0)
            continue;
        others++;
        beside += folder_length(other) == length && strncmp(other, path, length) == 0;
    }
    return text_of("%s", 2 * beside > others ? path + length : path);
}

static char *plugin_file(const char *spec) {
    char *path = spec_path(spec), *file = path ? realpath(path, NULL) : NULL;
    free(path);
    if (file)
        return file;
    npk_registry *registry = open_config();
    spec += strspn(spec, " ");
    const size_t length = strcspn(spec, ": ");
    for (size_t i = 0; !file && i < npk_registry_count(registry); i++) {
        const char *name = npk_registry_name(registry, i);
        if (strncasecmp(name, spec, length) == 0 && !name[length])
            file = as_configured(registry, npk_registry_plugin(registry, i));
    }
    npk_registry_close(registry);
    /* A canonical spec may name a codec that no section is named after. */
    return file ? file : text_of("%.*s.so", (int)length, spec);
}

char *section_for(const form *one) {
    char *section, *plugin = plugin_file(one->spec);
    FILE *text = open_text(&section);
    fprintf(text, "[normals]\nplugin = %s\ncodec = ", plugin);
    for (const char *at = npk_codec_spec(one->codec); *at; at++) {
        if (*at == '=')
            fputs(" = ", text);
        else
            fputc(*at == ':' || *at == ',' ? '\n' : *at, text);
    }
    fputc('\n', text);
    fclose(text);
    free(plugin);
    return section;
}
