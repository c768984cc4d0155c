/* What makes kernels (normpack/kernels.h) of a formula.h. These are for short formulas with the
 * standard quantizer, in whole bytes.
 *
 * A turn of a loop takes two vectors, which gives the processor two chains to overlap. */
#ifndef NORMPACK_KIT_KERNELS_H
#define NORMPACK_KIT_KERNELS_H

#include "blocks.h"
#include "intake.h"
#include "quantizer.h"

/* What a formula asks for. All get `pack`, for snorm at 16 and 32 bits. */
enum {
    KERNELS_PLAIN = 0,
    KERNELS_UNORM = 1,
    KERNELS_PRECISE = 2,
    KERNELS_UNPACK = 4, /* on tight normals, most formulas unpack sooner in blocks */
    KERNELS_BOUNDED = 8 /* the formula keeps the promise of grid.bounded */
};

#if !HAS_KERNELS
#define BUILTIN_BLOCKS_AND_KERNELS(name, wishes) BUILTIN_BLOCKS(name, 2)
#else

/* On x86 gcc would leave one chain after the other. */
#ifndef __clang__
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

SIMD_INLINE v3 encode(const void *state, v3 normal);
SIMD_INLINE v3 decode(const void *state, v3 components);

/* Two fields, each in a half of its lane, whatever their width. */
SIMD_INLINE vu rounded_fields(grid g, const void *state, v3 n) {
    const v3 p = encode(state, n);
    return vu_join_halves((vu)level_of(g, p.x), (vu)level_of(g, p.y));
}

SIMD_INLINE void store_fields(grid g, char *to, vu a, vu b, bool uncached) {
    if (g.size == 2) {
        put_vector((float *)to, (vf)vu_narrow_halves(a, b, g.storage == NPK_STORAGE_SNORM),
                   uncached);
    } else {
        put_vector((float *)to, (vf)a, uncached);
        put_vector((float *)(to + sizeof a), (vf)b, uncached);
    }
}

enum { PREFETCH_DISTANCE = 4096 };

SIMD_INLINE bool pack_run_as(grid g, const void *state, npk_run run, char *codes,
                             const char *from) {
    const size_t stride = run.normal_stride;
    vu worst = vu_splat(0);
    for (const char *end = codes + run.count * g.size; codes < end;
         codes += 2 * LANES * g.size, from += 2 * LANES * stride) {
        v3 a, b;
        if (__builtin_expect(stride == TIGHT_STRIDE, 1)) {
#pragma GCC unroll 6
            for (int byte = 0; byte < 2 * LANES * TIGHT_STRIDE; byte += 64)
                __builtin_prefetch(from + PREFETCH_DISTANCE + byte, 0, 2);
            a = normals_at(from, TIGHT_STRIDE);
            b = normals_at(from + LANES * TIGHT_STRIDE, TIGHT_STRIDE);
        } else {
            a = normals_at(from, stride);
            b = normals_at(from + LANES * stride, stride);
        }
        worst = vu_max(worst, vu_max(excess_in(run, a), excess_in(run, b)));
        store_fields(g, codes, rounded_fields(g, state, a), rounded_fields(g, state, b),
                     run.uncached);
    }
    return passes(run, worst);
}

/* What one pass of the search hands to the next, for one vector. */
typedef struct {
    v3 normal;
    vf u[2], v[2]; /* at the near level, and at the far one */
    vu fields, far_fields;
    v3 decoded[4];
} search_notes;

SIMD_INLINE void note_neighbours(grid g, search_notes *at) {
    const neighbours u = neighbours_of(g, at->u[0]), v = neighbours_of(g, at->v[0]);
    at->u[0] = value_of(g, u.near);
    at->u[1] = value_of(g, u.far);
    at->v[0] = value_of(g, v.near);
    at->v[1] = value_of(g, v.far);
    at->fields = vu_join_halves((vu)u.near, (vu)v.near);
    at->far_fields = vu_join_halves((vu)u.far, (vu)v.far);
}

SIMD_INLINE vu nearest_fields(const search_notes *at) {
    candidate best = {v3_distance2(at->decoded[0], at->normal), vu_splat(0)};
#pragma GCC unroll 3
    for (uint32_t k = 1; k < 4; k++)
        best = nearer_of(best, (candidate){v3_distance2(at->decoded[k], at->normal),
                                           vu_splat((k & 1) * 0xFFFF | (k >> 1) * 0xFFFF0000)});
    return at->fields ^ ((at->fields ^ at->far_fields) & best.choice);
}

/* `precise`. As one loop its chains are too long to overlap, so it goes in passes. It gains on the
 * core's search because the four candidates share half of their decoding. */
