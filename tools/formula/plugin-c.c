#include "plugin-c.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <kit/formula/state.h>

#include "declarations.h"
#include "trace.h"
#include <libs/shader/lower/prune.h>
#include <libs/shader/program.h>
#include <tools/base/support.h>

/* Up to so many operations in all, a formula gains from kernels. */
enum { SHORT_FORMULA = 120 };

typedef struct {
    unit *u;
    const char *name, *id;
    formula_source source;
    declarations declared;
    block program;
    uint32_t global_count;
    symbol *there, *back;
    uint32_t reads;
    uint32_t components; /* 0 for codes of its own */
} formula;

static void read_names(formula *f, const char *path) {
    const char *file = file_name(path), *ending = strrchr(file, '.');
    char *id = npks_text(f->u, "formula_%.*s", ending ? (int)(ending - file) : 0, file);
    f->name = npks_text(f->u, "%.*s", (int)strcspn(file, "."), file);
    for (char *at = id; (at = strpbrk(at, "-."));)
        *at = '_';
    if (!ending || !*f->name || id[strspn(id, NPKS_WORD_CHARACTERS)])
        stop("%s gives the codec its name: call it NAME.glsl or NAME.v1.glsl, with ASCII letters, "
             "digits, '_' and '-'",
             path);
    f->id = id;
}

static void find_functions(formula *f) {
    unit *u = f->u;
    const data_type normal = type_of(BASE_FLOAT, 3);
    const bool has_codes = npks_symbol_named(u, "$to_code") || npks_symbol_named(u, "$from_code");
    const char *there = has_codes ? "$to_code" : "$encode",
               *back = has_codes ? "$from_code" : "$decode";
    f->components = has_codes ? 0 : npks_function_named(u, there, normal, normal) ? 3 : 2;
    const data_type stored = has_codes ? type_of(BASE_UINT, 1) : type_of(BASE_FLOAT, f->components);
    if (!has_codes && !npks_symbol_named(u, there) && !npks_symbol_named(u, back))
        npks_refuse(u, "it must define $encode and $decode, or $to_code and $from_code");
    npks_require_pair(u, there, back, stored);
    require_success(u);
    f->there = npks_function_named(u, there, stored, normal);
    f->back = npks_function_named(u, back, normal, stored);
    npks_keep(u, f->there);
    npks_keep(u, f->back);
}

static void read_all(formula *f, const char *folder) {
    unit *u = f->u;
    f->source = read_formula(u, folder);
    u->blamed = (place){0, 0};
    declare_input(u, "$bits", BASE_INT)->slot = STATE_BITS;
    declare_input(u, "$storage", BASE_INT)->slot = STATE_STORAGE;
    declare_input(u, "$precise", BASE_BOOL)->slot = STATE_PRECISE;
    read_options(u, f->source.pragmas, &f->declared);
    for (uint32_t i = 0; i < f->declared.option_count; i++)
        f->declared.options[i].constant->slot = STATE_OPTIONS + i;
    parse_pieces(u, f->source.pieces, &f->program);
    read_declarations(u, f->source.pragmas, &f->declared);
    find_functions(f);
    f->global_count = prepare_trace(u, &f->program, STATE_OPTIONS + f->declared.option_count);
}

/* With `has_defaults`, the options are known to have those. */
static tracer start_trace(const formula *f, emitter *e, bool has_defaults) {
    const uint8_t kind = has_defaults ? KNOWN : UNIFORM;
    tracer t = {e, .globals = unit_memory(f->u, f->global_count, sizeof(value))};
    *e = (emitter){f->u, .slot_count = STATE_OPTIONS + f->declared.option_count};
    t.globals[STATE_BITS] = (value){BASE_INT, UNIFORM, READS_BITS, {.bits = STATE_BITS}};
    t.globals[STATE_STORAGE] =
        (value){BASE_INT, kind, 0, {.bits = has_defaults ? 0 : STATE_STORAGE}};
    t.globals[STATE_PRECISE] =
        has_defaults ? truth(false)
                     : (value){BASE_BOOL, UNIFORM, READS_PRECISE, {.bits = STATE_PRECISE}};
    for (uint32_t i = 0; i < f->declared.option_count; i++) {
        const declared_option *option = &f->declared.options[i];
        const base_type base = option->constant->type.base;
        const scalar given = base == BASE_FLOAT
                                 ? (scalar){.real = option->default_value}
                                 : (scalar){.integer = (int32_t)option->default_value};
        t.globals[STATE_OPTIONS + i] = (value){
            (uint8_t)base, kind, 0, has_defaults ? given : (scalar){.bits = STATE_OPTIONS + i}};
    }
    trace_globals(&t, f->program);
    return t;
}

