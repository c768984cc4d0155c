/* Each fault is caught, and by the check that is meant for it. */
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tests/harness.h>
#include <tools/conformance/runner/runner.h>

static size_t failures; /* in the last run */

/* The first result with the worst outcome. */
static void keep_worst(void *context, const char *codec, const check_result *result) {
    (void)codec;
    check_result *worst = context;
    failures += result->verdict.outcome >= FAILED;
    if (result->verdict.outcome > worst->verdict.outcome)
        *worst = *result;
}

static check_result worst_of(const char *plugin, const char *only, double patience) {
    const suite_settings settings = {.only = only, .seed = 1, .patience = patience};
    const char *spec =
        *plugin == '/' ? plugin
                       : scratch_text("%s/tests/tools/conformance/faulty/%s", build_dir, plugin);
    check_result worst = {.verdict.outcome = SKIPPED};
    failures = 0;
    run_suite(&settings, spec, keep_worst, &worst);
    return worst;
}

static void assert_found(check_result found, outcome expected, const char *check,
                         const char *clue) {
    ck_assert_msg(found.verdict.outcome == expected && (!check || strcmp(found.check, check) == 0),
                  "%s: %s %s: %s", found.spec, found.check, outcome_name(found.verdict.outcome),
                  found.verdict.message);
    assert_contains(scratch_text("%s %s", found.spec, found.verdict.message), clue);
}

