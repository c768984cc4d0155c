/* The advice on a terminal. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "verdict.h"

static void print_wrapped(const char *sentence) {
    enum { WIDTH = 96 };
    char *clean = printable(sentence);
    const char *lead = "  - ";
    for (const char *at = clean; *at; lead = "    ") {
        const char *space = strlen(at) > WIDTH ? memrchr(at, ' ', WIDTH + 1) : NULL;
        const size_t length = space ? (size_t)(space - at) : strlen(at);
        printf("%s%.*s\n", lead, (int)length, at);
        at += length + !!space;
    }
    free(clean);
}

static void print_limits(const comparison *all) {
    printf("for %s", purpose_title(all->verdict->steps.purpose));
    if (all->field.budget || (all->verdict->found && !limits_error(&all->need)))
        printf(" in %u bits", all->verdict->budget);
    if (limits_error(&all->need))
        printf(" within %g degrees", all->need.max_error);
}

static void print_miss(const comparison *all) {
    fputs("\nNothing qualifies ", stdout);
    print_limits(all);
    fputs(".\nThe nearest miss: ", stdout);
    put_printable(nearest_miss(all->verdict)->form->spec, stdout);
    char *reason = miss_reason(all);
    char *sentence = text_of("%c%s.", toupper((unsigned char)*reason), reason + 1);
    putchar('\n');
    print_wrapped(sentence);
    free(sentence);
    free(reason);
}

void print_verdict(const comparison *all) {
    const verdict *given = all->verdict;
    if (!has_recommendation(all)) {
        print_miss(all);
        return;
    }
    fputs("\nRecommended ", stdout);
    print_limits(all);
    fputs(": ", stdout);
    put_printable(given->found->form->spec, stdout);
    putchar('\n');
    char **reasons = verdict_reasons(all);
    for (char **reason = reasons; *reason; reason++)
        print_wrapped(*reason);
    free_texts(reasons);
    putchar('\n');
    char **commands = commands_for(&given->steps, given->found, input_of(all));
    for (char **command = commands; *command; command++)
        printf("  %s\n", *command);
    free_texts(commands);
}
