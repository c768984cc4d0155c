/* Each fault is caught, and by the check that is meant for it. */
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tests/harness.h>
#include <tools/conformance/runner/blame.h>

static size_t failure_count; /* in the last run */

/* The first result with the worst outcome. */
static void keep_worst(void *context, const char *codec, const check_result *result) {
    (void)codec;
    check_result *worst = context;
    failure_count += result->verdict.outcome >= FAILED;
    if (result->verdict.outcome > worst->verdict.outcome)
        *worst = *result;
}

static void keep_last(void *context, const char *codec, const check_result *result) {
    (void)codec;
    *(check_result *)context = *result;
}

static check_result worst_of(const char *plugin, const char *only, double patience) {
    const suite_settings settings = {.only = only,
                                     .seed = 1,
                                     .patience = patience,
                                     .checker = scratch_text("%s/tools/normpack-check", build_dir)};
    const char *spec =
        *plugin == '/' ? plugin
                       : scratch_text("%s/tests/tools/conformance/faulty/%s", build_dir, plugin);
    check_result worst = {.verdict.outcome = SKIPPED};
    failure_count = 0;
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

typedef enum {
    PLAIN,     /* it shows in the plain form, in scalar code */
    ALL_FORMS, /* the suite must find the form, or the instruction set */
    AVX2,      /* and the machine must have that */
    QEMU
} need;

typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding) */
    const char *plugin, *check;
    outcome outcome;
    const char *clue;
    need needs;
} fault;

