/* The block functions and the kernel, over the steps of formula.h, which includes this at its end.
 *
 * Each step waits for the one before. In one loop the chain is too long for the processor to
 * overlap it with the next vector's, so each step is a pass of its own over a stretch. */
#include <kit/intake.h>
#include <kit/simd/u24.h>

enum { STRETCH = 16 * LANES };

/* Vector k of a stretch of `count` items starts at item i. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): they are declared
#define FOR_EACH_VECTOR(i, k) for (size_t i = 0, k = 0; i < count; i += LANES, k++)

/* What is known so far of a vector of normals. */
typedef struct {
    vf depth, turn;
    vu sign_bit;
    vi band;
    place at;
} notes;

SIMD_INLINE void note_nearest_rings(const lattice *l, size_t count, notes *of) {
    FOR_EACH_VECTOR(i, k) of[k].band = band_of(l, of[k].depth);
    FOR_EACH_VECTOR(i, k) {
        const band_row row = row_of(l, of[k].band);
        of[k].at = place_in(row, of[k].depth, of[k].turn);
        of[k].at.ring = nearest_ring(l, row, of[k].at);
    }
}

SIMD_INLINE vu noted_code(const lattice *l, const notes *of, vi ring) {
    return code_on_ring(l, row_of(l, of->band), of->at, ring, of->sign_bit);
}

/* The nearest code so far of each normal, and its squared distance. */
typedef struct {
    const float *x, *y, *z;
    uint32_t *best;
    vf least[STRETCH / LANES];
} search;

/* Keeps those of `codes`, which lie in the noted bands, that are nearer. */
static void try_codes(const lattice *l, size_t count, const notes *of, const vu *codes,
                      search *so_far) {
    v3 points[STRETCH / LANES];
    FOR_EACH_VECTOR(i, k) points[k] = point_in(l, row_of(l, of[k].band), codes[k]);
    FOR_EACH_VECTOR(i, k) points[k] = cylinder_decode(points[k]);
    FOR_EACH_VECTOR(i, k) {
        const vf distance = v3_distance2(v3_load(so_far->x, so_far->y, so_far->z, i), points[k]);
        vu_store(so_far->best + i, vu_select(vf_less(distance, so_far->least[k]), codes[k],
                                             vu_load(so_far->best + i)));
        so_far->least[k] = vf_min(distance, so_far->least[k]);
    }
}

/* `precise`, after rounding: true distances to the nearest two rings of the band, and of those on
 * either side. Rings are curved and unevenly spaced in angle, so one ring further either way can
 * win too. */
static void search_stretch(const lattice *l, size_t count, notes *of, search *so_far) {
    vu codes[STRETCH / LANES];
    FOR_EACH_VECTOR(i, k) {
        codes[k] = vu_load(so_far->best + i);
        so_far->least[k] = vf_splat(FLT_MAX);
    }
    try_codes(l, count, of, codes, so_far);
    for (int32_t side = -1; side <= 1; side++) {
        FOR_EACH_VECTOR(i, k) {
            const vi band = band_of(l, of[k].depth) + side;
            of[k].band = vi_min(vi_max(band, vi_splat(0)), vi_splat(l->last_band));
        }
        FOR_EACH_VECTOR(i, k) of[k].at = place_in(row_of(l, of[k].band), of[k].depth, of[k].turn);
        const int32_t further = side == 0;
        for (int32_t next = -further; next <= 1 + further; next++) {
            FOR_EACH_VECTOR(i, k) {
                const vi ring = vi_max(of[k].at.ring, vi_lookup(l->inner_ring, of[k].band));
                codes[k] = noted_code(l, &of[k], vi_min(ring, vi_splat(-1)) + next);
            }
            try_codes(l, count, of, codes, so_far);
        }
    }
}

SIMD_INLINE size_t next_stretch(size_t left) { return left < STRETCH ? left : STRETCH; }

