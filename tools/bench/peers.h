/* What normpack is timed against. Each takes a `batch`; its code_stride gives the width. */
#ifndef NORMPACK_BENCH_PEERS_H
#define NORMPACK_BENCH_PEERS_H

#ifdef __cplusplus
extern "C" {
#endif

#include <tools/measure/timing.h>

/* native.c, built by clang -O3 -march=native. */
void textbook_pack(const void *context);
void textbook_unpack(const void *context);
void lean_pack(const void *context);
void lean_unpack(const void *context);
/* The same, built without AVX-512. */
void lean_pack_avx2(const void *context);
void lean_unpack_avx2(const void *context);
/* These move the same bytes and compute nothing: through the caches, or past them. */
void stream_in(const void *context);
void stream_out(const void *context);
void stream_in_uncached(const void *context);
void stream_out_uncached(const void *context);

/* header.c: ours, as `normpack shader oct --lang c` prints it. */
void header_pack(const void *context);
void header_unpack(const void *context);

/* draco.cc */
void draco_pack(const void *context);

/* For rows in cache: $CELL_SECONDS, or 0.2. */
double cell_seconds(void);

/* frames.c: prints those of its own rows whose title has this text. */
void time_frames(const char *wanted);

#ifdef __cplusplus
}
#endif

#endif
