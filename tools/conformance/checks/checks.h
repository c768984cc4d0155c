/* The suite's own checks, by the file that holds them. checks.c gives their names and order. */
#ifndef NORMPACK_CHECK_CHECKS_H
#define NORMPACK_CHECK_CHECKS_H

#include <tools/base/digest.h>
#include <tools/conformance/support/subject.h>

extern const check suite_checks[], frame_checks[];

/* Near a pole or a rim, a square root makes this many degrees of a few ulps. */
#define SLACK_DEG 0.12

/* library.c: these three come before the codec is opened. */
verdict check_load_state(const char *plugin_path);
verdict check_exports(const char *plugin_path);
verdict check_imports(const char *plugin_path);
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
ptrdiff_t stack_used_by(void (*call)(void *), void *arguments); /* on a thread of its own */

/* kernel-calls.c and kernel-bits.c */
verdict check_kernel_calls(subject *tested);
verdict check_kernel_guard(subject *tested);
verdict check_kernel_bits(subject *tested);
verdict check_kernel_frame(subject *tested);
#define NO_KERNELS "the core uses no kernel for this form"

/* traced.c */
verdict check_no_io(subject *tested);
verdict check_isa(subject *tested);

/* purity.c */
verdict check_independent(subject *tested);
verdict check_same_format(subject *tested);
verdict check_same_bits(subject *tested);

/* machines.c */
verdict check_processors(subject *tested);
verdict check_libm(subject *tested);

/* Each in the file of its name. */
verdict check_threads(subject *tested);
verdict check_open_threads(subject *tested);
verdict check_repeatable(subject *tested);
verdict check_instances(subject *tested);

/* host.c */
verdict check_host_state(subject *tested);
verdict check_quiet_stderr(subject *tested);
verdict check_open_time(subject *tested);
#define SLOW_OPEN_SECONDS 0.25

/* opening.c */
verdict check_open_call(subject *tested);
verdict check_growth(subject *tested);
verdict check_no_files(subject *tested);

/* memory.c */
verdict check_leaks(subject *tested);
verdict check_unload(subject *tested);
verdict check_refusals(subject *tested);
verdict check_out_of_memory(subject *tested);
verdict check_heap(subject *tested);

/* declared.c */
verdict check_description(subject *tested);
verdict check_extensions(subject *tested);
verdict check_options(subject *tested);

/* codes.c */
verdict check_fields(subject *tested);
verdict check_spare_code(subject *tested);

/* decoding.c */
verdict check_unit_length(subject *tested);
verdict check_every_code(subject *tested);
verdict check_any_components(subject *tested);
verdict check_lowest_snorm(subject *tested);

/* errors.c */
verdict check_domain(subject *tested);
verdict check_uses_input(subject *tested);
verdict check_rounding(subject *tested);
verdict check_drift(subject *tested);
verdict check_precise(subject *tested);
/* An option's end may leave a narrow code a few vast cells. */
bool is_coarse_by_option(subject *tested);
#define COARSE_BY_OPTION "an option makes this form too coarse to judge, and its claim says so"

/* continuity.c */
verdict check_seams(subject *tested);
verdict check_continuity(subject *tested);
/* accuracy_of, with what the sweeps found. */
accuracy hunted_accuracy(subject *tested);

/* claims.c */
verdict check_error_claim(subject *tested);
verdict check_tight_claim(subject *tested);
verdict check_axes(subject *tested);
verdict check_near_unit(subject *tested);
verdict check_any_length(subject *tested);
verdict check_filterable(subject *tested);

/* facing.c */
verdict check_facing(subject *tested);
/* `other` is the subject with the opposite facing. */
verdict compare_with_mirror(const subject *tested, const npk_codec *other);

/* golden.c */
verdict check_golden(subject *tested);

#endif