SIMD_INLINE bool search_run_as(grid g, const void *state, npk_run run, char *codes,
                               const char *from) {
    enum { MOST = 128 / LANES };
    search_notes notes[MOST];
    for (size_t left = run.count / LANES; left; left -= left < MOST ? left : MOST) {
        const search_notes *const end = notes + (left < MOST ? left : MOST);
        vu worst = vu_splat(0);
        for (search_notes *at = notes; at < end; at++, from += LANES * run.normal_stride) {
            at->normal = normals_at(from, run.normal_stride);
            worst = vu_max(worst, excess_in(run, at->normal));
            const v3 p = encode(state, at->normal);
            at->u[0] = p.x;
            at->v[0] = p.y;
        }
        if (!passes(run, worst))
            return false;
        for (search_notes *at = notes; at < end; at++)
            note_neighbours(g, at);
        for (search_notes *at = notes; at < end; at++)
#pragma GCC unroll 4
            for (int k = 0; k < 4; k++)
                at->decoded[k] = decode(state, two(at->u[k & 1], at->v[k >> 1]));
        for (search_notes *at = notes; at < end; at += 2, codes += 2 * LANES * g.size)
            store_fields(g, codes, nearest_fields(at), nearest_fields(at + 1), false);
    }
    return true;
}

SIMD_INLINE v3 components_at(grid g, const char *codes) {
    const vu code = g.size == 2 ? vu_load_u16(codes) : vu_load(codes);
    return two(value_of(g, level_in(g, code, 0)), value_of(g, level_in(g, code, 1)));
}

SIMD_INLINE void unpack_run_as(grid g, const void *state, npk_run run, char *to,
                               const char *codes) {
    const size_t stride = run.normal_stride;
    for (const char *end = codes + run.count * g.size; codes < end;
         codes += 2 * LANES * g.size, to += 2 * LANES * stride) {
        const v3 a = decode(state, components_at(g, codes));
        const v3 b = decode(state, components_at(g, codes + LANES * g.size));
        if (stride != TIGHT_STRIDE) {
            v3_store_strided(to, stride, a);
            v3_store_strided(to + LANES * stride, stride, b);
        } else if (run.uncached) {
            v3_store_tight((float *)to, a, true);
            v3_store_tight((float *)to + 3 * LANES, b, true);
        } else {
            v3_store_tight((float *)to, a, false);
            v3_store_tight((float *)to + 3 * LANES, b, false);
        }
    }
}

SIMD_INLINE grid kernel_grid(uint32_t storage, uint32_t bits, int wishes) {
    grid g = standard_grid(storage, 2, bits);
    g.bounded = wishes & KERNELS_BOUNDED;
    return g;
}

#define BUILTIN_PACK_KERNEL(name, g, loop)                                                         \
    static int name(const void *restrict state, const npk_run *run, void *restrict codes,          \
                    const float *restrict normals) {                                               \
        return loop(g, state, *run, codes, (const char *)normals);                                 \
    }

#define BUILTIN_FORM_KERNELS(form, g)                                                              \
    BUILTIN_PACK_KERNEL(pack_##form, g, pack_run_as)                                               \
    BUILTIN_PACK_KERNEL(search_##form, g, search_run_as)                                           \
    static void unpack_##form(const void *restrict state, const npk_run *run,                      \
                              float *restrict normals, const void *restrict codes) {               \
        unpack_run_as(g, state, *run, (char *)normals, codes);                                     \
    }

/* A kernel that was not wished for has no use left, and is not compiled. */
#define BUILTIN_OFFER(form, its_storage, its_bits, wishes)                                         \
    if (request->storage == (its_storage) && request->bits == (its_bits)) {                        \
        kernels->pack = !request->precise          ? pack_##form                                   \
                        : (wishes)&KERNELS_PRECISE ? search_##form                                 \
                                                   : NULL;                                         \
        kernels->unpack = (wishes)&KERNELS_UNPACK ? unpack_##form : NULL;                          \
    }

/* In place of BUILTIN_BLOCKS, for two components. */
#define BUILTIN_BLOCKS_AND_KERNELS(name, wishes)                                                   \
    BUILTIN_FORM_KERNELS(snorm16, kernel_grid(NPK_STORAGE_SNORM, 16, wishes))                      \
    BUILTIN_FORM_KERNELS(snorm32, kernel_grid(NPK_STORAGE_SNORM, 32, wishes))                      \
    BUILTIN_FORM_KERNELS(unorm16, kernel_grid(NPK_STORAGE_UNORM, 16, wishes))                      \
    BUILTIN_FORM_KERNELS(unorm32, kernel_grid(NPK_STORAGE_UNORM, 32, wishes))                      \
    static void choose_kernels(const npk_request *request, npk_kernels *kernels) {                 \
        kernels->any_stride = 1;                                                                   \
        BUILTIN_OFFER(snorm16, NPK_STORAGE_SNORM, 16, wishes)                                      \
        BUILTIN_OFFER(snorm32, NPK_STORAGE_SNORM, 32, wishes)                                      \
        if ((wishes)&KERNELS_UNORM) {                                                              \
            BUILTIN_OFFER(unorm16, NPK_STORAGE_UNORM, 16, wishes)                                  \
            BUILTIN_OFFER(unorm32, NPK_STORAGE_UNORM, 32, wishes)                                  \
        }                                                                                          \
    }                                                                                              \
    BUILTIN_MAP_LOOPS(2)                                                                           \
    BUILTIN_EXPORT(name, 2, NULL, NULL, choose_kernels)

#endif
#endif
