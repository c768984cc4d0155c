#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <normpack/plugin.h>
#include <tools/formats/io/output.h>

#include "cli.h"

/* Each file's name and then its text, every one ended by a NUL; an empty name ends the list. */
static const unsigned char c_project[] = {
#include <plugins/template/files.inc>
    0};
static const unsigned char formula_project[] = {
#include <plugins/template/formula/files.inc>
    0};

typedef struct {
    const char *placeholder, *text;
} substitution;

static char *filled_in(const char *text, const substitution *substitutions) {
    char *result;
    FILE *stream = open_text(&result);
    while (*text) {
        const substitution *match = substitutions;
        while (match->placeholder &&
               strncmp(text, match->placeholder, strlen(match->placeholder)) != 0)
            match++;
        if (match->placeholder) {
            fputs(match->text, stream);
            text += strlen(match->placeholder);
        } else {
            fputc(*text++, stream);
        }
    }
    fclose(stream);
    return result;
}

/* The directory's last name, to free. */
static char *codec_name(const char *directory) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    char *path = realpath(directory, NULL);
    if (!path)
        path = text_of("%s", directory);
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/';)
        path[--end] = '\0';
    char *name = text_of("%s", file_name(path));
    free(path);
    if (!isalpha((unsigned char)*name) || name[strspn(name, allowed)] ||
        strlen(name) > NPK_NAME_MAX || strcasecmp(name, "normpack") == 0)
        stop("the directory gives the codec its name, and \"%s\" will not do: start with a letter, "
             "use up to %d ASCII letters, digits, '_' and '-', and avoid \"normpack\"",
             name, NPK_NAME_MAX);
    return name;
}

/* Goes into a shell's double quotes inside a Makefile, so an entry that could leave them is
 * dropped. */
static char *search_path(void) {
    const char *inherited = getenv("PKG_CONFIG_PATH");
    if (!inherited || !*inherited || strpbrk(inherited, "\"$`\\#\n"))
        return text_of("%s", PKG_CONFIG_DIR);
    return text_of("%s:%s", inherited, PKG_CONFIG_DIR);
}

/* Every file is written before any is committed, so that a failure leaves nothing. */
static void write_project(const unsigned char *project, const char *directory,
                          const substitution *substitutions) {
    output **files = NULL;
    size_t count = 0;
    make_output_folder(directory);
    for (const char *next = (const char *)project; *next; count++) {
        const char *text = next + strlen(next) + 1;
        char *name = filled_in(next, substitutions), *path = text_of("%s/%s", directory, name);
        if (lstat(path, &(struct stat){0}) == 0)
            stop("%s exists already; choose another directory", path);
        char *content = filled_in(text, substitutions);
        files = grow(files, count, sizeof(output *));
        files[count] = open_output(path, "a file of the project");
        write_output(files[count], content, strlen(content));
        flush_output(files[count]);
        free(content);
        free(path);
        free(name);
        next = text + strlen(text) + 1;
    }
    for (size_t i = 0; i < count; i++)
        commit_output(files[i]);
    free(files);
}

static int run(const arguments *given) {
    const char *directory = given->operands[0];
    const bool is_formula = flag_value(given, "formula");
    const unsigned char *project = is_formula ? formula_project : c_project;
    char *name = codec_name(directory), *identifier = text_of("%s", name), *search = search_path();
    for (char *dash; (dash = strchr(identifier, '-')) != NULL;)
        *dash = '_';
    const substitution substitutions[] = {
        {"template_id", identifier}, {"template_search_path", search}, {"template", name}, {0}};
    write_project(project, directory, substitutions);
    printf("Wrote the codec %s. Go to %s, put your formula in %s.%s, and run:\n"
           "  make check     builds %s.so and validates it\n"
           "  make compare   ranks it among the others\n",
           name, directory, name, is_formula ? "glsl" : "c", name);
    free(search);
    free(identifier);
    free(name);
    return EXIT_SUCCESS;
}

static const flag flags[] = {
    {.name = "formula", .help = "one GLSL file, for SIMD and every shader; without it, C loops"},
    {0},
};

const command new_command = {
    .name = "new",
    .usage = "[--formula] DIR",
    .summary = "Write a working plugin project, named after its directory",
    .example = "normpack new --formula my-codec && make -C my-codec check",
    .flags = flags,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
