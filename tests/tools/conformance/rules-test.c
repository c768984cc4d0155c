/* The table of docs/reference/checks.md is whole. A row is: checks | a rule | a faulty plugin. */
#include <ctype.h>
#include <string.h>

#include <tests/harness.h>

static char *source(const char *path) {
    return read_file(scratch_text("%s/%s", source_dir, path), NULL);
}

/* In lower case, with one space for each run of anything but letters and digits. */
static char *words_of(const char *text) {
    char *words = scratch(strlen(text) + 2, 1), *end = words;
    for (*end++ = ' '; *text; text++)
        if (isalnum((unsigned char)*text))
            *end++ = (char)tolower((unsigned char)*text);
        else if (end[-1] != ' ')
            *end++ = ' ';
    return words;
}

typedef struct {
    char *checks, *rule, *plugin;
} row;

static bool next_row(char **text, row *found) {
    for (char *line; (line = strsep(text, "\n"));) {
        if (*line != '`' || !strchr(line, '|'))
            continue;
        found->checks = strsep(&line, "|");
        found->rule = strsep(&line, "|");
        found->plugin = line;
        if (line)
            return true;
    }
    return false;
}

START_TEST(each_check_has_one_row_and_no_other_has_any) {
    char *known = strstr(shell("normpack check oct --tangent-bits 7 --only ?").err, "checks are ");
    char *page = source("docs/reference/checks.md"), *listed = "";
    size_t unlisted = 0;
    for (row next; next_row(&page, &next);)
        listed = scratch_text("%s%s", listed, next.checks);
    for (const char *at = listed; (at = strchr(at, '`')); at++)
        unlisted--;
    ck_assert_ptr_nonnull(known);
    for (char *name = strtok(known + strlen("checks are "), " \n"); name;
         name = strtok(NULL, " \n")) {
        assert_contains(listed, scratch_text("`%s`", name));
        unlisted += 2;
    }
    ck_assert_uint_eq(unlisted, 0);
}
END_TEST

START_TEST(each_rule_is_in_a_header) {
    const char *contract = words_of(shell_ok("cd \"$SOURCE\"/include/normpack && "
                                             "cat plugin.h kernels.h shader.h normpack.h frame.h"));
    char *page = source("docs/reference/checks.md");
    for (row next; next_row(&page, &next);)
        for (char *quote; (quote = strsep(&next.rule, ";"));)
            ck_assert_msg(strstr(contract, words_of(quote)), "no header says:%s", quote);
}
END_TEST

/* The tests in these files run it. */
START_TEST(each_rule_has_its_faulty_plugin) {
    const char *cases = shell_ok("cd \"$SOURCE\"/tests && cat tools/conformance/faults-test.c "
                                 "tools/conformance/frames-test.c "
                                 "libs/shader/checks-test.c | tr -d '\\n' | tr '{' '\\n'");
    write_text("cases", cases);
    char *page = source("docs/reference/checks.md");
    for (row next; next_row(&page, &next);) {
        const char *plugin = strtok(next.plugin, " `"), *check = strtok(next.checks, " `");
        ck_assert_msg(shell("grep -Fw -e %s cases | grep -Fqw -e %s", plugin, check).status == 0,
                      "no test has %s catch %s", check, plugin);
    }
}
END_TEST

START_TEST(no_sentence_joins_the_contract_unseen) {
    const char *text = shell_ok("cd \"$SOURCE\"/include/normpack && cat plugin.h kernels.h");
    size_t sentences = 0;
    for (const char *at = text; (at = strchr(at, '.')); at++)
        sentences += isspace((unsigned char)at[1]) != 0;
    ck_assert_msg(sentences == 168,
                  "plugin.h and kernels.h now have %zu sentences. Give each new rule a check, or a "
                  "place under \"Not checked\" in checks.md; then put that number here",
                  sentences);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_check_has_one_row_and_no_other_has_any);
    tcase_add_test(tests, each_rule_is_in_a_header);
    tcase_add_test(tests, each_rule_has_its_faulty_plugin);
    tcase_add_test(tests, no_sentence_joins_the_contract_unseen);
}
