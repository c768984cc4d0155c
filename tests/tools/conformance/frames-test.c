/* `normpack check` with --only, with --tangent-bits, and with a `facing` along x or y. */
#include <tests/libs/shader/gpu.h>

#define FAULTY "\"$BUILD\"/tests/tools/conformance/faulty/"
#define SHADERS "\"$BUILD\"/tests/libs/shader/.libs/faulty.so:codec="
#define PLAIN ",storage=snorm,precise=false"

typedef struct {
    const char *arguments;
    int status;
    const char *clue;
} run;

static const run on_the_cpu[] = {
    {"hexband:bits=20,precise=false,facing=-x --tangent-bits 11 --only frame-error", 0,
     "0.1244 degrees for a normal, and 0.1523 for a tangent"},
    {"oct:precise=false --tangent-bits 19 --only frame-codes", 0, "passed   frame-codes        6 "},
    {"godot --tangent-bits 7 --only frame", 0, "leaves no room"},
    {"oct:bits=22 --tangent-bits 10", 2, "from 2 to 9, not 10"},
    {"oct:bits=8" PLAIN ",facing=+z --only axes,quiet --only finite", 0, "\n4 passed"},
    {"oct --only axes,nothing", 2, "no check \"nothing\""},
    {"oct --only frame", 2, "need --tangent-bits"},
    {FAULTY "formulas.so:codec=one_code_is_nan --tangent-bits 7 --only frame", 1,
     "failed   frame-codes"},
    {FAULTY "contract.so:codec=stray_bits --tangent-bits 7 --only frame-error", 1,
     "--only frame-error --seed 1 --tangent-bits 7\n"},
    {SHADERS "turns_the_basis,bits=24" PLAIN " --tangent-bits 7 --only frame-c", 1,
     "the basis turns"},
    {"stalker:bits=16" PLAIN ",facing=+y --only error-claim", 0, "passed   error-claim"},
    {FAULTY "formulas.so:codec=wrong_when_turned,facing=-X --only error-claim", 1,
     "with z as the facing axis"},
    {FAULTY "sharing.so:codec=each_open_differs,facing=+x --only facing", 1,
     "unlike the same form along z"},
};

/* The fault is too small for the checks of normals. */
static const run on_the_gpu[] = {
    {SHADERS "turns_the_basis,bits=24" PLAIN ",facing=+y --only shader", 0, "\n6 passed, 0 failed"},
    {SHADERS "turns_the_basis,bits=24" PLAIN ",facing=+y --tangent-bits 7 --only frame-shader", 1,
     "the basis turns"},
    {"hemioct:bits=18" PLAIN ",facing=-x --tangent-bits 13 --only frame", 0,
     "with all 262144 normal codes"},
};

static void try_run(run given) {
    const shell_result result = shell("normpack check %s", given.arguments);
    assert_contains(given.status == 2 ? result.err : result.out, given.clue);
    ck_assert_int_eq(result.status, given.status);
}

START_TEST(the_cpu_checks_pass_or_fail_as_they_should) { try_run(on_the_cpu[_i]); }
END_TEST

START_TEST(so_do_those_of_the_gpu) { try_run(on_the_gpu[_i]); }
END_TEST

START_TEST(the_axis_may_come_from_the_ini) {
    write_text(
        "my.ini",
        scratch_text("[ground]\nplugin = %s/lib/normpack/hemioct.so\nfacing = +y\n", build_dir));
    const char *report = shell_ok("normpack --config my.ini check ground:bits=12" PLAIN);
    assert_contains(report, "passed   facing");
    assert_contains(report, "passed   error-claim");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_cpu_checks_pass_or_fail_as_they_should, 0, COUNT_OF(on_the_cpu));
    tcase_add_test(tests, the_axis_may_come_from_the_ini);
    if (has_gpu())
        tcase_add_loop_test(tests, so_do_those_of_the_gpu, 0, COUNT_OF(on_the_gpu));
}