static void end_trace(emitter *e) {
    npks_buffer *const all[] = {&e->tables, &e->setup, &e->locals, &e->body};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        free(all[i]->text);
}

/* For a formula that does not read $bits: up to the highest bit that it sets along a spiral. */
static uint32_t width_in_use(const formula *f) {
    enum { SAMPLES = 200 };
    emitter e;
    tracer t = start_trace(f, &e, true);
    uint32_t used = 0, width = 8;
    for (int i = 0; i <= SAMPLES; i++) {
        const float z = 1 - 2 * (float)i / SAMPLES, radius = sqrtf(1 - z * z),
                    angle = 2.4f * (float)i;
        const value code =
            *trace_function(&t, f->there,
                            (value[]){known(BASE_FLOAT, (scalar){radius * cosf(angle)}),
                                      known(BASE_FLOAT, (scalar){radius * sinf(angle)}),
                                      known(BASE_FLOAT, (scalar){z})});
        if (code.kind != KNOWN)
            npks_refuse(f->u, "say how many bits its codes have, as in \"#pragma widths 16\"");
        require_success(f->u);
        used |= code.at.bits;
    }
    end_trace(&e);
    while (width < 32 && used >> width)
        width++;
    return width;
}

static void settle_forms(formula *f) {
    const uint64_t thirds = UINT64_C(0x49249200);
    const uint64_t possible = f->components == 3 ? thirds : NPK_WIDTHS_EVEN;
    declarations *d = &f->declared;
    if (f->components && d->field_count)
        npks_refuse(f->u, "\"fields\" needs $to_code and $from_code");
    if (!f->components && d->storages)
        npks_refuse(f->u, "\"storages\" needs $encode and $decode; $to_code has \"fields\"");
    if (f->components && d->widths & ~possible)
        npks_refuse(f->u, "each of its widths must be a multiple of its %u components",
                    f->components);
    require_success(f->u);
    if (!d->widths)
        d->widths = d->field_bits                            ? NPK_WIDTH(d->field_bits)
                    : f->components || f->reads & READS_BITS ? possible
                                                             : NPK_WIDTH(width_in_use(f));
    const bool may_be_half = f->components == 2 && d->widths & NPK_WIDTH(32);
    if (d->storages & NPK_STORAGE_HALF && !may_be_half)
        npks_refuse(f->u, "the storage half needs two components and a width of 32");
    if (f->components && !d->storages)
        d->storages = may_be_half ? NPK_STORAGE_ALL : NPK_STORAGE_SNORM | NPK_STORAGE_UNORM;
    if (!d->default_bits) {
        d->default_bits = f->components == 3 ? 24 : 16;
        while (!(d->widths >> d->default_bits))
            d->default_bits--;
        while (!(d->widths & NPK_WIDTH(d->default_bits)))
            d->default_bits++;
    }
    if (!(d->widths & NPK_WIDTH(d->default_bits)))
        npks_refuse(f->u, "default_bits is %u, which is not among its widths", d->default_bits);
    require_success(f->u);
}

static const char *vector_function(tracer *t, const symbol *function) {
    emitter *e = t->e;
    const uint32_t takes = function->parameters[0]->type.size, gives = function->type.size;
    value given[3];
    e->locals.length = e->body.length = 0;
    for (uint32_t i = 0; i < takes; i++)
        given[i] = takes == 1
                       ? new_local(e, BASE_UINT, "given", NULL)
                       : new_local(e, BASE_FLOAT, npks_text(e->u, "given.%c", "xyz"[i]), NULL);
    emit(e, &e->body,
         gives == 1   ? "    return @;\n"
         : gives == 2 ? "    return two(@, @);\n"
                      : "    return (v3){@, @, @};\n",
         trace_function(t, function, given));
    return npks_text(e->u,
                     "SIMD_INLINE %s %s(const void *state, %s given) {\n"
                     "    const uint32_t *const s = state;\n%s%s}\n\n",
                     gives == 1 ? "vu" : "v3", function->name->text + 1, takes == 1 ? "vu" : "v3",
                     npks_contents(e->u, &e->locals), npks_contents(e->u, &e->body));
}

