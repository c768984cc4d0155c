#ifndef NORMPACK_BENCH_GPU_H
#define NORMPACK_BENCH_GPU_H

#include <stdbool.h>

#include <normpack/normpack.h>

/* All of `normpack bench --gpu`: prints the results, and returns the exit status. */
int bench_gpu(npk_codec *const *codecs, size_t count, bool as_json);

#endif