static const fault faults[] = {
    {"formulas.so:codec=sound,bits=32,storage=half", "load", PASSED, "formulas.so", PLAIN},
    {"formulas.so:codec=nan_at_pole", "finite", FAILED, "(0, 0, 1)", PLAIN},
    {"formulas.so:codec=sign_of_zero", "seams", FAILED, "sign of 0", PLAIN},
    {"formulas.so:codec=one_code_is_nan", "every-code", FAILED, "code 0x4D9B", PLAIN},
    {"formulas.so:codec=not_unit", "unit-length", FAILED, "of length 1.0000", PLAIN},
    {"formulas.so:codec=overflows", "any-components", FAILED, "nan", PLAIN},
    {"formulas.so:codec=inexact_axes", "axes", FAILED, "0.3203 degrees", PLAIN},
    {"formulas.so:codec=truncates", "rounding", FAILED, "it truncates", PLAIN},
    {"formulas.so:codec=truncates_openly", "rounding", WARNED, "declared", PLAIN},
    {"formulas.so:codec=drifts", "drift", FAILED, "it drifts", PLAIN},
    {"formulas.so:codec=lowest_snorm", "lowest-snorm", FAILED, "80 decodes", PLAIN},
    {"formulas.so:codec=changed_bytes", "golden", FAILED, "code 0x0 decodes to (0, 0, 1)", PLAIN},
    {"formulas.so:codec=above_claim", "error-claim", FAILED, "claimed 0.94", PLAIN},
    {"formulas.so:codec=above_claim_at_one_width", "error-claim", FAILED, "bits=22,storage=unorm",
     ALL_FORMS},
    {"formulas.so:codec=above_claim_at_pole", "error-claim", FAILED, ", 0.99999", PLAIN},
    {"formulas.so:codec=above_claim_on_one_isa", "error-claim", FAILED, "on scalar", ALL_FORMS},
    {"formulas.so:codec=loose_claim", "tight-claim", WARNED, "45 degrees", PLAIN},
    {"formulas.so:codec=ignores_input", "uses-input", FAILED, "constant answer", PLAIN},
    {"formulas.so:codec=not_filterable", "filterable", FAILED, "blend to", PLAIN},
    {"formulas.so:codec=needs_unit_length", "any-length", FAILED, "came back as", PLAIN},
    {"formulas.so:codec=different_bits", "same-bits", FAILED, "on scalar", ALL_FORMS},
    {"formulas.so:codec=ignores_precise", "precise", FAILED, "is nearer", ALL_FORMS},
    {"formulas.so:codec=ignores_storage", "options", FAILED, "storage=unorm is accepted", PLAIN},
    {"contract.so:codec=leaves_output", "writes-all", FAILED, "left u[15] unwritten", PLAIN},
    {"contract.so:codec=undeclared_component", "writes-all", FAILED, "components is 3", PLAIN},
    {"contract.so:codec=overruns", "stays-in-block", FAILED, "wrote y[16]", PLAIN},
    {"contract.so:codec=changes_input", "keeps-input", FAILED, "z[3]", PLAIN},
    {"contract.so:codec=stray_bits", "layout", FAILED, "0x0000FFFF", PLAIN},
    {"contract.so:codec=depends_on_batch", "independent", FAILED, "batch", PLAIN},
    {"contract.so:codec=depends_on_position", "independent", FAILED, "one place earlier", PLAIN},
    {"contract.so:codec=depends_on_history", "independent", FAILED, "a second time", PLAIN},
    {"contract.so:codec=static_scratch", "threads", FAILED, "static variable", PLAIN},
    {"contract.so:codec=depends_on_thread", "threads", FAILED, "beside other threads", PLAIN},
    {"contract.so:codec=sets_rounding", "call-state", FAILED, "encode leaves rounding directed",
     PLAIN},
    {"contract.so:codec=sets_flush_to_zero", "call-state", FAILED, "denormals flushed", PLAIN},
    {"contract.so:codec=allocates", "no-allocation", FAILED, "encode", PLAIN},
    {"contract.so:codec=leaks_memory", "leaks", FAILED, "8 allocations", PLAIN},
    {"contract.so:codec=leaks_descriptor", "leaks", FAILED, "8 open files", PLAIN},
    {"contract.so:codec=missing_function", "open", FAILED, "the decoder is missing", PLAIN},
    {"contract.so:codec=short_vtable", "open", FAILED, "lacks its size", PLAIN},
    {"formulas.so:codec=gap_in_z", "continuity", FAILED, "gap between two branches", PLAIN},
    {"formulas.so:codec=gap_in_x_unclaimed", "continuity", FAILED, "(0.6123", PLAIN},
    {"formulas.so:codec=mirrored_patch_unclaimed", "continuity", FAILED, "wrong sign", PLAIN},
    {"formulas.so:codec=gap_between_codes", "any-components", FAILED, "0.3031", PLAIN},
    {"formulas.so:codec=biased", "rounding", FAILED, "wrong offset", PLAIN},
    {"formulas.so:codec=biased_inwards", "rounding", FAILED, "wrong offset", PLAIN},
    {"formulas.so:codec=wrong_when_turned", "error-claim", FAILED, "facing=-z", ALL_FORMS},
    {"formulas.so:codec=wrong_at_an_end", "error-claim", FAILED, "gain=100", ALL_FORMS},
    {"formulas.so:codec=wrong_in_between", "error-claim", FAILED, "gain=", ALL_FORMS},
    {"formulas.so:codec=wrong_when_narrow", "filterable", FAILED, "bits=10", ALL_FORMS},
    {"formulas.so:codec=idle_value", "options", WARNED, "turns=2", PLAIN},
    {"formulas.so:codec=empty_golden", "golden", FAILED, "pins nothing", PLAIN},
    {"formulas.so:codec=idle_digest", "golden", FAILED, "pins nothing", PLAIN},
    {"formulas.so:codec=lost_version", "golden", FAILED, "version 3, which the plugin lacks",
     PLAIN},
    {"contract.so:codec=reads_ahead", "reads-in-block", FAILED, "touched y[16]", PLAIN},
    {"contract.so:codec=reads_behind", "reads-in-block", FAILED, "touched v[-1]", PLAIN},
    {"contract.so:codec=reads_unused_w", "reads-in-block", FAILED, "not in use", PLAIN},
    {"contract.so:codec=deep_stack", "stack", WARNED, "uses 7", PLAIN},
    {"contract.so:codec=vast_stack", "stack", WARNED, "uses 102", PLAIN},
    {"sharing.so:codec=last_open_wins", "instances", FAILED, "once other forms were opened", PLAIN},
    {"sharing.so:codec=first_open_wins", "instances", FAILED, "opened after other forms", PLAIN},
    {"sharing.so:codec=close_spoils_others", "instances", FAILED, "closed", PLAIN},
    {"sharing.so:codec=lazy_global", "threads", FAILED, "static variable on first use", PLAIN},
    {"sharing.so:codec=undone_write", "threads", FAILED, "static variable", PLAIN},
    {"sharing.so:codec=lazy_state", "threads", FAILED, "its state on first use", PLAIN},
    {"locked.so:codec=lazy_but_locked", "threads", WARNED, "on first use", PLAIN},
    {"world.so:codec=steady", "load", PASSED, "world.so", PLAIN},
    {"world.so:codec=uses_locale", "repeatable", FAILED, "locale", PLAIN},
    {"world.so:codec=uses_environment", "repeatable", FAILED, "NUDGE_HARDER", PLAIN},
    {"world.so:codec=uses_process", "repeatable", FAILED, "on the process", PLAIN},
    {"world.so:codec=uses_address", "repeatable", FAILED, "on the process", PLAIN},
    {"world.so:codec=uses_date", "repeatable", FAILED, "the date", PLAIN},
    {"world.so:codec=reseeds", "host-state", WARNED, "open changes the state of rand", PLAIN},
    {"world.so:codec=takes_a_signal", "host-state", WARNED, "signal handler", PLAIN},
    {"world.so:codec=sets_locale", "host-state", WARNED, "the locale", PLAIN},
    {"world.so:codec=opens_slowly", "open-time", WARNED, "precise=true", ALL_FORMS},
    {"kernels.so:codec=faultless", "load", PASSED, "kernels.so", PLAIN},
    {"kernels.so:codec=reads_past_normals", "kernel-calls", FAILED,
     "touched byte 384 of the normals", PLAIN},
    {"kernels.so:codec=reads_before_codes", "kernel-calls", FAILED, "touched byte -1 of the codes",
     PLAIN},
    {"kernels.so:codec=fills_gaps", "kernel-calls", FAILED, "wrote byte 12 of the normals", PLAIN},
    {"kernels.so:codec=changes_normals", "kernel-calls", FAILED, "wrote byte 16 of the normals",
     PLAIN},
    {"kernels.so:codec=allocates", "kernel-calls", FAILED, ") allocates", PLAIN},
    {"kernels.so:codec=sets_rounding", "kernel-calls", FAILED, "leaves rounding directed", PLAIN},
    {"kernels.so:codec=deep_stack", "stack", WARNED, ") uses 9", PLAIN},
    {"kernels.so:codec=counts_calls", "threads", FAILED, "static variable", PLAIN},
    {"kernels.so:codec=other_code_at_pole", "kernel-bits", FAILED, ", -1), item", PLAIN},
    {"kernels.so:codec=wrong_in_long_runs", "kernel-bits", FAILED, "item 256,", PLAIN},
    {"kernels.so:codec=one_ulp_off", "kernel-bits", FAILED, "code 0x4D9B", PLAIN},
    {"kernels.so:codec=wrong_when_uncached", "kernel-bits", FAILED, "uncached) and", PLAIN},
    {"kernels.so:codec=lets_nan_through", "kernel-guard", FAILED, "accepted (nan", PLAIN},
    {"kernels.so:codec=always_refuses", "kernel-bits", WARNED, "refuses unit normals", PLAIN},
    {"kernels.so:codec=hides_blocks", "kernel-bits", FAILED, "block functions differ", PLAIN},
    {"kernels.so:codec=refusal_sets_rounding", "kernel-calls", FAILED,
     "given the bad normal (0, 0, 0) as item 0", PLAIN},
    {"kernels.so:codec=needs_alignment", "kernel-calls", FAILED,
     "normals at 4 and codes at 1 modulo 64) crashed", PLAIN},
    {"kernels.so:codec=writes_gaps_back", "kernel-calls", FAILED, "writes back the bytes", PLAIN},
    {"kernels.so:codec=counts_refusals", "threads", FAILED, "given a bad normal, writes", PLAIN},
    {"kernels.so:codec=loose_guard", "kernel-guard", FAILED, "accepted (0.99999", PLAIN},
    {"kernels.so:codec=ties_away", "kernel-bits", FAILED, "another rounding", PLAIN},
    {"kernels.so:codec=wrong_at_4k", "kernel-frame", FAILED, "item 8000000,", PLAIN},
    {"kernels.so:codec=offsets_in_32_bits", "kernel-frame", FAILED, "kept in 32 bits", PLAIN},
    {"kernels.so:codec=wrong_on_a_middle_isa", "kernel-bits", FAILED, "on sse2", AVX2},
    {"kernels.so:codec=chooses_by_thread", "extensions", FAILED, "choose gives another answer",
     PLAIN},
    {"contract.so:codec=skips_huge_components", "writes-all", FAILED, "for the components", PLAIN},
    {"contract.so:codec=depends_on_neighbour", "independent", FAILED, "beside extreme", PLAIN},
    {"contract.so:codec=logs_huge_components", "no-io", FAILED, "extreme inputs) prints", PLAIN},
    {"contract.so:codec=thread_local_scratch", "threads", FAILED, "thread-local", PLAIN},
    {"formulas.so:codec=nan_beyond_one", "finite", FAILED, "1.000000", PLAIN},
    {"formulas.so:codec=infinite_when_unwritten", "finite", FAILED, "dequantize gave u = -inf",
     PLAIN},
    {"formulas.so:codec=wraps_beyond_one", "near-unit", FAILED, "1.000000", PLAIN},
    {"formulas.so:codec=too_wide", "domain", FAILED, "is 90 degrees short", PLAIN},
    {"formulas.so:codec=wrong_sign", "fields", FAILED, "field 1 is declared unsigned", PLAIN},
    {"formulas.so:codec=ignores_width,bits=12", "fields", FAILED, "more than 12 bits", PLAIN},
    {"formulas.so:codec=ignores_width,bits=16", "options", FAILED, "the codes of bits=12", PLAIN},
    {"formulas.so:codec=writes_its_spare", "spare-code", FAILED, "packs to 0x0", PLAIN},
    {"formulas.so:codec=other_format", "same-format", FAILED, "on scalar", ALL_FORMS},
    {"formulas.so:codec=other_decoder", "precise", FAILED, "changes the decoder", ALL_FORMS},
    {"formulas.so:codec=looks_at_facing", "facing", FAILED, "facing=-z", ALL_FORMS},
    {"opening.so:codec=state_on_stack", "open-call", FAILED, "state points into the stack", PLAIN},
    {"opening.so:codec=open_sets_rounding", "open-call", FAILED, "open leaves rounding", PLAIN},
    {"opening.so:codec=changes_request", "open-call", FAILED, "writes to its request", PLAIN},
    {"opening.so:codec=refusal_leaks", "refusals", FAILED, "leaves 1 allocation", ALL_FORMS},
    {"opening.so:codec=reason_on_heap", "refusals", FAILED, "a static string", ALL_FORMS},
    {"opening.so:codec=unchecked_malloc", "out-of-memory", FAILED, "it crashes", PLAIN},
    {"opening.so:codec=own_words_for_memory", "out-of-memory", FAILED, "no room", PLAIN},
    {"opening.so:codec=second_malloc_leaks", "out-of-memory", FAILED, "leaves 1 allocation", PLAIN},
    {"opening.so:codec=writes_past_table", "heap", FAILED, "writes byte 20 of an allocation of 20",
     PLAIN},
    {"opening.so:codec=reads_past_table", "heap", FAILED, "extreme inputs) touches byte 32", PLAIN},
    {"opening.so:codec=leaks_mapping", "leaks", FAILED, "8 mapped pages", PLAIN},
    {"opening.so:codec=never_frees_table", "unload", FAILED, "leaves 1 allocation", PLAIN},
    {"opening.so:codec=unlocked_table", "open-threads", FAILED, "with no lock", PLAIN},
    {"opening.so:codec=flag_before_table", "open-threads", FAILED, "not ready", AVX2},
    {"opening.so:codec=locked_table", "open-threads", PASSED, "without a lock", PLAIN},
    {"opening.so:codec=ignores_size", "growth", FAILED, "release 1.1", PLAIN},
    {"opening.so:codec=wants_exact_size", "growth", FAILED, "unknown core", PLAIN},
    {"opening.so:codec=fixed_block", "growth", FAILED, "blocks of 4096", PLAIN},
    {"opening.so:codec=reads_a_file", "no-files", WARNED, "tuning.txt", PLAIN},
    {"opening.so:codec=warns_on_stderr", "quiet-stderr", FAILED, "precise is slow", ALL_FORMS},
    {"opening.so:codec=two_lines", "description", FAILED, "the help of mood", PLAIN},
    {"opening.so:codec=any_version", "extensions", FAILED, "npk.golden/1999", PLAIN},
    {"machines.so:codec=sine_same_bits", "libm", FAILED, "such as sinf", PLAIN},
    {"machines.so:codec=asks_the_processor", "isa", FAILED, "runs an AVX instruction", AVX2},
    {"machines.so:codec=needs_sse4", "processors", FAILED, "Illegal instruction", QEMU},
    {"machines.so:codec=estimate_same_bits", "processors", FAILED, "such as rsqrtps", QEMU},
    {"linked.so", "imports", FAILED, "calls npk_isas", PLAIN},
    {"wrong-abi.so", "load", FAILED, "ABI version 2", PLAIN},
    {"short-struct.so", "load", FAILED, "too small", PLAIN},
    {"duplicate-name.so", "load", FAILED, "duplicate", PLAIN},
    {"idle-option.so", "options", WARNED, "dither=true", PLAIN},
    {"fast-math.so", "load-state", FAILED, "denormals flushed", PLAIN},
    {"stray-symbol.so", "exports", WARNED, "such as clamp", PLAIN},
    {"two-versions.so", "error-claim", FAILED, "version=2", PLAIN},
};

