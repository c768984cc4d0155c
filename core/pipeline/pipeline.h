/* The block pipeline, compiled once for each instruction set. */
#ifndef NORMPACK_PIPELINE_PIPELINE_H
#define NORMPACK_PIPELINE_PIPELINE_H

#include <stdbool.h>

#include <normpack/kernels.h>
#include <normpack/normpack.h>

enum { NPKI_BLOCK = 256, NPKI_GROUP = 16, NORMAL_SIZE = 3 * sizeof(float) };

/* A batch of this many normals would not stay in the caches anyway. */
enum { NPKI_LARGE = 1 << 20 };

typedef struct {
    _Alignas(64) float at[3][NPKI_BLOCK];
} planes;

typedef struct {
    _Alignas(64) uint32_t at[NPKI_BLOCK];
} code_block;

/* All that the pipeline needs of an open codec, worked out once. */
typedef struct {
    const void *state;
    npk_encoder encoder;
    npk_decoder decoder;
    npk_quantizer quantizer; /* zeroed for the standard one */
    npk_kernels kernels;
    npk_run run; /* what all runs share */
    uint32_t components;
    uint32_t code_size;
    uint32_t code_mask;

    uint32_t storage; /* this group is the standard quantizer's */
    uint32_t width;
    float scale;
    float step;
    bool precise;

    uint32_t axis;   /* of `facing`: the host's coordinate that becomes the codec's z */
    uint32_t mirror; /* the sign bit, or 0 */
    bool turned;     /* false if the two frames are the same */
    float facing;    /* in the codec's frame, like the domain */
    bool any_length;
    uint32_t least_length2; /* the guard passes a squared length whose bits are */
    uint32_t length2_span;  /* at most this far above the least */
    bool has_domain;
    float z_min, z_max;
} npki_plan;

/* Strides are never 0 here. */
typedef struct {
    uint32_t isa;
    void (*pack)(const npki_plan *plan, char *codes, size_t code_stride, const char *normals,
                 size_t normal_stride, size_t count, npk_tally *tally);
    void (*unpack)(const npki_plan *plan, char *normals, size_t normal_stride, const char *codes,
                   size_t code_stride, size_t count);
    void (*pack_one)(const npki_plan *plan, char *code, const float *normal, npk_tally *tally);
    void (*unpack_one)(const npki_plan *plan, float *normal, const char *code);
    void (*encode)(const npki_plan *plan, char *components, size_t component_stride,
                   const char *normals, size_t normal_stride, size_t count, npk_tally *tally);
    void (*decode)(const npki_plan *plan, char *normals, size_t normal_stride,
                   const char *components, size_t component_stride, size_t count);

    /* One block, whose normals are left in the codec's frame. The first takes the next of the
     * `remaining` normals, pads them to whole groups, and returns how many it took. The second
     * takes whole groups of 32-bit words, and ignores their unused bits. */
    size_t (*pack_block)(const npki_plan *plan, code_block *codes, planes *guarded,
                         const char *normals, size_t stride, size_t remaining, npk_tally *tally);
    void (*unpack_block)(const npki_plan *plan, planes *normals, const void *words, size_t count);
} npki_pipeline;

const npki_pipeline *npki_pipeline_for(uint32_t isas);

#endif
