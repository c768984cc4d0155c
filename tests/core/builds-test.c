/* The sources as someone else's build would compile them, which is without vector code. */
#include "fixtures.h"

static const struct {
    const char *compiler, *flags;
    bool may_refuse;
} builds[] = {
    {"gcc", "-march=native", false},
    {"gcc", "-march=native -std=c11 -ffp-contract=fast", false},
    {"gcc", "-Ofast", true},
    {"gcc", "-freciprocal-math", true},
    {"gcc", "-fsingle-precision-constant", true},
#ifdef __x86_64__
    {"gcc", "-mfpmath=387", true},
#endif
    {"clang", "-march=native -ffp-contract=fast", true},
    {"clang", "-march=native -funsafe-math-optimizations", true},
    {"clang", "-march=native -DNPK_EXACT_FLAGS", false},
};

START_TEST(any_flags_give_the_same_bits_or_do_not_compile) {
    build_host("ours", "-I\"$SOURCE/include\" \"$SOURCE/tests/core/digest.c\"");
    const shell_result built =
        build_by_hand(scratch_text("%s -O2 %s -o theirs", builds[_i].compiler, builds[_i].flags),
                      "\"$SOURCE/tests/core/digest.c\" $(for name in oct hexband cesium; do "
                      "echo \"$SOURCE/plugins/$name/scheme.c\"; done)");
    if (built.status && builds[_i].may_refuse) {
        assert_contains(built.err, "exact.h");
        return;
    }
    ck_assert_msg(built.status == 0, "%.2000s", built.err);
    ck_assert_str_eq(shell_ok("./theirs"), shell_ok("./ours"));
}
END_TEST

/* Each vtable of a version 1 plugin ends at a page that cannot be read. */
START_TEST(a_core_whose_vtables_have_grown_runs_an_old_plugin) {
    shell_ok(
        "mkdir normpack && cp \"$SOURCE\"/include/normpack/*.h normpack && chmod u+w normpack/* && "
        "sed -i -E 's/^\\} npk_(encoder|decoder|quantizer);/void *later;&/' normpack/plugin.h && "
        "grep -c later\\; normpack/plugin.h | grep -x 3 && "
        "cc -c -I\"$SOURCE/tests/install/v1\" \"$SOURCE/tests/core/fenced.c\"");
    const shell_result built = build_by_hand("cc -I. -o host", "fenced.o");
    ck_assert_msg(built.status == 0, "%.2000s", built.err);
    ck_assert_str_eq(shell_ok("./host"), "0x2a\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_core_whose_vtables_have_grown_runs_an_old_plugin);
    for (int i = 0; i < (int)COUNT_OF(builds); i++)
        if (has_program(builds[i].compiler))
            tcase_add_loop_test(tests, any_flags_give_the_same_bits_or_do_not_compile, i, i + 1);
}
