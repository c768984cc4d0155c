/* No false alarms: sound codecs of unlike shapes. By default, the two coarsest widths, where chance
 * counts most, and the finest. $SEEDS=20 checks every form with that many seeds. */
#include <stdlib.h>

#include <tests/harness.h>
#include <tools/conformance/runner/runner.h>

static const char *const names[] = {"cube", "dithered", "hemisphere", "spiral", "table"};

static void require_no_finding(void *passes, const char *codec, const check_result *result) {
    (void)codec;
    if (result->verdict.outcome > PASSED)
        ck_abort_msg("%s: %s: %s", result->spec, result->check, result->verdict.message);
    *(size_t *)passes += result->verdict.outcome == PASSED;
}

static void assert_passes(const char *name, const char *options, uint64_t seed) {
    size_t passes = 0;
    run_suite(&(suite_settings){.seed = seed, .patience = 60},
              scratch_text("%s/tests/tools/conformance/sound/%s.so%s", build_dir, name, options),
              require_no_finding, &passes);
    ck_assert_uint_gt(passes, 20);
}

START_TEST(a_sound_codec_passes) {
    setenv("NORMPACK_ISA", "scalar", 1); /* they have no other */
    const char *name = names[(size_t)_i % COUNT_OF(names)];
    const uint64_t seed = 1 + (size_t)_i / COUNT_OF(names);
    if (getenv("SEEDS")) {
        assert_passes(name, "", seed);
        return;
    }
    const uint64_t widths =
        npk_codec_scheme(open_spec("%s/tests/tools/conformance/sound/%s.so", build_dir, name))
            ->widths;
    assert_passes(name, scratch_text(":bits=%d", __builtin_ctzll(widths)), 1);
    assert_passes(name, scratch_text(":bits=%d", __builtin_ctzll(widths & (widths - 1))), 2);
    assert_passes(name, scratch_text(":bits=%d", 63 - __builtin_clzll(widths)), 3);
}
END_TEST

void add_tests(TCase *tests) {
    const char *seeds = getenv("SEEDS");
    tcase_add_loop_test(tests, a_sound_codec_passes, 0,
                        (int)COUNT_OF(names) * (seeds ? (int)strtol(seeds, NULL, 10) : 1));
}