static bool has_what_it_needs(need what) {
#ifndef __x86_64__
    if (what >= AVX2)
        return false;
#endif
    if (what == QEMU)
        return shell("command -v qemu-x86_64 && test -x \"$BUILD\"/tools/normpack-check").status ==
               0;
    return what != AVX2 || npk_isas() & NPK_ISA_AVX2;
}

/* Whether the manual's table names it as the proof of its check. */
static bool is_in_the_manual(const fault *given) {
    const char *name = strchr(given->plugin, '=') ? strchr(given->plugin, '=') + 1 : given->plugin;
    const char *row =
        strstr(read_file(scratch_text("%s/docs/reference/checks.md", source_dir), NULL),
               scratch_text("\n`%s` |", given->check));
    const char *found =
        row ? strstr(row, scratch_text("| `%.*s`\n", (int)strcspn(name, ",."), name)) : NULL;
    return found && found < strchr(row + 1, '\n');
}

/* Those that could report it too. The rest would only wait for it to be mended. */
static const char *rivals_of(const fault *given) {
    const suite_settings settings = {0};
    const size_t own = rank_of(&settings, given->check);
    if (given->outcome != FAILED || check_at(&settings, own)->stands_alone)
        return NULL;
    const char *names = given->check;
    for (size_t rank = 0; check_at(&settings, rank); rank++)
        if (rank < own || check_at(&settings, rank)->stands_alone)
            names = scratch_text("%s,%s", names, check_at(&settings, rank)->name);
    return names;
}

