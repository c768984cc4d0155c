/* The suite's own checks, by the file that holds them. checks.c gives their names and order. */
#ifndef NORMPACK_CHECK_CHECKS_H
#define NORMPACK_CHECK_CHECKS_H

#include <kit/layout.h>

#include "conformance.h"
#include <tools/base/digest.h>

extern const check suite_checks[], frame_checks[];

/* library.c: these two come before the codec is opened. */
verdict check_load_state(const char *plugin_path);
verdict check_exports(const char *plugin_path);
bool imports_symbol(const char *plugin_path, const char *name);

/* blocks.c */
verdict check_stays_in_block(subject *tested);
verdict check_writes_all(subject *tested);
verdict check_keeps_input(subject *tested);
verdict check_call_state(subject *tested);
verdict check_no_allocation(subject *tested);
verdict check_layout(subject *tested);
verdict check_finite(subject *tested);

/* bounds.c */
verdict check_reads_in_block(subject *tested);
verdict check_stack(subject *tested);

/* kernels.c */
verdict check_kernel_calls(subject *tested);
verdict check_kernel_bits(subject *tested);
/* Calls each once, if there are any. */
void run_kernels(const npk_codec *codec, const normal *normals, size_t count);

/* purity.c */
verdict check_independent(subject *tested);
verdict check_same_bits(subject *tested);

/* Each in the file of its name. */
verdict check_threads(subject *tested);
verdict check_repeatable(subject *tested);
verdict check_instances(subject *tested);

/* host.c */
verdict check_host_state(subject *tested);
verdict check_open_time(subject *tested);
#define SLOW_OPEN_SECONDS 0.25

/* opening.c */
verdict check_leaks(subject *tested);
verdict check_options(subject *tested);

/* decoding.c */
verdict check_unit_length(subject *tested);
verdict check_every_code(subject *tested);
verdict check_any_components(subject *tested);
verdict check_lowest_snorm(subject *tested);

/* errors.c */
verdict check_uses_input(subject *tested);
verdict check_rounding(subject *tested);
verdict check_drift(subject *tested);
verdict check_precise(subject *tested);

/* continuity.c */
verdict check_seams(subject *tested);
verdict check_continuity(subject *tested);
/* accuracy_of, with what the sweeps found. */
accuracy hunted_accuracy(subject *tested);

/* claims.c */
verdict check_error_claim(subject *tested);
verdict check_tight_claim(subject *tested);
verdict check_axes(subject *tested);
verdict check_any_length(subject *tested);
verdict check_filterable(subject *tested);

/* facing.c */
verdict check_facing(subject *tested);

/* golden.c */
verdict check_golden(subject *tested);

/* Random normals and then the hard ones. Valid until the next call. */
typedef struct {
    const normal *normals;
    size_t count;
} sample;
enum { SAMPLE_RANDOM = 4096, SAMPLE_MAX = SAMPLE_RANDOM + HARD_NORMALS_MAX };
sample test_normals(const subject *tested, zone within);

/* The claimed largest error, or else the measured one with some room. */
double error_limit(subject *tested);
uint32_t layout_mask(const npk_codec *codec);
uint32_t normal_bits_of(const npk_codec *codec); /* in a frame's code */
normal facing_normal(const npk_codec *codec);
bool same_normal(normal a, normal b); /* bit for bit */
normal round_trip_one(const npk_codec *codec, normal n);

bool has_same_functions(const npk_codec *one, const npk_codec *other);
bool is_widest(const npk_codec *codec);

/* One of the subject's forms, on the best instruction set; NULL if it is refused. */
npk_codec *open_form(const subject *tested, const char *form);
const char *options_in(const char *form);
/* The subject's spec with one option changed, on its instruction set; NULL if that is refused. */
npk_codec *open_sibling(const subject *tested, const char *key, const char *value);

int64_t entries_in(const char *path);

/* What a plugin must leave alone of the floating-point state, in words. */
shown floating_point_modes(void);

#endif