static void quantize_block(const void *restrict state, size_t total, BUILTIN_IN x, BUILTIN_IN y,
                           BUILTIN_IN z, BUILTIN_IN u, BUILTIN_IN v,
                           __attribute__((unused)) BUILTIN_IN w, uint32_t *restrict codes) {
    const lattice *l = state;
    notes of[STRETCH / LANES];
    for (size_t start = 0; start < total; start += STRETCH) {
        const size_t count = next_stretch(total - start);
        FOR_EACH_VECTOR(i, k) {
            of[k].depth = vf_abs(vf_load(u + start + i));
            of[k].turn = vf_load(v + start + i);
            of[k].sign_bit = vf_sign_bit(vf_load(u + start + i));
        }
        note_nearest_rings(l, count, of);
        FOR_EACH_VECTOR(i, k) vu_store(codes + start + i, noted_code(l, &of[k], of[k].at.ring));
        if (l->precise)
            search_stretch(l, count, of,
                           &(search){x + start, y + start, z + start, .best = codes + start});
    }
}

static void dequantize_block(const void *restrict state, size_t total,
                             const uint32_t *restrict codes, BUILTIN_OUT u, BUILTIN_OUT v,
                             BUILTIN_OUT w) {
    band_row rows[STRETCH / LANES];
    for (size_t start = 0; start < total; start += STRETCH) {
        const size_t count = next_stretch(total - start);
        FOR_EACH_VECTOR(i, k) rows[k] = row_holding(state, vu_load(codes + start + i));
        FOR_EACH_VECTOR(i, k) {
            store_components(2, u, v, w, start + i,
                             point_in(state, rows[k], vu_load(codes + start + i)));
        }
    }
}

/* ---- The kernel: the same passes, straight from the host's normals ---- */

/* False if the guard would change one. */
SIMD_INLINE bool note_normals(npk_run run, size_t count, notes *of, const char *from,
                              size_t stride) {
    vu worst = vu_splat(0);
    FOR_EACH_VECTOR(i, k) {
        const v3 n = normals_at(from + i * stride, stride);
        worst = vu_max(worst, excess_in(run, n));
        of[k].depth = cylinder_depth(n);
        of[k].turn = cylinder_turn(n);
        of[k].sign_bit = vf_sign_bit(n.z);
    }
    return passes(run, worst);
}

SIMD_INLINE void store_noted(const lattice *restrict l, size_t count, const notes *of,
                             char *restrict to, size_t size) {
    FOR_EACH_VECTOR(i, k) {
        const vu code = noted_code(l, &of[k], of[k].at.ring);
        size == 2   ? vu_store_u16(to + 2 * i, code)
        : size == 3 ? vu_store_u24(to + 3 * i, code)
                    : (void)memcpy(to + 4 * i, &code, sizeof code);
    }
}

static int pack_run(const void *restrict state, const npk_run *run, void *restrict codes,
                    const float *restrict normals) {
    const lattice *l = state;
    const size_t stride = run->normal_stride, size = sizeof(uint32_t) - l->unused_bits / 8;
    notes of[STRETCH / LANES];
    for (size_t start = 0; start < run->count; start += STRETCH) {
        const size_t count = next_stretch(run->count - start);
        const char *from = (const char *)normals + start * stride;
        if (!(stride == TIGHT_STRIDE ? note_normals(*run, count, of, from, TIGHT_STRIDE)
                                     : note_normals(*run, count, of, from, stride)))
            return 0;
        note_nearest_rings(l, count, of);
        char *to = (char *)codes + start * size;
        size == 2   ? store_noted(l, count, of, to, 2)
        : size == 3 ? store_noted(l, count, of, to, 3)
                    : store_noted(l, count, of, to, 4);
    }
    return 1;
}

static void choose_kernels(const npk_request *request, npk_kernels *kernels) {
    kernels->any_stride = 1;
    kernels->pack = request->precise ? NULL : pack_run;
}

BUILTIN_MAP_LOOPS(2)
BUILTIN_EXPORT(hexband, 2, quantize_block, dequantize_block, HAS_KERNELS ? choose_kernels : NULL);