START_TEST(the_intended_check_catches_the_fault) {
    const fault *given = &faults[_i];
    const char *spec = given->plugin;
    if (!has_what_it_needs(given->needs))
        return;
    if (given->needs == PLAIN || given->needs == QEMU) {
        setenv("NORMPACK_ISA", "scalar", 1);
        spec = scratch_text("%s%cprecise=false,facing=+z", spec, strchr(spec, ':') ? ',' : ':');
    }
    ck_assert_ptr_nonnull(freopen("stderr.txt", "w", stderr));
    const bool is_proof = is_in_the_manual(given) || strcmp(given->check, "load") == 0;
    const check_result first = worst_of(spec, is_proof ? rivals_of(given) : given->check, 60);
    assert_found(first, given->outcome, given->check, given->clue);
    ck_assert_uint_eq(failure_count, given->outcome == FAILED);
    if (given->outcome != PASSED && (is_proof || given->needs == ALL_FORMS))
        assert_found(worst_of(first.spec, first.check, 60), given->outcome, given->check,
                     given->clue);
}
END_TEST

/* Natively it is caught in another way on each kind of processor. */
START_TEST(qemu_sees_avx512_in_code_for_avx2) {
    if (!has_what_it_needs(QEMU))
        return;
    const check_result found =
        worst_of("machines.so:codec=avx512_for_avx2,precise=false,facing=+z", "processors", 60);
    assert_found(found,
                 (npk_isas() & (NPK_ISA_AVX2 | NPK_ISA_AVX512)) == NPK_ISA_AVX2 ? CRASHED : FAILED,
                 "processors", "Illegal instruction");
}
END_TEST

