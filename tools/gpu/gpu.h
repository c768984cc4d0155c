/* What the command does on a GPU. Without EGL (HAVE_EGL) or a context, both say why not. */
#ifndef NORMPACK_GPU_H
#define NORMPACK_GPU_H

#include <tests/conformance/conformance.h>

/* For suite_settings.more_checks. */
extern const check shader_checks[];

/* All of `normpack bench --gpu`: prints the results, and returns the exit status. */
int bench_gpu(npk_codec *const *codecs, size_t count, bool as_json);

#endif
