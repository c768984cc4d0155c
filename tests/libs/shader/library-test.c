/* libnormpack-shader against the words of shader.h, with a linked plugin whose shader each test
 * writes. */
#define NPK_LINKED

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>
#include <tests/harness.h>
#include <tests/tools/conformance/faulty/sound.h>

#define FORMULA                                                                                    \
    "vec2 $encode(vec3 n) { return n.xy; }\nvec3 $decode(vec2 p) { return vec3(p, 1.0); }\n"
#define ENCODING(body) "vec2 $encode(vec3 n) {\n" body "\n}\nvec3 $decode(vec2 p) { return p.xyy; }"

static npk_shader shader = {sizeof shader, FORMULA, NULL};
static npk_error error;

static const void *extension(SPARE const void *state, const char *id) {
    return strcmp(id, NPK_EXTENSION_SHADER) == 0 ? &shader : NULL;
}

#define OPTION(kind, ...)                                                                          \
    &(const npk_option) { sizeof(npk_option), NPK_OPTION_##kind, __VA_ARGS__ }
static const npk_option *const options[] = {
    OPTION(BOOL, "flip-y", "", 0, 0, 0, NULL), OPTION(INT, "turns", "", 0, -9, 9, NULL),
    OPTION(REAL, "gain", "", 1, 0, 1e9, NULL),
    OPTION(CHOICE, "mode", "", 0, 0, 0, (const char *const[]){"fast", "fine", NULL}), NULL};

FAULTY_SCHEME(written, .widths = NPK_WIDTHS_EVEN, .storages = NPK_STORAGE_ALL, .options = options) {
    instance->extension = extension;
    return NULL;
}

NPK_PLUGIN(written, &written);

static npk_codec *open_written(const char *spec) {
    const npk_registry_options linked = {.size = sizeof linked,
                                         .flags = NPK_REGISTRY_NO_INI,
                                         .linked =
                                             (const npk_plugin *[]){npk_plugin_written(), NULL}};
    npk_registry *registry;
    npk_codec *codec = NULL;
    if (npk_registry_open_with(&registry, &linked, &error) ||
        npk_codec_open(&codec, registry, spec, &error))
        ck_abort_msg("%s", error.message);
    npk_registry_close(registry);
    return codec;
}

/* NULL on failure, which `error` then describes. */
static const char *snippet_for(const char *spec, uint32_t language, const char *prefix) {
    npk_codec *codec = open_written(spec);
    char *text = "stale";
    const npk_status status = npk_shader_text(&text, codec, language, prefix, &error);
    if ((status == NPK_OK) != (text != NULL) || (status != NPK_OK && status != error.status))
        ck_abort_msg("the status, the error and the text disagree");
    const char *copy = text ? scratch_text("%s", text) : NULL;
    npk_shader_free(text);
    npk_codec_close(codec);
    return copy;
}

static const char *written_as(uint32_t language, const char *source) {
    shader.source = source;
    const char *text = snippet_for("written", language, NULL);
    return text ? text : scratch_text("error %d: %s", error.status, error.message);
}

static const char *glsl_of(const char *source) { return written_as(NPK_LANGUAGE_GLSL, source); }

START_TEST(bad_arguments_are_refused) {
    static const char *const prefixes[] = {
        "",     "_a",  "1a",       "a-b", "a b",
        "gl_a", "a__", "\xC3\xA9", "a$",  "a123456789b123456789c123456789d123456789e12345678"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        ck_assert(!snippet_for("written", NPK_LANGUAGE_GLSL, prefixes[i]) &&
                  error.status == NPK_ERROR_ARGUMENT);
    assert_contains(snippet_for("written", NPK_LANGUAGE_GLSL, "Gl2"), "\nuint Gl2pack(");
    ck_assert(!snippet_for("written", 6, NULL) && error.status == NPK_ERROR_ARGUMENT);
    char *text = "stale";
    ck_assert_int_eq(npk_shader_text(&text, NULL, NPK_LANGUAGE_GLSL, NULL, NULL),
                     NPK_ERROR_ARGUMENT);
    ck_assert_ptr_null(text);
    ck_assert_int_eq(npk_shader_text(NULL, open_spec("oct"), NPK_LANGUAGE_GLSL, NULL, NULL),
                     NPK_ERROR_ARGUMENT);
}
END_TEST

START_TEST(bad_options_are_refused) {
    static const npk_shader_options wrong[] = {
        {offsetof(npk_shader_options, prefix), .language = NPK_LANGUAGE_GLSL},
        {sizeof *wrong, .language = 0},
        {sizeof *wrong, NPK_LANGUAGE_GLSL, .target = NPK_TARGET_RG16},
        {sizeof *wrong, NPK_LANGUAGE_C, .target = NPK_TARGET_RGB10_A2},
        {sizeof *wrong, NPK_LANGUAGE_C, .tangent_bits = 1},
        {sizeof *wrong, NPK_LANGUAGE_C, .tangent_bits = 16}};
    char *text;
    for (size_t i = 0; i <= COUNT_OF(wrong); i++) {
        const npk_shader_options *given = i < COUNT_OF(wrong) ? &wrong[i] : NULL;
        ck_assert_int_eq(npk_shader_text_with(&text, open_spec("oct"), given, NULL),
                         NPK_ERROR_ARGUMENT);
        ck_assert_int_eq(npk_shader_formula(&text, FORMULA, "f", given, NULL), NPK_ERROR_ARGUMENT);
    }
}
END_TEST

static const struct {
    const char *body;
    uint32_t operations;
} costs[] = {
    {"return vec3(-abs(p.yx), 2.0 * 3.0);", 0},
    {"return vec3(p * p + 1.0, p.x + p.y);", 3},
    {"return normalize(p.xyy) / p.x;", 7 + 4},
    {"return p.x < 0.0 ? p.xyy * 2.0 : vec3(p.x + 1.0);", 1 + 3 + 3},
    {"if (p.x < 0.0) return p.xyy * 2.0; return vec3(p.x + 1.0);", 1 + 3},
    {"for (int i = 1; i <= 5; i++) p = $twice(p); return p.xyy;", 5 * 2},
    {"vec2 unused = sqrt(p); return $precise ? sqrt(p.xyy) : p.xyy;", 0},
};

START_TEST(operations_are_counted_by_the_rules) {
    shader.source = scratch_text("vec2 $twice(vec2 p) { return p * 2.0; }\n"
                                 "vec2 $encode(vec3 n) { return n.xy; }\n"
                                 "vec3 $decode(vec2 p) { %s }",
                                 costs[_i].body);
    npk_codec *codec = open_written("written");
    uint32_t encode, decode, as_integer;
    ck_assert_int_eq(npk_shader_count_ops(&encode, &decode, codec, 0, NULL), NPK_OK);
    ck_assert_uint_eq(decode, costs[_i].operations);
    npk_shader_count_ops(&encode, &as_integer, codec, NPK_TARGET_INTEGER, NULL);
    ck_assert_uint_gt(as_integer, decode);
    ck_assert_int_eq(npk_shader_count_ops(&encode, &decode, codec, NPK_TARGET_R8, NULL),
                     NPK_ERROR_ARGUMENT);
    shader.source = "nonsense";
    ck_assert_int_eq(npk_shader_count_ops(&encode, &decode, codec, 0, NULL), NPK_ERROR_PLUGIN);
    npk_codec_close(codec);
}
END_TEST

START_TEST(options_are_folded_in) {
    shader.source = ENCODING("int k = $bits * 100 + $storage * 10 + $option_mode;\n"
                             "vec2 idle = n.yx;\n"
                             "if ($precise && $option_flip_y) n *= $option_gain; else n.x = 9.5;\n"
                             "return $option_turns < 0 ? n.xy * float(k * $option_turns) : idle;");
    const char *text = snippet_for(
        "written:bits=20,storage=unorm,precise=true,flip-y=true,turns=-3,gain=4,mode=fine",
        NPK_LANGUAGE_GLSL, "p_");
    assert_contains(text, "vec2 p_encode(vec3 n) {\n    int k = 2021;\n    n *= 4.0;\n    return "
                          "n.xy * float(k * -3);\n}\n");
    ck_assert(!strstr(text, "p_option"));
}
END_TEST

static struct {
    const char *type, *name;
    size_t length;
    const void *values;
} table;

static const char *prepare(SPARE const void *state, SPARE const npk_request *request,
                           npk_shader_define *define, void *context) {
    define(context, table.type, table.name, table.length, table.values);
    return NULL;
}

static const char *with_table(const char *type, const char *name, size_t length,
                              const void *values) {
    table.type = type, table.name = name, table.length = length, table.values = values;
    shader.prepare = prepare;
    return glsl_of(ENCODING("$t; return n.xy;"));
}

START_TEST(tables_become_constants) {
    assert_contains(with_table("uint", "t", 0, &(uint32_t){UINT32_MAX}), "npk_t = 4294967295u;");
    assert_contains(with_table("ivec2", "t", 2, (int32_t[]){1, -2, 3, 4}),
                    "const ivec2 npk_t[2] = ivec2[2](ivec2(1, -2), ivec2(3, 4));");
    assert_contains(
        with_table("float", "t", 0, &(float){INFINITY}),
        "error 5: the shader of written defines a constant with a float that is not finite");
    assert_contains(with_table("vec5", "t", 0, ""), "a type that");
    assert_contains(with_table(NULL, "t", 0, ""), "a type that");
    assert_contains(with_table("int", "$t", 0, ""), "leave out the $");
    assert_contains(with_table("int", "t", 0, NULL), "no values");
}
END_TEST

START_TEST(floats_read_back_exactly_whatever_the_rounding_mode) {
    float values[2000];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = (float)ldexp(random_signed(&seed), (int)(random_bits(&seed) % 250) - 125);
    fesetround(FE_UPWARD);
    const char *text = with_table("float", "t", COUNT_OF(values), values);
    ck_assert_int_eq(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    ck_assert(strcmp(text, with_table("float", "t", COUNT_OF(values), values)) == 0);
    size_t wrong = 0;
    char *at = strstr(text, "](") + 1;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        wrong += strtof(at + 1, &at) != values[i];
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

START_TEST(only_what_is_needed_stays) {
    const char *text = glsl_of(
        "// Title.\n\nfloat $later(float x);\n"
        "// Of the idle one, which has $encode in it.\n"
        "float $idle(float x) { return $later(x); } // Beside it.\n"
        "const float $first = 1.0, $second = 2.0;\n" //
        ENCODING(
            "return n.xy * $later(1.0); /* not $idle */") "\n"
                                                          "// Of the later one.\nfloat "
                                                          "$later(float x) { return $second; }");
    assert_contains(text, "// Title.\n\nfloat npk_later(float x);\nconst float npk_second");
    assert_contains(text, "npk_later(1.0); // not npk_idle\n");
    assert_contains(text, "// Of the later one.\nfloat npk_later(float x) {");
    ck_assert(!strstr(text, "idle one") && !strstr(text, "float npk_idle") &&
              !strstr(text, "Beside") && !strstr(text, "npk_first") && !strstr(text, "std_search"));
}
END_TEST

/* The codec whole_language in faulty.c shows that such text means the right thing. */
static const struct {
    uint32_t language;
    const char *statements, *printed;
} translations[] = {
    {NPK_LANGUAGE_GLSL, "n.x = (n.y - (n.z - 1.0)) * -(-n.x);",
     "n.x = (n.y - (n.z - 1.0)) * -(-n.x);"},
    {NPK_LANGUAGE_GLSL, "n.x = /* why */ 2.0;", "    // why\n    n.x = 2.0;"},
    {NPK_LANGUAGE_HLSL, "n.xy = vec2(mix(fract(n.x), atan(n.y, n.z), 0.5));",
     "n.xy = (float2)lerp(frac(n.x), atan2(n.y, n.z), 0.5f);"},
    {NPK_LANGUAGE_HLSL, "float point = n.x; n.y = point; // vec2 mix", "n.y = point_; // vec2 mix"},
    {NPK_LANGUAGE_WGSL, "n.yx = n.z < 0.0 ? n.xy : -n.xy;",
     "let value = select(-n.xy, n.xy, n.z < 0.0);\n    n.y = value.x;\n    n.x = value.y;"},
    {NPK_LANGUAGE_MSL, "n = max(n, 0.5);", "n = metal::max(n, float3(0.5f));"},
    {NPK_LANGUAGE_C, "vec2 p = n.yx + 1.0; n.x = p.y;",
     "const written_vec2 p = {n.y + 1.0f, n.x + 1.0f};"},
};

START_TEST(each_language_reads_as_its_own) {
    assert_contains(
        written_as(translations[_i].language,
                   scratch_text(ENCODING("%s\nreturn n.xy;"), translations[_i].statements)),
        translations[_i].printed);
}
END_TEST

static const struct {
    const char *source, *complaint;
} breaches[] = {
    {"#version 330\n" FORMULA, "line 1, column 1: \"#\" is not in the language"},
    {FORMULA "\r\nconst float pi = 3.0;",
     "line 4, column 13: \"pi\" is declared outside a function"},
    {FORMULA "float $x = 1.0;",
     "line 3, column 7: \"$x\" is outside a function, so it must be const"},
    {FORMULA "const int $bits = 3;", "line 3, column 11: \"$bits\" is a name that the library"},
    {FORMULA "uint $pack(vec3 n) { return 0u; }", "line 3, column 6: \"$pack\" is a name that the"},
    {FORMULA FORMULA, "line 3, column 6: \"$encode\" is already declared"},
    {ENCODING("return vec2(lessThan(a, b));"), "line 2, column 13: \"lessThan\" is not among the"},
    {ENCODING("/* \xC3\xA9 */ return m;"), "line 2, column 16: \"m\" is not declared"},
    {ENCODING("return n.xy * 2;"), "line 2, column 13: \"*\" does not take vec2 and int"},
    {ENCODING("return n;"), "line 2, column 1: the result must be vec2, not vec3"},
    {ENCODING("return min(1.0, n.xy);"), "column 8: \"min\" does not take (float, vec2)"},
    {ENCODING("return vec2(n.x, n.yz);"), "\"vec2\" does not take (float, vec2)"},
    {ENCODING("if (n == n) return n.xy;"), "\"==\" does not take vec3 and vec3"},
    {ENCODING("n.xx = n.yz;"), "repeats a component"},
    {ENCODING("const int k = 1; k++;"), "not const"},
    {ENCODING("n[3] = 1.0;"), "vec3 has no element 3"},
    {ENCODING("float t[65537];"), "from 1 to 65536"},
    {ENCODING("int k = 4294967296;"), "does not fit in 32 bits"},
    {ENCODING("break;"), "outside a loop"},
    {ENCODING("switch (1) { case 1: case 1: break; }"), "already has this case"},
    {ENCODING("return $encode(n);"), "line 1, column 6: \"$encode\" calls itself"},
    {"vec2 $f();\n" ENCODING("return $f();"), "\"$f\" is called, but never defined"},
    {ENCODING("mediump vec2 p;"), "\"mediump\" is not in the language"},
    {ENCODING("return \xE2\x88\x92n.xy;"), "not ASCII"},
    {FORMULA "/* to do", "line 3, column 1: this comment never ends"},
    {ENCODING("return true ^^ false ? n.xy : n.yx;"), "\"^^\" is not in the language"},
    {ENCODING("return n.st;"), "vec3 has no \".st\""},
    {FORMULA "}", "expected a declaration, not \"}\""},
    {"vec2 $encode(vec3 n) {", "expected \"}\", but the source ends"},
    {"vec2 $encode(vec3 n) { return n.xy; }", "must define $encode and $decode"},
    {NULL, "needs its size"},
};

START_TEST(a_breach_of_the_rules_is_named) {
    const char *said = glsl_of(breaches[_i].source);
    assert_contains(said, "error 5: ");
    assert_contains(said, breaches[_i].complaint);
}
END_TEST

static const char *repeated(const char *piece, size_t times) {
    char *text = scratch(times * strlen(piece) + 1, 1), *end = text;
    while (times--)
        end = stpcpy(end, piece);
    return text;
}

static const struct {
    const char *start, *opening, *middle, *closing, *end;
} nests[] = {
    {"n = ", "(", "n", ")", ";"},
    {"n = ", "- ", "n", "", ";"},
    {"n = ", "", "n", " + n", ";"},
    {"n = ", "abs(", "n", ")", ";"},
    {"", "n = ", "n", "", ";"},
    {"", "{", "", "}", ""},
    {"", "if (n.x < 0.0) n = -n; else ", ";", "", ""},
};

START_TEST(nesting_is_limited) {
    for (size_t depth = 190; depth <= 190000; depth *= 1000) {
        const char *source = scratch_text(ENCODING("%s%s%s%s%s return n.xy;"), nests[_i].start,
                                          repeated(nests[_i].opening, depth), nests[_i].middle,
                                          repeated(nests[_i].closing, depth), nests[_i].end);
        assert_contains(written_as(NPK_LANGUAGE_C, source),
                        depth < 200 ? "written_unpack" : "nests more than 200 deep");
    }
}
END_TEST

START_TEST(a_text_that_would_grow_without_end_is_refused) {
    const char *source = scratch_text(ENCODING("%s n = -n; %s return n.xy;"),
                                      repeated("switch (int(n.x)) { case 0: n.y++; case 1: ", 40),
                                      repeated("}", 40));
    assert_contains(written_as(NPK_LANGUAGE_WGSL, source), "more than 128 MiB");
}
END_TEST

START_TEST(a_short_struct_is_refused) {
    shader.size = offsetof(npk_shader, prepare);
    assert_contains(glsl_of(FORMULA), "needs its size");
}
END_TEST

START_TEST(a_file_saved_on_windows_gives_the_same_snippet) {
    ck_assert_str_eq(strstr(glsl_of("\xEF\xBB\xBF// x\xC2\xB2 \\\r\n\r\n" FORMULA), "// x"),
                     strstr(glsl_of("// x?? ?\n\n" FORMULA), "// x"));
}
END_TEST

/* Mostly for the sanitizers. */
START_TEST(any_text_gives_an_ascii_snippet_or_a_plugin_error) {
    static const char *const pieces[] = {"(",    ")",     "[",  "]",  "{",  "}",   ";",
                                         ",",    "\n",    "\r", " ",  "$",  "$a",  "=",
                                         "vec2", "atan(", "//", "/*", "*/", "\xFF"};
    uint64_t seed = 1;
    size_t snippets = 0, wrong = 0;
    for (int round = 0; round < 1500; round++) {
        char noise[80] = "", *end = noise;
        for (uint64_t left = random_bits(&seed) % 9; left; left--)
            end = stpcpy(end, pieces[random_bits(&seed) % COUNT_OF(pieces)]);
        const char *text =
            written_as(NPK_LANGUAGE_HLSL, round % 2 ? scratch_text(FORMULA "%s", noise)
                                                    : scratch_text(ENCODING("%s"), noise));
        snippets += *text == '/';
        wrong += *text == '/' ? strpbrk(text, "$\r\xFF") != NULL : error.status != NPK_ERROR_PLUGIN;
    }
    ck_assert(wrong == 0 && snippets > 100 && snippets < 1400);
}
END_TEST

START_TEST(the_library_is_a_quiet_guest_and_names_no_scheme) {
    ck_assert_str_eq(shell_ok("nm -D --defined-only \"$BUILD/.libs/libnormpack-shader.so\" | "
                              "sed -n 's/.* T //p' | xargs"),
                     "npk_shader_count_ops@@NORMPACK_1.2 npk_shader_formula@@NORMPACK_1.1 "
                     "npk_shader_free@@NORMPACK_SHADER_1.0 npk_shader_target@@NORMPACK_SHADER_1.0 "
                     "npk_shader_text@@NORMPACK_SHADER_1.0 npk_shader_text_with@@NORMPACK_1.1\n");
    ck_assert_str_eq(shell("nm -D --undefined-only \"$BUILD/.libs/libnormpack-shader.so\" | "
                           "grep -wE 'stdout|stderr|printf|puts|exit|abort|getenv|setlocale'; "
                           "ls \"$BUILD/lib/normpack\" | sed '/xyz/d; s/.so$//' | "
                           "grep -rwiIf - \"$SOURCE/libs/shader\"")
                         .out,
                     "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_test(tests, bad_options_are_refused);
    tcase_add_loop_test(tests, operations_are_counted_by_the_rules, 0, COUNT_OF(costs));
    tcase_add_test(tests, options_are_folded_in);
    tcase_add_test(tests, tables_become_constants);
    tcase_add_test(tests, floats_read_back_exactly_whatever_the_rounding_mode);
    tcase_add_test(tests, only_what_is_needed_stays);
    tcase_add_loop_test(tests, each_language_reads_as_its_own, 0, COUNT_OF(translations));
    tcase_add_loop_test(tests, a_breach_of_the_rules_is_named, 0, COUNT_OF(breaches));
    tcase_add_loop_test(tests, nesting_is_limited, 0, COUNT_OF(nests));
    tcase_add_test(tests, a_text_that_would_grow_without_end_is_refused);
    tcase_add_test(tests, a_short_struct_is_refused);
    tcase_add_test(tests, a_file_saved_on_windows_gives_the_same_snippet);
    tcase_add_test(tests, any_text_gives_an_ascii_snippet_or_a_plugin_error);
    tcase_add_test(tests, the_library_is_a_quiet_guest_and_names_no_scheme);
}
