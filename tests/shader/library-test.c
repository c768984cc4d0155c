/* libnormpack-shader against the words of shader.h, with a linked plugin whose shader each test
 * writes. */
#define NPK_LINKED

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>
#include <tests/conformance/faulty/sound.h>
#include <tests/harness.h>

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

/* NULL on failure, which `error` then describes. */
static const char *snippet_for(const char *spec, uint32_t language, const char *prefix) {
    const npk_registry_options linked = {.size = sizeof linked,
                                         .flags = NPK_REGISTRY_NO_INI,
                                         .linked =
                                             (const npk_plugin *[]){npk_plugin_written(), NULL}};
    npk_registry *registry;
    npk_codec *codec = NULL;
    if (npk_registry_open_with(&registry, &linked, &error) ||
        npk_codec_open(&codec, registry, spec, &error))
        ck_abort_msg("%s", error.message);
    char *text = "stale";
    const npk_status status = npk_shader_text(&text, codec, language, prefix, &error);
    if ((status == NPK_OK) != (text != NULL) || (status != NPK_OK && status != error.status))
        ck_abort_msg("the status, the error and the text disagree");
    const char *copy = text ? scratch_text("%s", text) : NULL;
    npk_shader_free(text);
    npk_codec_close(codec);
    npk_registry_close(registry);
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
    ck_assert(!snippet_for("written", 3, NULL) && error.status == NPK_ERROR_ARGUMENT);
    char *text = "stale";
    ck_assert_int_eq(npk_shader_text(&text, NULL, NPK_LANGUAGE_GLSL, NULL, NULL),
                     NPK_ERROR_ARGUMENT);
    ck_assert_ptr_null(text);
    ck_assert_int_eq(npk_shader_text(NULL, open_spec("oct"), NPK_LANGUAGE_GLSL, NULL, NULL),
                     NPK_ERROR_ARGUMENT);
}
END_TEST

START_TEST(options_become_constants) {
    shader.source = ENCODING("$bits $storage $precise $option_flip_y $option_turns $option_gain "
                             "$option_mode");
    assert_contains(
        snippet_for("written:bits=20,storage=unorm,precise=true,flip-y=true,turns=-3,"
                    "gain=4,mode=fine",
                    NPK_LANGUAGE_GLSL, "p_"),
        "const int p_bits = 20;\nconst int p_storage = 2;\nconst bool p_precise = true;\n"
        "const bool p_option_flip_y = true;\nconst int p_option_turns = -3;\n"
        "const float p_option_gain = 4.0;\nconst int p_option_mode = 1;\n");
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
    return glsl_of(ENCODING("$t"));
}

START_TEST(tables_become_constants) {
    assert_contains(with_table("uint", "t", 0, &(uint32_t){UINT32_MAX}), "npk_t = 4294967295u;");
    assert_contains(with_table("ivec2", "t", 2, (int32_t[]){1, -2, 3, 4}),
                    "const ivec2 npk_t[2] = ivec2[2](\n    ivec2(1, -2),\n    ivec2(3, 4));");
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
        "float $idle(float x) { return $idler; } // Beside it.\n"
        "const float $first = 1.0, $second = 2.0;\n" //
        ENCODING(
            "return n.xy * $later(1.0); /* not $idle */") "\n"
                                                          "// Of the later one.\nfloat "
                                                          "$later(float x) { return $second; }");
    assert_contains(text, "// Title.\n\nfloat npk_later(float x);\nconst float npk_first");
    assert_contains(text, "// Of the later one.\nfloat npk_later(float x) {");
    ck_assert(!strstr(text, "idle one") && !strstr(text, "idler") && !strstr(text, "Beside") &&
              !strstr(text, "npk_bits") && !strstr(text, "std_search"));
}
END_TEST

