#include "source.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "plugin-c.h"
#include "value.h"
#include <libs/shader/parse/parse.h>
#include <tools/base/support.h>

typedef struct {
    unit *u;
    const char *folder;
    pragma **next_pragma;
    piece **next_piece;
    char **included;
} file_reader;

char *read_formula_text(const char *path) {
    enum { LARGEST = 1 << 20 };
    char *source = allocate(LARGEST + 2, 1);
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(source, 1, LARGEST + 1, file) : 0;
    if (!file || ferror(file))
        stop("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    if (size > LARGEST || strlen(source) < size)
        stop("%s is not a formula, which is UTF-8 text of at most 1 MiB", path);
    return source;
}

/* Puts text at its line and column, so that the parser's messages have them right. */
static const char *placed(unit *u, place at, const char *text, size_t length) {
    char *all = unit_memory(u, at.line + at.column + length, 1);
    memset(all, '\n', at.line - 1);
    memset(all + at.line - 1, ' ', at.column - 1);
    memcpy(all + at.line + at.column - 2, text, length);
    return all;
}

/* What follows `#WORD` at the start of a line, or NULL. */
static char *directive(char *line, const char *name) {
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    const size_t length = strspn(line, NPKS_WORD_CHARACTERS);
    return length == strlen(name) && strncmp(line, name, length) == 0 ? line + length : NULL;
}

static bool ends_in_comment(const char *at, const char *end, bool is_comment) {
    for (; at < end && (is_comment || at[0] != '/' || at[1] != '/'); at++)
        if (strncmp(at, is_comment ? "*/" : "/*", 2) == 0)
            is_comment = !is_comment, at++;
    return is_comment;
}

static void add_pragma(file_reader *r, place at, const char *text, const char *end) {
    const char *comment = text;
    while (comment < end && !(strchr(" \t", comment[0]) && strncmp(comment + 1, "//", 2) == 0))
        comment++;
    pragma *made = unit_memory(r->u, 1, sizeof *made);
    made->text = placed(r->u, at, text, (size_t)(comment - text));
    comment += comment < end ? 3 : 0;
    made->comment = npks_text(r->u, "%.*s", (int)(end - comment), comment);
    *r->next_pragma = made;
    r->next_pragma = &made->next;
}

static void add_piece(file_reader *r, const char *path, uint32_t line, const char *start,
                      const char *end) {
    piece *made = unit_memory(r->u, 1, sizeof *made);
    *made = (piece){path, npks_text(r->u, "%.*s", (int)(end - start), start), line, NULL};
    *r->next_piece = made;
    r->next_piece = &made->next;
}

/* NULL if it was included before. */
static const char *helper_named(file_reader *r, const char *text) {
    text += strspn(text, " \t");
    const int length = strncmp(text, "<kit/", 5) ? 0 : (int)strspn(text + 5, NPKS_LETTERS "-");
    const char *path = npks_text(r->u, "%s/%.*s.glsl", r->folder, length, length ? text + 5 : "");
    if (!length || strncmp(text + 5 + length, ".glsl>", 6) != 0 || access(path, F_OK) != 0)
        npks_refuse(r->u, "#include takes <kit/NAME.glsl>, for one of the files in %s", r->folder);
    require_success(r->u);
    for (char **seen = r->included; seen && *seen; seen++)
        if (strcmp(*seen, path) == 0)
            return NULL;
    append_text(&r->included, text_of("%s", path));
    return path;
}

/* NOLINTNEXTLINE(misc-no-recursion): no file is read twice */
static void read_file(file_reader *r, const char *path) {
    char *text = read_formula_text(path);
    char *start = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0), *line = start;
    bool is_comment = false;
    uint32_t first_line = 1;
    for (uint32_t number = 1; *line; number++) {
        char *end = line + strcspn(line, "\r\n"),
             *next = end + (*end != 0) + !strncmp(end, "\r\n", 2);
        char *declared = is_comment ? NULL : directive(line, "pragma");
        const char *included = is_comment ? NULL : directive(line, "include");
        if (declared)
            add_pragma(r, (place){number, (uint32_t)(declared - line) + 1}, declared, end);
        /* Nor does a shader need the declarations that are commented out. */
        if (declared || (!is_comment && !strncmp(line, "//", 2) && directive(line + 2, "pragma")))
            memset(line, ' ', (size_t)(end - line));
        if (included) {
            add_piece(r, path, first_line, start, line);
            r->u->blamed = (place){number, 1};
            const char *helper = helper_named(r, included);
            if (helper)
                read_file(r, helper);
            start = end;
            first_line = number;
        }
        is_comment = ends_in_comment(line, end, is_comment);
        line = next;
    }
    add_piece(r, path, first_line, start, line);
    free(text);
}

static const char *with_builtin_prefix(unit *u, const char *text) {
    u->line.length = 0;
    for (; *text; text++)
        npks_add(&u->line, *text == '$' ? BUILTIN_PREFIX : "%c", *text);
    return npks_text(u, "%s", npks_contents(u, &u->line));
}

/* The form of a scalar function for vectors of `size`. */
static const char *vector_form(unit *u, const char *name, int size, bool takes_two) {
    const char *calls = "";
    for (int i = 0; i < size; i++)
        calls = npks_text(u, takes_two ? "%s%s$%s(a.%c, b.%c)" : "%s%s$%s(a.%c)", calls,
                          i ? ", " : "", name, "xyzw"[i], "xyzw"[i]);
    return npks_text(u, "vec%d $%s(vec%d a%s) { return vec%d(%s); }\n", size, name, size,
                     takes_two ? npks_text(u, ", vec%d b", size) : "", size, calls);
}

/* Every formula starts with this, under names that stand in for GLSL's and clash with none. */
static void add_trigonometry(file_reader *r, piece *const *first) {
    static const char *const names[] = {"atan", "atan", "sin", "cos", "tan", "asin", "acos"};
    const char *path = npks_text(r->u, "%s/formula/trigonometry.glsl", r->folder), *forms = "";
    read_file(r, path);
    for (size_t k = 0; k < COUNT_OF(names); k++)
        for (int size = 2; size <= 4; size++)
            forms = npks_text(r->u, "%s%s", forms, vector_form(r->u, names[k], size, k == 0));
    add_piece(r, path, 1, forms, forms + strlen(forms));
    for (piece *one = *first; one; one = one->next)
        one->text = with_builtin_prefix(r->u, one->text);
    free_texts(r->included);
    r->included = NULL;
}

formula_source read_formula(unit *u, const char *folder) {
    formula_source source = {NULL, NULL};
    file_reader r = {u, folder, &source.pragmas, &source.pieces, NULL};
    add_trigonometry(&r, &source.pieces);
    read_file(&r, u->origin);
    free_texts(r.included);
    return source;
}

void parse_pieces(unit *u, const piece *pieces, block *program) {
    const char *origin = u->origin;
    for (; pieces; pieces = pieces->next) {
        u->origin = pieces->path;
        npks_parse(u, program,
                   placed(u, (place){pieces->first_line, 1}, pieces->text, strlen(pieces->text)),
                   SOURCE_PLUGIN, "");
        require_success(u);
    }
    u->origin = origin;
}