static const struct {
    const char *plugin, *check;
    outcome outcome;
    const char *clue;
} faults[] = {
    {"formulas.so:codec=sound,storage=half", "load", PASSED, "formulas.so"},
    {"formulas.so:codec=nan_at_pole", "finite", FAILED, "(0, 0, 1)"},
    {"formulas.so:codec=sign_of_zero", "seams", FAILED, "sign of 0"},
    {"formulas.so:codec=one_code_is_nan", "every-code", FAILED, "code 0x4D9B"},
    {"formulas.so:codec=not_unit", "unit-length", FAILED, "of length 1.0000"},
    {"formulas.so:codec=overflows", "any-components", FAILED, "nan"},
    {"formulas.so:codec=inexact_axes", "axes", FAILED, "0.3203 degrees"},
    {"formulas.so:codec=truncates", "rounding", FAILED, "it truncates"},
    {"formulas.so:codec=truncates_openly", "rounding", WARNED, "declared"},
    {"formulas.so:codec=drifts", "drift", FAILED, "it drifts"},
    {"formulas.so:codec=lowest_snorm", "lowest-snorm", FAILED, "80 decodes"},
    {"formulas.so:codec=changed_bytes", "golden", FAILED, "code 0x0 decodes to (0, 0, 1)"},
    {"formulas.so:codec=above_claim", "error-claim", FAILED, "claimed 0.94"},
    {"formulas.so:codec=above_claim_at_one_width", "error-claim", FAILED, "bits=22,storage=unorm"},
    {"formulas.so:codec=above_claim_at_pole", "error-claim", FAILED, ", 0.99999"},
    {"formulas.so:codec=above_claim_on_one_isa", "error-claim", FAILED, "on scalar"},
    {"formulas.so:codec=loose_claim", "tight-claim", FAILED, "45 degrees"},
    {"formulas.so:codec=ignores_input", "uses-input", FAILED, "constant answer"},
    {"formulas.so:codec=not_filterable", "filterable", FAILED, "blend to"},
    {"formulas.so:codec=needs_unit_length", "any-length", FAILED, "came back as"},
    {"formulas.so:codec=different_bits", "same-bits", FAILED, "on scalar"},
    {"formulas.so:codec=ignores_precise", "precise", FAILED, "is nearer"},
    {"formulas.so:codec=ignores_storage", "options", FAILED, "storage=unorm is accepted"},
    {"contract.so:codec=leaves_output", "writes-all", FAILED, "left u[15] unwritten"},
    {"contract.so:codec=undeclared_component", "writes-all", FAILED, "components is 3"},
    {"contract.so:codec=overruns", "stays-in-block", FAILED, "wrote y[16]"},
    {"contract.so:codec=changes_input", "keeps-input", FAILED, "z[3]"},
    {"contract.so:codec=stray_bits", "layout", FAILED, "0x0000FFFF"},
    {"contract.so:codec=depends_on_batch", "independent", FAILED, "batch"},
    {"contract.so:codec=depends_on_position", "independent", FAILED, "one place earlier"},
    {"contract.so:codec=depends_on_history", "independent", FAILED, "a second time"},
    {"contract.so:codec=static_scratch", "threads", FAILED, "static variable"},
    {"contract.so:codec=depends_on_thread", "threads", FAILED, "beside other threads"},
    {"contract.so:codec=sets_rounding", "call-state", FAILED, "encode leaves rounding directed"},
    {"contract.so:codec=sets_flush_to_zero", "call-state", FAILED, "denormals flushed"},
    {"contract.so:codec=allocates", "no-allocation", FAILED, "encode"},
    {"contract.so:codec=leaks_memory", "leaks", FAILED, "8 allocations"},
    {"contract.so:codec=leaks_descriptor", "leaks", FAILED, "8 open files"},
    {"contract.so:codec=missing_function", "open", FAILED, "the decoder is missing"},
    {"contract.so:codec=short_vtable", "open", FAILED, "lacks its size"},
    {"formulas.so:codec=gap_in_z", "continuity", FAILED, "gap between two branches"},
    {"formulas.so:codec=gap_in_x_unclaimed", "continuity", FAILED, "(0.6123"},
    {"formulas.so:codec=mirrored_patch_unclaimed", "continuity", FAILED, "wrong sign"},
    {"formulas.so:codec=gap_between_codes", "any-components", FAILED, "0.3031"},
    {"formulas.so:codec=biased", "rounding", FAILED, "wrong offset"},
    {"formulas.so:codec=biased_inwards", "rounding", FAILED, "wrong offset"},
    {"formulas.so:codec=wrong_when_turned", "error-claim", FAILED, "facing=-z"},
    {"formulas.so:codec=wrong_at_an_end", "error-claim", FAILED, "gain=100"},
    {"formulas.so:codec=wrong_in_between", "error-claim", FAILED, "gain="},
    {"formulas.so:codec=empty_golden", "golden", FAILED, "pins nothing"},
    {"formulas.so:codec=idle_digest", "golden", FAILED, "pins nothing"},
    {"formulas.so:codec=lost_version", "golden", FAILED, "version 3, which the plugin lacks"},
    {"contract.so:codec=reads_ahead", "reads-in-block", FAILED, "touched y[16]"},
    {"contract.so:codec=reads_behind", "reads-in-block", FAILED, "touched v[-1]"},
    {"contract.so:codec=reads_unused_w", "reads-in-block", FAILED, "not in use"},
    {"contract.so:codec=deep_stack", "stack", WARNED, "uses 7"},
    {"contract.so:codec=vast_stack", "stack", WARNED, "uses 102"},
    {"sharing.so:codec=last_open_wins", "instances", FAILED, "once other forms were opened"},
    {"sharing.so:codec=first_open_wins", "instances", FAILED, "opened after other forms"},
    {"sharing.so:codec=close_spoils_others", "instances", FAILED, "closed"},
    {"sharing.so:codec=lazy_global", "threads", FAILED, "static variable on first use"},
    {"sharing.so:codec=undone_write", "threads", FAILED, "static variable"},
    {"sharing.so:codec=lazy_state", "threads", FAILED, "its state on first use"},
    {"locked.so:codec=lazy_but_locked", "threads", WARNED, "on first use"},
    {"world.so:codec=steady", "load", PASSED, "world.so"},
    {"world.so:codec=uses_locale", "repeatable", FAILED, "locale"},
    {"world.so:codec=uses_environment", "repeatable", FAILED, "NUDGE_HARDER"},
    {"world.so:codec=uses_process", "repeatable", FAILED, "on the process"},
    {"world.so:codec=uses_address", "repeatable", FAILED, "on the process"},
    {"world.so:codec=uses_date", "repeatable", FAILED, "the date"},
    {"world.so:codec=reseeds", "host-state", WARNED, "open changes the state of rand"},
    {"world.so:codec=takes_a_signal", "host-state", WARNED, "signal handler"},
    {"world.so:codec=sets_locale", "host-state", WARNED, "the locale"},
    {"world.so:codec=opens_slowly", "open-time", WARNED, "precise=true"},
    {"kernels.so:codec=faultless", "load", PASSED, "kernels.so"},
    {"kernels.so:codec=reads_past_normals", "kernel-calls", FAILED,
     "touched byte 384 of the normals"},
    {"kernels.so:codec=reads_before_codes", "kernel-calls", FAILED, "touched byte -1 of the codes"},
    {"kernels.so:codec=fills_gaps", "kernel-calls", FAILED, "stride 16 wrote byte 12"},
    {"kernels.so:codec=changes_normals", "kernel-calls", FAILED, "wrote byte 16 of the normals"},
    {"kernels.so:codec=allocates", "kernel-calls", FAILED, "unpack kernel allocates"},
    {"kernels.so:codec=sets_rounding", "kernel-calls", FAILED, "leaves rounding directed"},
    {"kernels.so:codec=deep_stack", "stack", WARNED, "kernel uses 9"},
    {"kernels.so:codec=counts_calls", "threads", FAILED, "static variable"},
    {"kernels.so:codec=other_code_at_pole", "kernel-bits", FAILED, ", -1), item"},
    {"kernels.so:codec=wrong_in_long_runs", "kernel-bits", FAILED, "item 256 of"},
    {"kernels.so:codec=one_ulp_off", "kernel-bits", FAILED, "code 0x4D9B"},
    {"kernels.so:codec=wrong_when_uncached", "kernel-bits", FAILED, "item 0 of 4096"},
    {"kernels.so:codec=lets_nan_through", "kernel-bits", FAILED, "accepted (nan"},
    {"kernels.so:codec=always_refuses", "kernel-bits", WARNED, "refuses unit normals"},
    {"kernels.so:codec=hides_blocks", "kernel-bits", FAILED, "block functions differ"},
    {"wrong-abi.so", "load", FAILED, "ABI version 2"},
    {"short-struct.so", "load", FAILED, "too small"},
    {"duplicate-name.so", "load", FAILED, "duplicate"},
    {"idle-option.so", "options", WARNED, "dither=true"},
    {"fast-math.so", "load-state", FAILED, "denormals flushed"},
    {"stray-symbol.so", "exports", WARNED, "such as clamp"},
    {"two-versions.so", "error-claim", FAILED, "version=2"},
};

