#include "recipe.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <normpack/shader.h>

#include <tools/base/catalog.h>
#include <tools/base/text.h>
#include <tools/formats/io/input.h>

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

/* The length of a file's name without its extension. */
static size_t stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) : strlen(name);
}

/* One of the files, as the commands name it. */
typedef struct {
    const char *path;
    char *stem; /* of its outputs, which no other file's share */
    char **flags;
} recipe_file;

static char *output_stem(const dataset *data, size_t index) {
    const char *path = data->files[index].path;
    const char *name = strcmp(path, "-") == 0 ? "normals" : file_name(path);
    const size_t length = stem_length(name);
    for (size_t i = 0; i < index; i++) {
        const char *other = file_name(data->files[i].path);
        if (stem_length(other) == length && strncasecmp(other, name, length) == 0)
            return text_of("%.*s-%zu-codes", (int)length, name, index + 1);
    }
    return text_of("%.*s-codes", (int)length, name);
}

static void put_output(FILE *line, const char *flag, recipe_file file, const char *extension) {
    char *name = text_of("%s.%s", file.stem, extension);
    fprintf(line, " %s", flag);
    put_own_word(line, as_operand(name));
    free(name);
}

/* A baked map has two unsigned channels of 8 or 16 bits. */
static bool bakes(const ranking *among, const choice *one) {
    const char *target = one->place.target;
    return is_maps(among->all->data) && mixes(among->purpose) && among->purpose.use != USE_VERTEX &&
           (strcmp(target, "RG8") == 0 || strcmp(target, "RG16") == 0);
}

/* They count in its promised error, so `pack` need not refuse them. */
static bool leaves_some_outside(const ranking *among, const choice *one) {
    return degrees_outside(&among->all->data->reach, one->form->codec) > 0;
}

static char *pack_command(const ranking *among, const choice *one, recipe_file file) {
    char *text;
    FILE *line = open_text(&text);
    fputs(file.path ? "" : "echo 0 0.6 -0.8 | ", line);
    put_program(line, one->form->is_in_blocks ? "texture" : "pack");
    if (!one->form->is_in_blocks || !one->form->is_plain_xy) {
        fputs(" --codec", line);
        put_word(line, one->form->spec);
    }
    put_own_word(line, as_operand(file.path ? file.path : "-"));
    for (char **word = file.flags; word && *word; word++)
        put_word(line, *word);
    if (among->scope == ON_DATA && !one->form->is_in_blocks && leaves_some_outside(among, one))
        fputs(" --allow-outside", line);
    if (!file.path) {
        fputs(" -o -", line);
    } else if (one->form->is_in_blocks) {
        put_output(line, "-o", file, "ktx2");
    } else if (bakes(among, one)) {
        put_output(line, "-o", file, "png");
    } else {
        put_output(line, "-o", file, "bin");
        put_output(line, "--index", file, "json");
    }
    fclose(line);
    return text;
}

static recipe_file file_at(const ranking *among, recipe_input input, size_t index) {
    const dataset *data = among->all->data;
    const char *path = data->files[index].path;
    return (recipe_file){input.hides_folders ? file_name(path) : path, output_stem(data, index),
                         input.flags};
}

char **pack_commands(const ranking *among, const choice *one, recipe_input input) {
    char **commands = NULL;
    if (!among->all->data->file_count)
        append_text(&commands, pack_command(among, one, (recipe_file){0}));
    for (size_t i = 0; i < among->all->data->file_count; i++) {
        const recipe_file file = file_at(among, input, i);
        append_text(&commands, pack_command(among, one, file));
        free(file.stem);
    }
    return commands;
}

char *gltf_command(const char *path, const char *frame_spec, uint32_t tangent_bits) {
    if (!has_extension(path, ".gltf .glb"))
        return NULL;
    char *text;
    FILE *line = open_text(&text);
    fputs("normpack-gltf", line);
    put_own_word(line, as_operand(path));
    char *output = text_of("%.*s-packed.glb", (int)stem_length(path), path);
    put_own_word(line, as_operand(output));
    free(output);
    if (frame_spec) {
        fputs(" --frames --codec", line);
        put_word(line, frame_spec);
        fprintf(line, " --tangent-bits %u", tangent_bits);
    }
    fclose(line);
    return text;
}

char **gltf_commands(const dataset *data, bool hides_folders) {
    char **commands = NULL;
    for (size_t i = 0; i < data->file_count; i++) {
        const char *path = data->files[i].path;
        char *command = gltf_command(hides_folders ? file_name(path) : path, NULL, 0);
        if (command)
            append_text(&commands, command);
    }
    return commands;
}

const shader_language shader_languages[SHADER_LANGUAGES] = {
    {NPK_LANGUAGE_GLSL, "GLSL", "glsl", "glsl"},
    {NPK_LANGUAGE_HLSL, "HLSL", "hlsl", "hlsl"},
    {NPK_LANGUAGE_WGSL, "WGSL", "wgsl", "wgsl"},
    {NPK_LANGUAGE_MSL, "Metal", "msl", "metal"},
    {NPK_LANGUAGE_C, "C", "c", "h"}};

uint32_t snippet_target(const choice *one, const shader_language *language) {
    return one->place.access == IN_RG_OF_1010 && language->id != NPK_LANGUAGE_C
               ? NPK_TARGET_RGB10_A2
               : 0;
}

char *snippet_command(const choice *one, const shader_language *language) {
    char *text;
    FILE *line = open_text(&text);
    put_program(line, "shader");
    put_own_word(line, as_operand(one->form->spec));
    fprintf(line, " --lang %s%s > normpack-%s.%s", language->flag,
            snippet_target(one, language) ? " --target rgb10a2" : "",
            npk_codec_scheme(one->form->codec)->name, language->extension);
    fclose(line);
    return text;
}

char **commands_for(const ranking *among, const choice *one, recipe_input input) {
    char **commands = pack_commands(among, one, input);
    if (ops_of(one->form, one->place.access).has_shader)
        append_text(&commands, snippet_command(one, shader_languages));
    return commands;
}

static char *configured_plugin(const char *spec) {
    char *file = NULL;
    npk_registry *registry = open_config();
    spec += strspn(spec, " ");
    const size_t length = strcspn(spec, ": ");
    for (size_t i = 0; !file && i < npk_registry_count(registry); i++) {
        const char *name = npk_registry_name(registry, i);
        if (strncasecmp(name, spec, length) == 0 && !name[length])
            file = text_of("%s", npk_registry_plugin(registry, i));
    }
    npk_registry_close(registry);
    /* A canonical spec may name a codec that no section is named after. */
    return file ? file : text_of("%.*s.so", (int)length, spec);
}

/* A whole path, so that the section loads from any folder. */
static char *plugin_file(const char *spec) {
    char *path = spec_path(spec);
    path = path ? path : configured_plugin(spec);
    char *whole = realpath(path, NULL);
    if (!whole)
        return path;
    free(path);
    return whole;
}

char *section_for(const form *one) {
    char *section, *plugin = plugin_file(one->spec);
    FILE *text = open_text(&section);
    /* Quotes keep a " #" or " ;" from starting a comment. */
    const char *quote = !strpbrk(plugin, "#;") ? "" : strchr(plugin, '"') ? "'" : "\"";
    fprintf(text, "[normals]\nplugin = %s%s%s\ncodec = ", quote, plugin, quote);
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
