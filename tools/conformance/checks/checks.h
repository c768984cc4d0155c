/* The suite's own checks, by the file that holds them. checks.c gives their names and order. */
#ifndef NORMPACK_CHECK_CHECKS_H
#define NORMPACK_CHECK_CHECKS_H

#include <tools/base/digest.h>
#include <tools/conformance/support/subject.h>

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

#endif