START_TEST(the_intended_check_catches_the_fault) {
    const check_result first = worst_of(faults[_i].plugin, NULL, 60);
    assert_found(first, faults[_i].outcome, faults[_i].check, faults[_i].clue);
    ck_assert_uint_eq(failures, faults[_i].outcome == FAILED);
    assert_found(worst_of(first.spec, first.check, 60), faults[_i].outcome, faults[_i].check,
                 faults[_i].clue);
}
END_TEST

START_TEST(kernels_hide_no_block_function) {
    static const char *const checks[] = {"unit-length", "every-code"};
    assert_found(worst_of("kernels.so:codec=hides_blocks,precise=false,facing=+z", checks[_i], 60),
                 FAILED, checks[_i], "length 1.00");
}
END_TEST

START_TEST(a_busy_processor_makes_no_open_slow) {
    if (access("/proc/thread-self/schedstat", R_OK) != 0)
        return; /* this system does not say how long a thread has waited */
    cpu_set_t all, one;
    ck_assert_int_eq(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    pid_t rivals[7];
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        rivals[i] = fork();
        ck_assert_int_ge(rivals[i], 0);
        while (rivals[i] == 0)
            getppid();
    }
    const check_result found = worst_of("world.so:codec=opens_in_time,facing=+z", "open-time", 60);
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        kill(rivals[i], SIGKILL);
        waitpid(rivals[i], NULL, 0);
    }
    sched_setaffinity(0, sizeof all, &all);
    assert_found(found, PASSED, NULL, "");
}
END_TEST

static const struct {
    const char *name, *check;
} stages[] = {{"load", "load"},
              {"open", "open"},
              {"encode", "stays-in-block"},
              {"decode", "stays-in-block"},
              {"close", NULL}};

static check_result with_mischief(const char *kind, int stage, double patience) {
    setenv("NORMPACK_MISCHIEF", scratch_text("%s at %s", kind, stages[stage].name), 1);
    return worst_of("process.so", NULL, patience);
}

START_TEST(a_crash_is_reported) {
    assert_found(with_mischief("crash", _i, 60), CRASHED, stages[_i].check, "crashed: Abort");
    ck_assert_uint_eq(failures, 1);
}
END_TEST

START_TEST(an_exit_is_a_crash) {
    assert_found(with_mischief("exit", _i, 60), CRASHED, stages[_i].check, "exited with status 0");
}
END_TEST

/* A loaded machine may run out of patience at an earlier check, so any will do. */
START_TEST(a_hang_is_a_crash) {
    assert_found(with_mischief("hang", _i, 0.5), CRASHED, NULL, "hung");
}
END_TEST

START_TEST(chatter_fails) {
    setenv("NORMPACK_MISCHIEF", scratch_text("chatter at %s", stages[_i].name), 1);
    assert_found(worst_of("process.so", "quiet", 60), FAILED, "quiet",
                 scratch_text("hello from %s", stages[_i].name));
}
END_TEST

START_TEST(without_mischief_the_plugin_passes) {
    assert_found(worst_of("process.so", NULL, 60), PASSED, NULL, "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_intended_check_catches_the_fault, 0, COUNT_OF(faults));
    tcase_add_loop_test(tests, kernels_hide_no_block_function, 0, 2);
    tcase_add_test(tests, a_busy_processor_makes_no_open_slow);
    tcase_add_loop_test(tests, a_crash_is_reported, 0, COUNT_OF(stages));
    tcase_add_loop_test(tests, an_exit_is_a_crash, 0, COUNT_OF(stages));
    tcase_add_loop_test(tests, a_hang_is_a_crash, 0, COUNT_OF(stages));
    tcase_add_loop_test(tests, chatter_fails, 0, COUNT_OF(stages));
    tcase_add_test(tests, without_mischief_the_plugin_passes);
}