static const struct {
    const char *glsl, *hlsl;
} translations[] = {
    {"vec3(vec2(0.0), 1.0).xy", "float3(((float2)(0.0)), 1.0).xy"},
    {"uvec2(ivec2(min(a, b))).y", "((uint2)(((int2)(min(a, b))))).y"},
    {"atan(a) + atan(max(a, b), c) + atan(max(a, b))",
     "atan(a) + atan2(max(a, b), c) + atan(max(a, b))"},
    {"mix(fract(a), inversesqrt(b), roundEven(c))", "lerp(frac(a), rsqrt(b), round(c))"},
    {"const vec2 t[2] = vec2[](vec2(1.0), b);", "\nconst float2 t[2] = {((float2)(1.0)), b};"},
    {"float point, frac, mixture; // vec2 mix", "float point_, frac_, mixture; // vec2 mix"},
};

START_TEST(hlsl_is_translated_word_by_word) {
    const char *text =
        written_as(NPK_LANGUAGE_HLSL,
                   scratch_text("const int $k = 1;\n" ENCODING("$k\n%s"), translations[_i].glsl));
    assert_contains(text, translations[_i].hlsl);
    assert_contains(text, "\nstatic const int npk_k = 1;");
}
END_TEST

static const struct {
    const char *source, *complaint;
} breaches[] = {
    {"#version 330\n" FORMULA, "line 1: \"#\" is not in the language"},
    {FORMULA "\r\nconst float pi = 3.0;", "line 4: \"pi\" is declared outside a function"},
    {"vec2 encode(vec3 n) {}", "\"encode\" is declared outside a function"},
    {ENCODING("return vec2(lessThan(a, b));"), "line 2: \"lessThan\" is not among the built-in"},
    {ENCODING("mediump vec2 p;"), "\"mediump\" is not in the language"},
    {ENCODING("return \xE2\x88\x92n.xy;"), "not ASCII"},
    {FORMULA "/* to do", "line 3: \"/\" starts a comment that never ends"},
    {ENCODING("return a ^^ b ? n.xy : n.yx;"), "\"^\" starts what HLSL lacks"},
    {ENCODING("return n.st;"), "\".\" starts what HLSL lacks"},
    {FORMULA "}", "closes a bracket"},
    {ENCODING("{"), "leaves a bracket open"},
    {"vec2 $encode(vec3 n) { return $decode(n); }", "must define $encode and $decode"},
    {NULL, "needs its size"},
};

START_TEST(a_breach_of_the_rules_is_named) {
    const char *said = glsl_of(breaches[_i].source);
    assert_contains(said, "error 5: ");
    assert_contains(said, breaches[_i].complaint);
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
                     "npk_shader_free@@NORMPACK_SHADER_1.0 npk_shader_target@@NORMPACK_SHADER_1.0 "
                     "npk_shader_text@@NORMPACK_SHADER_1.0\n");
    ck_assert_str_eq(shell("nm -D --undefined-only \"$BUILD/.libs/libnormpack-shader.so\" | "
                           "grep -wE 'stdout|stderr|printf|puts|exit|abort|getenv|setlocale'; "
                           "ls \"$BUILD/lib/normpack\" | sed '/xyz/d; s/.so$//' | "
                           "grep -rwiIf - \"$SOURCE/core/shader\"")
                         .out,
                     "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_test(tests, options_become_constants);
    tcase_add_test(tests, tables_become_constants);
    tcase_add_test(tests, floats_read_back_exactly_whatever_the_rounding_mode);
    tcase_add_test(tests, only_what_is_needed_stays);
    tcase_add_loop_test(tests, hlsl_is_translated_word_by_word, 0, COUNT_OF(translations));
    tcase_add_loop_test(tests, a_breach_of_the_rules_is_named, 0, COUNT_OF(breaches));
    tcase_add_test(tests, a_short_struct_is_refused);
    tcase_add_test(tests, a_file_saved_on_windows_gives_the_same_snippet);
    tcase_add_test(tests, any_text_gives_an_ascii_snippet_or_a_plugin_error);
    tcase_add_test(tests, the_library_is_a_quiet_guest_and_names_no_scheme);
}
