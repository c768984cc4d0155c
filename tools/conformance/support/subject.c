#include "subject.h"

#include <dirent.h>
#include <fenv.h>
#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <kit/runs.h>
#include <tools/base/child.h>
#include <tools/base/target.h>

void still_working(void) { send_to_parent(NULL, 0); }

void (*tell_whereabouts)(const char *where);

void now_checking(const char *where) {
    if (tell_whereabouts)
        tell_whereabouts(where);
}

const char *outcome_name(outcome which) {
    static const char *const names[] = {"skipped", "passed", "warning", "failed", "crashed"};
    return names[which];
}

verdict verdict_of(outcome which, const char *format, ...) {
    verdict result = {.outcome = which};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.message, sizeof result.message, format, arguments);
    va_end(arguments);
    return result;
}

shown show(normal n) {
    shown result;
    snprintf(result.text, sizeof result.text, "(%.9g, %.9g, %.9g)", n.x, n.y, n.z);
    return result;
}

bool mirrors_best(const subject *tested) {
    return tested->codec != tested->best && !tested->is_first_form &&
           claims_same_bits(tested->codec);
}

accuracy accuracy_of(subject *tested) {
    const size_t samples = tested->settings->thorough ? 1 << 20 : 1 << 15;
    if (tested->accuracy.max_deg == 0 && mirrors_best(tested))
        tested->accuracy = *tested->best_accuracy;
    if (tested->accuracy.max_deg == 0)
        tested->accuracy = measure_accuracy(tested->codec, domain_of(tested->codec), samples,
                                            tested->settings->seed);
    return tested->accuracy;
}

double error_limit(subject *tested) {
    const double claim = npk_codec_instance(tested->codec)->max_error_deg;
    return claim > 0 ? claim : accuracy_of(tested).max_deg * 1.1;
}

sample test_normals(const subject *tested, zone within) {
    static normal normals[SAMPLE_MAX];
    static size_t count;
    static zone last_zone;
    static uint64_t last_seed;
    uint64_t seed = tested->settings->seed;
    if (!count || seed != last_seed || within.z_min != last_zone.z_min ||
        within.z_max != last_zone.z_max) {
        last_seed = seed;
        last_zone = within;
        random_normals(normals, SAMPLE_RANDOM, within, &seed);
        count = SAMPLE_RANDOM + hard_normals(normals + SAMPLE_RANDOM, within);
    }
    return (sample){normals, count};
}

uint32_t normal_bits_of(const npk_codec *codec) {
    return code_span(npk_codec_instance(codec), npk_codec_request(codec)->bits);
}

normal facing_normal(const npk_codec *codec) {
    return with_z_on_axis((normal){0, 0, (float)npk_codec_request(codec)->facing},
                          npk_codec_axis(codec));
}

bool same_normal(normal a, normal b) {
    uint32_t bits[2][3];
    memcpy(bits[0], &a, sizeof a);
    memcpy(bits[1], &b, sizeof b);
    return memcmp(bits[0], bits[1], sizeof a) == 0;
}

normal scaled_by(normal n, float factor) {
    return (normal){n.x * factor, n.y * factor, n.z * factor};
}

normal round_trip_one(const npk_codec *codec, normal n) {
    round_trip(codec, &n, &n, 1, NULL);
    return n;
}

bool has_same_functions(const npk_codec *one, const npk_codec *other) {
    const npk_instance *a = npk_codec_instance(one), *b = npk_codec_instance(other);
    const npk_kernels ours = kernels_of(a, npk_codec_request(one));
    const npk_kernels theirs = kernels_of(b, npk_codec_request(other));
    return a->isa == b->isa && a->encoder == b->encoder && a->decoder == b->decoder &&
           a->quantizer == b->quantizer && ours.pack == theirs.pack && ours.unpack == theirs.unpack;
}

bool has_same_layout(const npk_codec *one, const npk_codec *other) {
    const npk_instance *a = npk_codec_instance(one), *b = npk_codec_instance(other);
    return a->code_size == b->code_size && a->field_count == b->field_count &&
           memcmp(a->fields, b->fields, a->field_count * sizeof *a->fields) == 0 &&
           a->has_spare_code == b->has_spare_code &&
           (!a->has_spare_code || a->spare_code == b->spare_code);
}

bool claims_same_bits(const npk_codec *codec) {
    return npk_codec_instance(codec)->claims & NPK_CLAIM_SAME_BITS;
}

uint32_t best_of(uint32_t isas) { return isas ? 1u << (31 - __builtin_clz(isas)) : 0; }

const void *address_in(const npk_scheme *scheme) { return *(const void *const *)&scheme->open; }

bool is_widest(const npk_codec *codec) {
    return npk_codec_scheme(codec)->widths >> npk_codec_request(codec)->bits == 1;
}

npk_codec *open_form(const subject *tested, const char *form) {
    npk_codec *codec;
    open_target(&codec, tested->settings->config, form, 0, &(npk_error){0});
    still_working();
    return codec;
}

const char *options_in(const char *form) {
    const char *slash = strrchr(form, '/');
    return strchr(slash ? slash : form, ':') + 1;
}

npk_codec *open_sibling(const subject *tested, const char *key, const char *value) {
    char *spec = spec_with(tested->spec, key, value);
    npk_codec *codec;
    open_target(&codec, tested->settings->config, spec, tested->isa, &(npk_error){0});
    if (tested->opens_slowly)
        still_working();
    free(spec);
    return codec;
}

/* Found by doing sums, as fegetround does not see a change made to the vector unit alone. */
shown floating_point_modes(void) {
#ifdef __x86_64__
    /* fegetexcept does not see these either, and the sums would set them off. */
    const unsigned vector_traps = 0x1F80;
    if (~__builtin_ia32_stmxcsr() & vector_traps)
        return (shown){"traps on"};
#endif
    volatile float one = 1, small = 0x1.8p-24f, tiny = FLT_MIN, denormal = 0x1p-130f;
    volatile float above = one + small, below = -one - small, product = tiny * 0.5f;
    volatile float scaled = denormal * 0x1p30f;
    const bool nearest = above > 1 && below < -1 && fegetround() == FE_TONEAREST;
    shown result;
    snprintf(result.text, sizeof result.text, "rounding %s, denormals %s%s",
             nearest ? "to nearest" : "directed", product != 0 && scaled != 0 ? "kept" : "flushed",
             fegetexcept() > 0 ? ", traps on" : "");
    return result;
}

int64_t entries_in(const char *path) {
    int64_t count = 0;
    DIR *directory = opendir(path);
    while (directory && readdir(directory))
        count++;
    if (directory)
        closedir(directory);
    return count;
}
