/* The man page and the bash completion, both made from --help. */
#include <tests/harness.h>

START_TEST(the_man_page_has_every_word_of_every_help) {
    shell_ok(
        "{ normpack --help; for name in $(sed -n 's/^\\.SS //p' \"$BUILD/normpack.1\"); do "
        "normpack $name --help; done; } | tr -s ' ' '\\n' | sort -u >help; "
        "sed 's/\\\\-/-/g; s/\\\\(aq/'\\''/g; s/\\\\&//; s/\\\\e/\\\\/g' \"$BUILD/normpack.1\" | "
        "tr -s ' ' '\\n' | sort -u >page");
    ck_assert_str_eq(shell_ok("comm -23 help page"), "Usage:\n");
    assert_contains(shell_ok("cat \"$BUILD/normpack.1\""), ".TP\n.B \\-o, \\-\\-output OUT\n");
}
END_TEST

/* The last word is the one being completed. No answer leaves bash to complete a file's name. */
static const char *const completions[][2] = {
    {"li", "list"},
    {"--c", "--config"},
    {"--config ''", ""},
    {"--config game.ini inf", "info"},
    {"--config = game.ini inf", "info"},
    {"list --j", "--json"},
    {"pack --out", "--output"},
    {"pack --codec stereo", "stereographic stereographic-view"},
    {"pack --codec oct stereo", ""},
    {"pack -o -", ""},
    {"pack --strict --fl", "--flip-y"},
    {"info cry", "cryengine3"},
    {"check oct cry", "cryengine3"},
    {"nonsense ''", ""},
};

START_TEST(bash_completes) {
    write_text("complete",
               scratch_text(". \"$SOURCE/build-aux/completion/normpack\"\n"
                            "COMP_WORDS=(normpack %s)\n"
                            "COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                            "_normpack normpack \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
                            "printf %%s \"${COMPREPLY[*]}\"\n",
                            completions[_i][0]));
    ck_assert_str_eq(shell_ok("bash complete"), completions[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_man_page_has_every_word_of_every_help);
    tcase_add_loop_test(tests, bash_completes, 0, COUNT_OF(completions));
}
