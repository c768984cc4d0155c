/* The C text of the built-in codecs, compiled and run. */
#include <stdlib.h>
#include <string.h>

#include "printed.h"

#define STRICT "-Wall -Wextra -Wconversion -Wshadow -Wdouble-promotion -pedantic -Werror"
#define EXACT_CODECS "oct hemioct xyz naive stalker cryengine3 stereographic"

static bool is_exact(const npk_codec *codec) {
    return strstr(" " EXACT_CODECS " ", scratch_text(" %s ", npk_codec_scheme(codec)->name));
}

static void build_and_run(const char *compiler, const form_list *forms) {
    FILE *source = start_source("codecs.c", forms, NPK_LANGUAGE_C);
    write_answering_main(source, forms->at, forms->count);
    fclose(source);
    shell_ok("%s " STRICT " codecs.c -o codecs -lm", compiler);
    assert_answers("./codecs", forms, is_exact);
}

static const struct {
    const char *compiler;
    breadth which;
} builds[] = {
    {"cc -std=c99 -O0 -fsanitize=undefined,float-cast-overflow -fsanitize-undefined-trap-on-error",
     VARIED_FORMS},
    {"cc -std=c99 -O0 -fsanitize=undefined,float-cast-overflow -fsanitize-undefined-trap-on-error",
     FRAME_FORMS},
    {"c++ -xc++ -O2 -march=native", USUAL_FORM},
    {"clang -std=c99 -O2 -march=native", USUAL_FORM},
    {"clang++ -xc++ -std=c++11 -O0", USUAL_FORM},
};

START_TEST(each_compiler_agrees_with_the_library) {
    build_and_run(builds[_i].compiler, forms_of(NULL, builds[_i].which));
}
END_TEST

START_TEST(every_form_compiles_and_agrees) {
    for (char *names = all_codecs(); *names;) {
        build_and_run("cc -std=c99 -O1", forms_of(strsep(&names, "\n"), EVERY_FORM));
        shell_ok("c++ -xc++ -fsyntax-only " STRICT " codecs.c");
    }
    build_and_run("c++ -xc++ -O2 -march=native", forms_of(NULL, FRAME_FORMS));
    build_and_run("clang -std=c99 -O2 -march=native", forms_of(NULL, FRAME_FORMS));
}
END_TEST

START_TEST(a_header_can_be_included_twice_and_left_unused) {
    shell_ok("normpack shader hexband --lang c >hexband.h && "
             "printf '#include \"hexband.h\"\\n#include \"hexband.h\"\\n' >unused.c && "
             "cc -std=c99 " STRICT " -c unused.c && c++ -xc++ " STRICT " -c unused.c");
}
END_TEST

START_TEST(its_functions_can_be_called_through_pointers) {
    shell_ok("normpack shader oct --lang c >pointer.c && echo '"
             "static uint32_t apply(uint32_t (*pack)(const float *), const float *n) {"
             "    return pack(n) + pack(n + 3);"
             "}"
             "uint32_t both(const float *n) { return apply(oct_pack, n); }' >>pointer.c && "
             "for level in 0 g 1 2; do cc -O$level -c pointer.c || exit; done");
}
END_TEST

#define FAULTY "normpack check --only shader-c \"$BUILD/tests/libs/shader/.libs/faulty.so\":codec="

static const struct {
    const char *command, *outcome, *clue;
} checks[] = {
    {"normpack check --only shader-c oct", "passed ", "in 4 forms"},
    {"normpack check --only shader-c oct:bits=32 --thorough", "passed ", "in 7 forms"},
    {FAULTY "lower_half", "failed ", "degrees apart"},
    {FAULTY "one_inner_code", "failed ", "for code 0xED4D "},
    {FAULTY "not_unit", "failed ", "of length 1.00001"},
    {FAULTY "truncates", "failed ", "Rounding does not explain"},
    {FAULTY "stray_bits,bits=16,storage=snorm,precise=false", "failed ", "pack gives code 0xFFFF"},
    {FAULTY "typo", "failed ", "mistyped"},
    {FAULTY "no_shader", "skipped", "has no shader"},
    {"CC='cc -Dform0_unpack=0' " FAULTY "faithful", "failed ", "does not compile: "},
    {"CC=./absent " FAULTY "lower_half", "skipped", "no C compiler"},
    {"CC='cc -nostdinc' " FAULTY "faithful", "skipped", "no C compiler"},
};

START_TEST(the_check_runs_the_text_and_leaves_nothing) {
    const shell_result result =
        shell("mkdir \"it's here\" && TMPDIR=\"it's here\" %s", checks[_i].command);
    assert_contains(result.out, scratch_text("%s  shader-c", checks[_i].outcome));
    assert_contains(result.out, checks[_i].clue);
    ck_assert_int_eq(result.status, *checks[_i].outcome == 'f');
    shell_ok("rmdir \"it's here\"");
}
END_TEST

START_TEST(the_check_ends_an_endless_loop) {
    shell_ok("normpack new endless && cd endless && "
             "sed '/^#/d; s/^vec3 $decode.*/&\\nwhile (p.x > 0.5) p.y = -p.y;/' "
             "\"$SOURCE/plugins/template/formula/template.glsl\" >endless.glsl && make -s");
    const shell_result result =
        shell("normpack check endless/endless.so --only shader-c --in-process --timeout 0.1");
    assert_contains(result.out, "it crashes or hangs");
    ck_assert_int_eq(result.status, 1);
}
END_TEST

void add_tests(TCase *tests) {
    if (getenv("NORMPACK_EVERY_FORM")) {
        tcase_add_test(tests, every_form_compiles_and_agrees);
        return;
    }
    tcase_add_loop_test(tests, each_compiler_agrees_with_the_library, 0,
                        has_program("clang++") ? COUNT_OF(builds) : 3);
    tcase_add_test(tests, a_header_can_be_included_twice_and_left_unused);
    tcase_add_test(tests, its_functions_can_be_called_through_pointers);
    tcase_add_loop_test(tests, the_check_runs_the_text_and_leaves_nothing, 0, COUNT_OF(checks));
    tcase_add_test(tests, the_check_ends_an_endless_loop);
}