static void print_shader(const formula *f) {
    printf("static const char source[] = \"\"\n");
    for (const piece *one = f->source.pieces; one; one = one->next)
        for (const char *line = one->text; *line;) {
            const size_t length = strcspn(line, "\n") + (strchr(line, '\n') != NULL);
            printf("    %s\n", string_literal(f->u, npks_text(f->u, "%.*s", (int)length, line)));
            line += length;
        }
    printf("    ;\n\n#include <kit/formula/open.h>\n\n");
}

static void print_open(const formula *f, emitter *e, const char *settings, bool has_spare) {
    printf("static const char *open_codec(const npk_request *request, npk_instance *instance) {\n"
           "    uint32_t s[%u] = {0}, top = 0, spare = 0, may_have_spare = 1;\n"
           "    formula_start(request, instance, %s.options, s);\n",
           e->slot_count, f->id);
    if (!f->components && !(f->reads & READS_PRECISE))
        printf("    if (request->precise)\n"
               "        return \"its formula has no search for `precise`\";\n");
    printf("%s%s", npks_contents(f->u, &e->setup), settings);
    if (has_spare)
        printf("    if (may_have_spare)\n        builtin_spare_code(instance, spare);\n");
    printf("    return formula_finish(request, instance, top, s, sizeof s);\n}\n\n");
}

static void print_scheme(const formula *f) {
    const declarations *d = &f->declared;
    printf("static const npk_option *const options[] = {\n");
    for (const declared_option *o = d->options; o < d->options + d->option_count; o++)
        printf(
            "    &(const npk_option){sizeof(npk_option), NPK_OPTION_%s, \"%s\", %s, %s, %s, %s,\n"
            "        %s%sNULL%s},\n",
            o->type, o->name, string_literal(f->u, o->help), npks_float(o->default_value).text,
            npks_float(o->minimum).text, npks_float(o->maximum).text,
            o->choices ? "(const char *const[]){" : "", o->choices ? o->choices : "",
            o->choices ? "}" : "");
    printf("    NULL};\n\nconst npk_scheme %s = {\n    .size = sizeof(npk_scheme),\n"
           "    .version = %u,\n    .name = \"%s\",\n    .description = %s,\n"
           "    .widths = UINT64_C(0x%llX),\n    .default_bits = %u,\n    .storages = %u,\n"
           "    .facing = %d,\n    .options = options,\n    .open = open_codec,\n"
           "    .close = free,\n};\n",
           f->id, d->version ? d->version : 1, f->name,
           string_literal(f->u, d->description && *d->description
                                    ? d->description
                                    : npks_text(f->u, "the formula in %s.glsl", f->name)),
           (unsigned long long)d->widths, d->default_bits, d->storages, d->faces_away ? -1 : 1);
}

void print_plugin_c(const char *path, const char *folder) {
    npk_error error;
    formula f = {.u = npks_new_unit(&error, path, true)};
    if (!f.u)
        stop("out of memory");
    f.u->has_uniforms = true;
    read_names(&f, path);
    read_all(&f, folder);
    emitter e;
    tracer t = start_trace(&f, &e, false);
    const char *there = vector_function(&t, f.there), *back = vector_function(&t, f.back);
    f.reads = e.reads;
    bool has_spare = false;
    npks_buffer settings = {0};
    for (const setting *one = f.declared.settings; one; one = one->next) {
        emit(&e, &settings, npks_text(f.u, "    %s\n", one->format),
             (value[]){trace_scalar(&t, one->value)});
        has_spare |= strncmp(one->format, "spare", 5) == 0;
    }
    settle_forms(&f);
    /* A kernel sees normals before the guard has, and a loop might never end on those. */
    const bool has_kernels = f.components == 2 && !e.has_loop && e.local_count <= SHORT_FORMULA;
    printf("/* From normpack, for %s. It is compiled once for each instruction set. */\n"
           "#include <kit/formula/%s.h>\n\n%s%s%s",
           f.name, f.components ? "components" : "codes", npks_contents(f.u, &e.tables), there,
           back);
    if (has_kernels)
        printf("FORMULA_BLOCKS_AND_KERNELS(%s);\n", f.id);
    else if (f.components)
        printf("BUILTIN_BLOCKS(%s, %u);\n", f.id, f.components);
    else
        printf("FORMULA_CODES(%s);\n", f.id);
    printf("\n#ifdef SIMD_SCALAR\nextern const npk_scheme %s;\n", f.id);
    print_shader(&f);
    print_open(&f, &e, npks_contents(f.u, &settings), has_spare);
    print_scheme(&f);
    printf("#endif\n");
    require_success(f.u);
    free(settings.text);
    end_trace(&e);
    npks_free_unit(f.u);
}
