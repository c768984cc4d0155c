/* Specs, options, versions and canonical specs. */
#include <math.h>

#include <tests/core/fixtures.h>

#define PROBE_DEFAULTS ",gain=0.5,steps=4,flip=false,mode=exact"

static npk_registry *probe_registry(void) {
    build_probe("probe.so", "");
    return registry_of("[probe]\nplugin = probe.so\n"
                       "[tuned]\nplugin = probe.so\nbits = 24\nsteps = 7\nversion = 2\n"
                       "[halves]\nplugin = probe.so\nstorage = half\n");
}

START_TEST(specs_resolve) {
    static const char *const cases[][2] = {
        {"probe", "probe:version=1,bits=16,storage=snorm,precise=false,facing=+z" PROBE_DEFAULTS},
        {" PROBE : Bits = 24 , PRECISE=Yes,facing=-Z, storage=UNorm ",
         "probe:version=1,bits=24,storage=unorm,precise=true,facing=-z" PROBE_DEFAULTS},
        {"probe:gain=-2.5,steps=-20,flip=on,mode=FAST", "gain=-2.5,steps=-20,flip=true,mode=fast"},
        {"probe:gain=0.1", "gain=0.1,"},
        {"probe:gain=-0", "gain=0,"},
        {"probe:gain=1e30", "gain=1e+30,"},
        {"probe:version=2", "probe:version=2,"},
        {"probe:storage=half", "bits=32,storage=half"},
        {"tuned", "probe:version=2,bits=24,storage=snorm,precise=false,facing=+z,gain=0.5,steps=7"},
        {"tuned:bits=8,version=1",
         "version=1,bits=8,storage=snorm,precise=false,facing=+z,gain=0.5,steps=7"},
        {"tuned:storage=half", "bits=32,storage=half"},
        {"halves:storage=unorm", "bits=16,storage=unorm"},
    };
    npk_registry *registry = probe_registry();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(canonical_of(registry, cases[i][0]), cases[i][1]);
    ck_assert_str_eq(canonical_of(registry, cases[0][0]), cases[0][1]);
    npk_registry_close(registry);
}
END_TEST

START_TEST(bad_specs_say_what_would_be_right) {
    static const char *const cases[][2] = {
        {"", "expected NAME[:key=value,...]"},
        {"./probe.so", "spec \"./probe.so\": expected NAME"},
        {"a234567890123456789012345678901234567890123456789", "1 to 48 ASCII"},
        {"prove", "test.ini has probe, tuned, halves"},
        {"probe:", "is not key=value"},
        {"probe:bits", "\"bits\" is not key=value"},
        {"probe:bits=", "bits has no value"},
        {"probe:=16", "is not a key"},
        {"probe:gain=1,5", "with a point in decimals"},
        {"probe:bits=16,BITS=24", "BITS is given twice"},
        {"probe:plugin=other.so", "plugin belongs in the INI file"},
        {"probe:codec=twin", "codec belongs in the INI file"},
        {"probe:bitz=16", "spec \"probe:bitz=16\": probe has no option \"bitz\"; it has bits, "
                          "storage, precise, facing, version, gain, steps, flip, mode"},
        {"probe:bits=17", "bits must be one of 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32"},
        {"probe:bits=4294967312", "bits must be one of"},
        {"probe:bits=16x", "not \"16x\""},
        {"probe:storage=float", "storage must be snorm or unorm or half"},
        {"probe:storage=half,bits=16", "storage=half takes 32 bits, not 16"},
        {"halves:bits=16", "storage=half takes 32 bits, not 16"},
        {"probe:precise=maybe", "precise must be true or false"},
        {"probe:facing=x", "facing must be +x or -x or +y or -y or +z or -z"},
        {"probe:gain=-2.6", "gain must be a number from -2.5 to 1e+30"},
        {"probe:gain=nan", "gain must be a number"},
        {"probe:steps=1.5", "steps must be a whole number from -20 to 20"},
        {"probe:mode=slow", "mode must be exact or fast"},
        {"probe:steps=13", "probe refuses: 13 steps are unlucky"},
        {"probe:version=3",
         "probe has no version 3; its plugin has probe version 2, probe version 1"},
        {"probe:version=3,bits=16,precise=no,facing=+z", "probe has no version 3"},
        {"tuned:version=1,bits=16,precise=no,facing=+z", "write probe for tuned"},
        {"probe:mode=a\nb\033[2J", "not \"a?b?[2J\""},
    };
    npk_registry *registry = probe_registry();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const npk_error *error = refusal_of(registry, cases[i][0], NPK_ERROR_SPEC);
        assert_contains(error->message, cases[i][1]);
        ck_assert_uint_eq(error->line, 0);
    }
    npk_registry_close(registry);
}
END_TEST

