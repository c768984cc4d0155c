/* mutate FILE lists the mutants of a C file, as "NUMBER LINE: OLD -> NEW". mutate FILE NUMBER
 * prints that one. A mutant has one operator, comparison or constant of a function's body changed.
 */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Longer ones first. Binary operators stand between spaces. */
static const char *const changes[][3] = {
    {" += ", " -= "},       {" << ", " >> "},           {" >> ", " << "},
    {" <= ", " < ", " > "}, {" == ", " != "},           {" && ", " || "},
    {" + ", " - ", " * "},  {" - ", " + ", " * "},      {" * ", " / ", " + "},
    {" / ", " * "},         {" < ", " <= ", " > "},     {" & ", " | ", " ^ "},
    {" | ", " & "},         {" ^ ", " | ", " & "},      {"_min(", "_max("},
    {"_max(", "_min("},     {"_less(", "_less_equal("},
};

typedef struct {
    const char *source;
    long wanted, count; /* `wanted` is -1 to list them */
} mutator;

static void offer(mutator *all, const char *at, size_t length, const char *replacement) {
    size_t line = 1;
    for (const char *before = all->source; before < at; before++)
        line += *before == '\n';
    if (all->wanted < 0)
        printf("%ld %zu: %.*s -> %s\n", all->count, line, (int)length, at, replacement);
    else if (all->wanted == all->count)
        printf("%.*s%s%s", (int)(at - all->source), all->source, replacement, at + length);
    all->count++;
}

/* A whole number goes up and down by one; a fraction is doubled, and moved by a hundredth. */
static size_t offer_numbers(mutator *all, const char *at) {
    char *end, text[64];
    const double value = strtod(at, &end);
    const size_t length = (size_t)(end - at);
    const bool is_fraction = memchr(at, '.', length) || memchr(at, 'p', length);
    const double others[] = {is_fraction ? value * 2 + (value == 0) : value + 1,
                             is_fraction ? value * 0.99 - (value == 0) / 100.0 : value - 1};
    for (size_t i = 0; i < 2; i++) {
        snprintf(text, sizeof text, is_fraction ? "%#.9g" : "%.0f", others[i]);
        offer(all, at, length, text);
    }
    return length;
}

static size_t offer_operators(mutator *all, const char *at) {
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        const size_t length = strlen(changes[i][0]);
        if (strncmp(at, changes[i][0], length) != 0)
            continue;
        for (size_t k = 1; k < 3 && changes[i][k]; k++)
            offer(all, at, length, changes[i][k]);
        return length;
    }
    return 1;
}

int main(int argc, char **argv) {
    static char source[1 << 16];
    FILE *file = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!file || !fread(source, 1, sizeof source - 1, file) || fclose(file) != 0)
        return fputs("usage: mutate FILE [NUMBER]\n", stderr), 2;
    mutator all = {source, argc > 2 ? strtol(argv[2], NULL, 10) : -1, 0};
    int depth = 0; /* of braces, within a function */
    for (const char *at = source; *at;) {
        if (strncmp(at, "/*", 2) == 0 && strstr(at, "*/"))
            at = strstr(at, "*/") + 2;
        else if (*at == '#')
            at += strcspn(at, "\n");
        else if (*at == '{' || *at == '}')
            depth += *at++ == '}' ? -(depth > 0) : depth || (at - source > 2 && at[-3] == ')');
        else if (depth && isdigit((unsigned char)*at) && !isalnum((unsigned char)at[-1]) &&
                 at[-1] != '_')
            at += offer_numbers(&all, at);
        else
            at += depth ? offer_operators(&all, at) : 1;
    }
    return 0;
}
