/* The answer on a terminal. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "reasons.h"
#include "recipe.h"

enum { WIDTH = 96 };

/* The length of the first line: up to its last space, if the text is too long for one. */
static size_t line_length(const char *text) {
    size_t length = strlen(text) > WIDTH ? WIDTH : 0;
    while (length && text[length] != ' ')
        length--;
    return length ? length : strlen(text);
}

static void print_wrapped(const char *sentence) {
    char *clean = printable(sentence);
    const char *lead = "  - ";
    for (const char *at = clean; *at; lead = "    ") {
        const size_t length = line_length(at);
        printf("%s%.*s\n", lead, (int)length, at);
        at += length + (at[length] == ' ');
    }
    free(clean);
}

/* Frees the clause. */
static void print_sentence(char *clause) {
    char *sentence = text_of("%c%s.", toupper((unsigned char)*clause), clause + 1);
    print_wrapped(sentence);
    free(sentence);
    free(clause);
}

static void print_limits(const comparison *all) {
    printf("for %s", purpose_title(all->ranked.purpose));
    if (all->codecs.budget || (!all->found->unsuited && !limits_error(&all->need)))
        printf(" in %u bits", all->budget);
    if (limits_error(&all->need))
        printf(" within %g degrees", all->need.max_error);
}

static void print_spec(const choice *one) {
    fputs(": ", stdout);
    put_printable(one->form->spec, stdout);
    putchar('\n');
}

/* Frees the commands. */
static void print_commands(const char *heading, char **commands) {
    if (commands)
        printf("\n%s", heading);
    for (char **command = commands; command && *command; command++)
        printf("  %s\n", *command);
    free_texts(commands);
}

void print_answer(const comparison *all) {
    fputs(all->qualifies ? "Recommended " : "Nothing qualifies ", stdout);
    print_limits(all);
    if (!all->qualifies) {
        fputs(".\nThe nearest miss", stdout);
        print_spec(all->found);
        print_sentence(miss_reason(all));
        return;
    }
    print_spec(all->found);
    char **reasons = answer_reasons(all);
    for (char **reason = reasons; *reason; reason++)
        print_wrapped(*reason);
    free_texts(reasons);
    print_commands(
        "", commands_for(&all->ranked, all->found, (recipe_input){.flags = all->read_flags}));
    if (is_for_meshes(all->ranked.purpose))
        print_commands("Or make the glTF itself smaller, in a standard form that viewers load:\n",
                       gltf_commands(&all->data, false));
    if (all->other) {
        printf("\nWith --prefer %s", preference_name(other_preference(all->prefer)));
        print_spec(all->other);
        print_sentence(summary_of(&all->ranked, all->other));
    }
}