START_TEST(oversized_specs_are_refused) {
    npk_registry *registry = registry_of(NULL);
    const char *many = "oct:k=1";
    for (int i = 0; i < 40; i++)
        many = scratch_text("%s,k%d=1", many, i);
    const char *const cases[][2] = {{many, "more than 32 options"},
                                    {scratch_text("oct:bits=%070d", 16), "longer than 63 bytes"},
                                    {scratch_text("oct:bits=%5000d", 16), "longer than 4095"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of(registry, cases[i][0], NPK_ERROR_SPEC)->message, cases[i][1]);
    npk_registry_close(registry);
}
END_TEST

/* Each option is there half of the time. */
static char *random_spec(uint64_t *seed) {
    const uint64_t dice = random_bits(seed);
    const double gain = ldexp(fabs(random_signed(seed)), 90 - (int)(random_bits(seed) % 1160));
    const char *const options[] = {
        dice >> 10 & 3 ? scratch_text("storage=unorm,bits=%d", 8 + 2 * (int)((dice >> 32) % 13))
                       : "storage=half",
        dice >> 12 & 1 ? "precise=1" : "precise=off",
        dice >> 13 & 1 ? "facing=-z" : "facing=+z",
        scratch_text("gain=%a", gain),
        scratch_text("steps=%d", (int)((dice >> 40) % 30) - 20),
        "flip=yes",
        "mode=fast",
    };
    char *spec = dice >> 14 & 1 ? "tuned" : "probe:version=2";
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (dice >> i & 1)
            spec = scratch_text("%s%c%s", spec, strchr(spec, ':') ? ',' : ':', options[i]);
    return spec;
}

static bool same_codec(const npk_codec *a, const npk_codec *b) {
    const npk_request *x = npk_codec_request(a), *y = npk_codec_request(b);
    bool same = strcmp(npk_codec_spec(a), npk_codec_spec(b)) == 0 && x->bits == y->bits &&
                x->storage == y->storage && x->precise == y->precise && x->facing == y->facing &&
                npk_codec_scheme(a)->version == npk_codec_scheme(b)->version;
    for (size_t i = 0; npk_codec_scheme(a)->options[i]; i++)
        same &= x->options[i] == y->options[i];
    return same;
}

START_TEST(a_canonical_spec_means_the_same_under_any_ini) {
    npk_registry *writer = probe_registry();
    copy_plugin("oct", "oct.so");
    npk_registry *reader = registry_of("[broken]\nplugin = gone.so\n"
                                       "[probe]\nplugin = oct.so\n"
                                       "[other]\nplugin = probe.so\nstorage = half\nflip = yes\n");
    uint64_t seed = 1;
    const char *changed = "";
    for (int i = 0; i < 2000; i++) {
        const char *spec = random_spec(&seed);
        npk_codec *original = codec_of(writer, spec);
        npk_codec *reopened = codec_of(reader, npk_codec_spec(original));
        changed = same_codec(original, reopened) ? changed : spec;
        npk_codec_close(original);
        npk_codec_close(reopened);
    }
    ck_assert_str_eq(changed, "");
    npk_registry_close(writer);
    npk_registry_close(reader);
}
END_TEST

START_TEST(every_shipped_entry_reopens_from_its_canonical_spec) {
    npk_registry *registry = registry_of(NULL);
    ck_assert_uint_gt(npk_registry_count(registry), 0);
    for (size_t i = 0; i < npk_registry_count(registry); i++) {
        const char *canonical = canonical_of(registry, npk_registry_name(registry, i));
        ck_assert_str_eq(canonical_of(registry, canonical), canonical);
    }
    npk_registry_close(registry);
}
END_TEST

START_TEST(describing_picks_the_version_and_opens_nothing) {
    npk_registry *registry = probe_registry();
    const npk_scheme *scheme;
    ck_assert_int_eq(npk_registry_describe(&scheme, registry, "probe:steps=13", NULL), NPK_OK);
    ck_assert_uint_eq(scheme->version, 1);
    ck_assert_int_eq(npk_registry_describe(&scheme, registry, "tuned", NULL), NPK_OK);
    ck_assert_uint_eq(scheme->version, 2);
    ck_assert_int_eq(npk_registry_describe(&scheme, registry, "nope", NULL), NPK_ERROR_SPEC);
    ck_assert_ptr_null(scheme);
    npk_registry_close(registry);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, specs_resolve);
    tcase_add_test(tests, bad_specs_say_what_would_be_right);
    tcase_add_test(tests, oversized_specs_are_refused);
    tcase_add_test(tests, a_canonical_spec_means_the_same_under_any_ini);
    tcase_add_test(tests, every_shipped_entry_reopens_from_its_canonical_spec);
    tcase_add_test(tests, describing_picks_the_version_and_opens_nothing);
}