START_TEST(without_qemu_the_report_says_so) {
    setenv("PATH", "/nowhere", 1);
    check_result found = {.verdict.outcome = SKIPPED};
    run_suite(&(suite_settings){.only = "processors", .patience = 60, .checker = "normpack-check"},
              "oct:bits=8", keep_last, &found);
    ck_assert_int_eq(found.verdict.outcome, SKIPPED);
#ifdef __x86_64__
    assert_contains(found.verdict.message, "qemu-x86_64 is not installed");
#endif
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
              {"close", "close"}};

static check_result with_mischief(const char *kind, int stage, double patience) {
    setenv("NORMPACK_MISCHIEF", scratch_text("%s at %s", kind, stages[stage].name), 1);
    return worst_of("process.so:precise=false,facing=+z", "stays-in-block,writes-all", patience);
}

START_TEST(a_crash_is_reported) {
    assert_found(with_mischief("crash", _i, 60), CRASHED, stages[_i].check, "crashed: Abort");
    ck_assert_uint_eq(failure_count, 1);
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
    assert_found(worst_of("process.so:precise=false,facing=+z", "quiet", 60), FAILED, "quiet",
                 scratch_text("hello from %s", stages[_i].name));
}
END_TEST

START_TEST(without_mischief_the_plugin_passes) {
    assert_found(worst_of("process.so:precise=false,facing=+z", "stays-in-block,quiet", 60), PASSED,
                 NULL, "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_intended_check_catches_the_fault, 0, COUNT_OF(faults));
#ifdef __x86_64__
    has_program("qemu-x86_64");
#endif
    tcase_add_test(tests, qemu_sees_avx512_in_code_for_avx2);
    tcase_add_test(tests, without_qemu_the_report_says_so);
    tcase_add_loop_test(tests, kernels_hide_no_block_function, 0, 2);
    tcase_add_test(tests, a_busy_processor_makes_no_open_slow);
    tcase_add_loop_test(tests, a_crash_is_reported, 0, COUNT_OF(stages));
    tcase_add_loop_test(tests, an_exit_is_a_crash, 0, COUNT_OF(stages));
    tcase_add_loop_test(tests, a_hang_is_a_crash, 0, COUNT_OF(stages));
    tcase_add_loop_test(tests, chatter_fails, 0, COUNT_OF(stages));
    tcase_add_test(tests, without_mischief_the_plugin_passes);
}
