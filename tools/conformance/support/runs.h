/* Calling a codec's kernels (normpack/kernels.h) directly, on runs that lie between fences. */
#ifndef NORMPACK_CHECK_RUNS_H
#define NORMPACK_CHECK_RUNS_H

#include <normpack/kernels.h>

#include "subject.h"

enum { MOST_RUN = 4096, RUN_FILL = 0xA5 };

/* Also the index of the buffer's fenced area. */
typedef enum { NORMAL_BUFFER, CODE_BUFFER, BUFFERS } buffer_name;

/* One call of one kernel. */
typedef struct {
    const npk_codec *codec;
    npk_kernels kernels;
    npk_run run;
    size_t code_size;
    bool packs;
    char *at[BUFFERS];
    size_t size[BUFFERS];
    int returned; /* by pack */
} kernel_call;

typedef struct {
    size_t count, stride;
    size_t slack[BUFFERS]; /* bytes from the fence before the buffer, or from the one after */
    bool is_at_end, uncached;
    float gap; /* what follows each normal that is packed, if the stride leaves room */
} placement;

/* Counts, strides and alignments of every kind. The first few are the shortest runs. */
enum { PLACEMENTS = 18, SHORT_PLACEMENTS = 3 };
extern const placement placements[PLACEMENTS];

/* It has no kernels if the core would use none. */
kernel_call call_for(const npk_codec *codec);

/* Lays out the input, which is `normals` if there are any. False if no kernel takes such a call. */
bool set_up(kernel_call *call, placement where, const normal *normals, const uint32_t *codes);
void invoke_kernel(void *call);

char *normal_at(const kernel_call *call, size_t i);
char *code_at(const kernel_call *call, size_t i);

/* Which kernel, and its count, stride and alignments. */
shown show_call(const kernel_call *call);

/* Half of them rare, and half of each with unused bits set. */
void codes_for_kernels(uint32_t *codes, size_t count, const npk_codec *codec, uint64_t *seed);

/* Each kind of normal that `pack` must refuse. */
enum { BAD_NORMALS = 27 };
normal bad_normal(const npk_run *run, size_t which);

#endif
