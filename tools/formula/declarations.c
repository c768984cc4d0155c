#include "declarations.h"

#include <ctype.h>

#include "value.h"
#include <libs/shader/parse/parse.h>
#include <tools/base/support.h>

#define CLAIMS "exact_axes any_length filterable filterable_front foreign_format"
#define FLAWS "truncates drifts"
#define MEASURES "max_error_deg z_min z_max"
#define KEYS                                                                                       \
    "description version widths default_bits storages facing option fields requires spare_code "   \
    "has_spare_code " MEASURES " " CLAIMS " " FLAWS

symbol *declare_input(unit *u, const char *name, base_type base) {
    symbol *input = npks_variable(u, name, type_of(base, 1));
    if (input->name->meaning)
        npks_refuse(u, "\"%.60s\" is already declared", name);
    require_success(u);
    input->is_const = input->is_global = true;
    return input->name->meaning = input;
}

static char *in_capitals(unit *u, const char *name) {
    char *copy = npks_text(u, "%s", name);
    for (char *at = copy; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return copy;
}

static char *trimmed(unit *u, const char *text) {
    text += strspn(text, " \t\n");
    int length = (int)strlen(text);
    while (length && strchr(" \t", text[length - 1]))
        length--;
    return npks_text(u, "%.*s", length, text);
}

/* One of `words`, or any word if that is NULL. */
static const char *read_word(parser *p, const char *words) {
    if (p->in.token.kind != TOKEN_WORD || *p->in.token.word->text == '$' ||
        (words && !npks_is_among(p->in.token.word->text, words)))
        npks_expected(p, words ? npks_text(p->u, "one of: %s", words) : "a name");
    require_success(p->u);
    return npks_advance(&p->in).word->text;
}

/* Any number will do for another, so that 1 may stand for 1.0. */
static const node *read_value(parser *p, base_type base) {
    const node *e = npks_parse_expression(p, LEVEL_CHOICE);
    if (is_scalar(e->type) && is_integer(e->type) && base != BASE_BOOL)
        e = npks_convert(p->u, base, e);
    npks_require_type(p->u, e, type_of(base, 1), "this");
    if (e->has_calls)
        npks_refuse(p->u, "only built-in functions can be called here");
    require_success(p->u);
    return e;
}

static scalar read_constant(parser *p, base_type base) {
    const node *e = read_value(p, base);
    if (!e->is_constant || !npks_is_finite(e))
        npks_refuse(p->u, "this must be a finite constant");
    require_success(p->u);
    return e->value[0];
}

static uint32_t read_whole(parser *p, int32_t least, int32_t most) {
    const int32_t number = read_constant(p, BASE_INT).integer;
    if (number < least || number > most)
        npks_refuse(p->u, "this must be from %d to %d", least, most);
    require_success(p->u);
    return (uint32_t)number;
}

static float read_number(parser *p, base_type base) {
    enum { EXACT = 1 << 24 };
    return base == BASE_FLOAT  ? read_constant(p, base).real
           : base == BASE_BOOL ? (float)read_constant(p, base).bits
                               : (float)(int32_t)read_whole(p, -EXACT, EXACT);
}

static void end_line(parser *p) {
    if (p->in.token.kind != TOKEN_END)
        npks_expected(p, "the end of the line");
    require_success(p->u);
    p->u->blamed = (place){0, 0};
}

static void read_option(parser *p, const pragma *line, declared_option *option) {
    const char *type = read_word(p, "bool int float choice");
    const base_type base = *type == 'b' ? BASE_BOOL : *type == 'f' ? BASE_FLOAT : BASE_INT;
    option->type = *type == 'f' ? "REAL" : in_capitals(p->u, type);
    option->name = read_word(p, NULL);
    if (npks_is_among(in_capitals(p->u, option->name),
                      "PLUGIN CODEC VERSION BITS STORAGE PRECISE FACING"))
        npks_refuse(p->u, "every codec has \"%s\" already, so choose another name", option->name);
    option->constant = declare_input(p->u, npks_text(p->u, "$option_%s", option->name), base);
    option->help = trimmed(p->u, line->comment);
    npks_expect(p, "=");
    if (*type == 'c') {
        option->choices = "";
        do
            option->choices = npks_text(p->u, "%s\"%s\", ", option->choices, read_word(p, NULL));
        while (takes(p, ","));
    } else {
        option->default_value = read_number(p, base);
    }
    if (*type == 'i' || *type == 'f') {
        npks_expect(p, "from");
        option->minimum = read_number(p, base);
        npks_expect(p, "to");
        option->maximum = read_number(p, base);
        if (option->default_value < option->minimum || option->default_value > option->maximum)
            npks_refuse(p->u, "the default is outside this range");
    }
    if (p->in.token.kind == TOKEN_END && !*option->help)
        npks_refuse(p->u, "end this line with a // comment that says what the option does");
}

/* What follows the key, or NULL if the line has another. */
static const char *after_key(const pragma *line, const char *key) {
    const char *at = line->text + strspn(line->text, " \t\n");
    const size_t length = strspn(at, NPKS_WORD_CHARACTERS);
    return length == strlen(key) && strncmp(at, key, length) == 0 ? at + length : NULL;
}

static parser parser_of(unit *u, const pragma *line) {
    return (parser){
        .u = u, .in = npks_start_reading(u, line->text, "", true), .kind = SOURCE_PLUGIN};
}

void read_options(unit *u, const pragma *lines, declarations *to) {
    for (const pragma *line = lines; line; line = line->next) {
        if (!after_key(line, "option"))
            continue;
        parser p = parser_of(u, line);
        npks_advance(&p.in);
        if (to->option_count == NPK_OPTIONS_MAX)
            npks_refuse(u, "a codec has at most %d options", NPK_OPTIONS_MAX);
        require_success(u);
        read_option(&p, line, &to->options[to->option_count++]);
        end_line(&p);
    }
}

static void add_setting(unit *u, declarations *to, const char *format, const node *e) {
    setting **last = &to->settings;
    while (*last)
        last = &(*last)->next;
    *last = unit_memory(u, 1, sizeof **last);
    **last = (setting){format, e, NULL};
}

static void read_widths(parser *p, declarations *to) {
    do {
        const uint32_t least = read_whole(p, 8, 32);
        const uint32_t most = takes(p, "to") ? read_whole(p, (int32_t)least, 32) : least;
        const uint32_t step = takes(p, "by") ? read_whole(p, 1, 24) : 1;
        for (uint32_t bits = least; bits <= most; bits += step)
            to->widths |= NPK_WIDTH(bits);
    } while (takes(p, ","));
}

static void read_storages(parser *p, declarations *to) {
    do {
        const char letter = *read_word(p, "snorm unorm half");
        to->storages |= letter == 's'   ? NPK_STORAGE_SNORM
                        : letter == 'u' ? NPK_STORAGE_UNORM
                                        : NPK_STORAGE_HALF;
    } while (takes(p, ","));
}

static void read_fields(parser *p, declarations *to) {
    bool is_constant = true;
    do {
        const char *type = read_word(p, "snorm unorm half int uint unused");
        const bool is_used = strcmp(type, "unused") != 0;
        const node *width = read_value(p, BASE_UINT);
        to->field_count += is_used;
        if (to->field_count > 4)
            npks_refuse(p->u, "a code has at most 4 fields");
        is_constant &= width->is_constant;
        to->field_bits = is_constant ? to->field_bits + is_used * width->value[0].bits : 0;
        add_setting(p->u, to,
                    npks_text(p->u, "top = formula_field(instance, top, %s%s, @);",
                              is_used ? "NPK_FIELD_" : "", is_used ? in_capitals(p->u, type) : "0"),
                    width);
    } while (takes(p, ","));
    if (is_constant && (to->field_bits < 8 || to->field_bits > 32))
        npks_refuse(p->u, "these fields hold %u bits, and a code has 8 to 32", to->field_bits);
}

/* The lines whose values may follow from the spec. */
static void read_setting(parser *p, const pragma *line, const char *key, declarations *to) {
    unit *u = p->u;
    const bool is_flaw = npks_is_among(key, FLAWS);
    if (is_flaw || npks_is_among(key, CLAIMS)) {
        add_setting(u, to,
                    npks_text(u, "instance->%s |= @ & NPK_%s_%s;", is_flaw ? "flaws" : "claims",
                              is_flaw ? "FLAW" : "CLAIM", in_capitals(u, key)),
                    p->in.token.kind == TOKEN_END ? npks_number(u, type_of(BASE_BOOL, 1), 1)
                                                  : read_value(p, BASE_BOOL));
    } else if (npks_is_among(key, MEASURES)) {
        add_setting(u, to, npks_text(u, "instance->%s = @;", key), read_value(p, BASE_FLOAT));
    } else if (strcmp(key, "spare_code") == 0) {
        add_setting(u, to, "spare = @;", read_value(p, BASE_UINT));
    } else if (strcmp(key, "has_spare_code") == 0) {
        add_setting(u, to, "may_have_spare = @;", read_value(p, BASE_BOOL));
    } else {
        const node *condition = read_value(p, BASE_BOOL);
        char *text = trimmed(u, *line->comment ? line->comment : after_key(line, key));
        add_setting(u, to,
                    npks_text(u, "if (!@) return \"it requires \" %s;", string_literal(u, text)),
                    condition);
    }
}

void read_declarations(unit *u, const pragma *lines, declarations *to) {
    const char *seen = "";
    for (const pragma *line = lines; line; line = line->next) {
        if (after_key(line, "description"))
            to->description = trimmed(u, after_key(line, "description"));
        if (after_key(line, "description") || after_key(line, "option"))
            continue;
        parser p = parser_of(u, line);
        const char *key = read_word(&p, KEYS);
        if (npks_is_among(key, seen) && strcmp(key, "requires") != 0)
            npks_refuse(u, "\"%s\" is already declared", key);
        seen = npks_text(u, "%s %s", key, seen);
        if (strcmp(key, "version") == 0)
            to->version = read_whole(&p, 1, INT32_MAX);
        else if (strcmp(key, "default_bits") == 0)
            to->default_bits = read_whole(&p, 8, 32);
        else if (strcmp(key, "widths") == 0)
            read_widths(&p, to);
        else if (strcmp(key, "storages") == 0)
            read_storages(&p, to);
        else if (strcmp(key, "fields") == 0)
            read_fields(&p, to);
        else if (strcmp(key, "facing") != 0)
            read_setting(&p, line, key, to);
        else if (!(to->faces_away = takes(&p, "-")) && !takes(&p, "+"))
            npks_expected(&p, "+z or -z");
        else
            npks_expect(&p, "z");
        end_line(&p);
    }
}
