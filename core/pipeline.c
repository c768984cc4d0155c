/* Cuts a batch into blocks and takes each through its stages. */
#include "guard.h"
#include "quantizer.h"

typedef struct {
    _Alignas(64) uint32_t at[NPKI_BLOCK];
} code_block;

/* The standard quantizer works in the host's buffer when that is tight and the block is whole. */
SIMD_INLINE bool in_place(const npki_plan *plan, size_t stride, size_t count) {
    return plan->storage && stride == plan->code_size && stride % 2 == 0 && count % NPKI_GROUP == 0;
}

SIMD_INLINE void scatter_sized(char *to, size_t stride, const code_block *codes, size_t count,
                               size_t size) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * stride, &codes->at[i], size);
}

SIMD_INLINE void gather_sized(code_block *codes, const char *from, size_t stride, size_t count,
                              size_t size) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint32_t code = 0;
        memcpy(&code, from + i * stride, size);
        codes->at[i] = code;
    }
}

static void store_codes(const npki_plan *plan, char *to, size_t stride, const code_block *codes,
                        size_t count) {
    const size_t size = plan->code_size;
    if (stride == 4 && size == 4) {
        memcpy(to, codes->at, 4 * count);
    } else if (stride == 2 && size == 2 && count % NPKI_GROUP == 0) {
        for (size_t i = 0; i < count; i += LANES)
            vu_store_u16(to + 2 * i, vu_load(codes->at + i) & 0xFFFF);
    } else if (stride == 3 && size == 3) {
        scatter_sized(to, 3, codes, count - 1, 4); /* each code covers the spare byte before it */
        memcpy(to + 3 * (count - 1), &codes->at[count - 1], 3);
    } else {
        size == 1   ? scatter_sized(to, stride, codes, count, 1)
        : size == 2 ? scatter_sized(to, stride, codes, count, 2)
        : size == 3 ? scatter_sized(to, stride, codes, count, 3)
                    : scatter_sized(to, stride, codes, count, 4);
    }
}

/* Leaves out unused bits, and pads with code 0. */
static void load_codes(const npki_plan *plan, code_block *codes, const char *from, size_t stride,
                       size_t count) {
    const size_t size = plan->code_size;
    const uint32_t mask = plan->code_mask;
    if (stride == size && size % 2 == 0 && count % NPKI_GROUP == 0) {
        for (size_t i = 0; i < count; i += LANES)
            vu_store(codes->at + i,
                     (size == 2 ? vu_load_u16(from + 2 * i) : vu_load(from + 4 * i)) & mask);
        return;
    }
    memset(codes->at + padded(count) - NPKI_GROUP, 0, NPKI_GROUP * sizeof(uint32_t));
    if (size == 3) { /* a whole word is quicker, and only the last must not overshoot */
        gather_sized(codes, from, stride, count - 1, 4);
        memcpy(&codes->at[count - 1], from + (count - 1) * stride, 3);
    } else {
        size == 1   ? gather_sized(codes, from, stride, count, 1)
        : size == 2 ? gather_sized(codes, from, stride, count, 2)
                    : gather_sized(codes, from, stride, count, 4);
    }
    for (size_t i = 0; i < padded(count); i += LANES)
        vu_store(codes->at + i, vu_load(codes->at + i) & mask);
}

static __attribute__((noinline)) void search(const npki_plan *plan, char *codes, uint32_t size,
                                             const planes *normals, planes *components,
                                             size_t count) {
#define SEARCH(g) search_with(g, plan, codes, normals, components, count)
    WITH_GRID(plan, size, SEARCH);
}

/* Writes tight codes of `size` bytes: 4, or 2 with the standard quantizer. */
SIMD_INLINE void quantize(const npki_plan *plan, void *codes, uint32_t size, const planes *normals,
                          planes *components, size_t count) {
#define QUANTIZE(g) quantize_with(g, codes, components, count)
    if (!plan->storage)
        plan->quantizer.quantize(plan->state, count, normals->at[0], normals->at[1], normals->at[2],
                                 components->at[0], components->at[1], components->at[2], codes);
    else if (plan->precise)
        search(plan, codes, size, normals, components, count);
    else
        WITH_GRID(plan, size, QUANTIZE);
}

SIMD_INLINE void dequantize(const npki_plan *plan, planes *components, const void *codes,
                            uint32_t size, size_t count) {
#define DEQUANTIZE(g) dequantize_with(g, components, codes, count)
    if (!plan->storage)
        plan->quantizer.dequantize(plan->state, count, codes, components->at[0], components->at[1],
                                   components->at[2]);
    else
        WITH_GRID(plan, size, DEQUANTIZE);
}

/* Decodes a block and stores its first `count` normals, mirrored. */
SIMD_INLINE void store_decoded(const npki_plan *plan, char *to, size_t stride,
                               const planes *components, size_t count) {
    planes normals;
    float staged[NPKI_GROUP][3];
    const size_t whole = padded(count);
    decode_block(plan, whole, components->at[0], components->at[1], components->at[2], &normals);

    const vu mirror = vu_splat(plan->mirror);
    const bool is_tail = count != whole;
    float *tight = is_tail ? staged[0] : (float *)to;
    for (size_t i = 0; i < whole; i += LANES) {
        v3 n = planes_load(&normals, i);
        n.z = vf_flip(n.z, mirror);
        if (is_tail || stride == NORMAL_SIZE)
            v3_store_tight(tight + 3 * i, n);
        else
            v3_store_strided(to + i * stride, stride, n);
    }
    for (size_t i = 0; is_tail && i < count; i++)
        memcpy(to + i * stride, staged[i], NORMAL_SIZE);
}

/* Whole groups while there are any, then the tail alone. */
SIMD_INLINE size_t next_count(size_t remaining) {
    if (remaining < NPKI_GROUP)
        return remaining;
    return remaining < NPKI_BLOCK ? remaining / NPKI_GROUP * NPKI_GROUP : NPKI_BLOCK;
}

static void pack(const npki_plan *plan, char *codes, size_t code_stride, const char *normals,
                 size_t normal_stride, size_t total, npk_tally *tally) {
    planes loaded, components;
    code_block staged;
    for (size_t done = 0, count; done < total; done += count) {
        char *to = codes + done * code_stride;
        count = load_normals(plan, &loaded, normals + done * normal_stride, normal_stride,
                             total - done, tally);
        encode_block(plan, padded(count), &loaded, &components);
        const bool direct = in_place(plan, code_stride, count);
        quantize(plan, direct ? (void *)to : staged.at, direct ? plan->code_size : 4, &loaded,
                 &components, padded(count));
        if (!direct)
            store_codes(plan, to, code_stride, &staged, count);
    }
}

static void unpack(const npki_plan *plan, char *normals, size_t normal_stride, const char *codes,
                   size_t code_stride, size_t total) {
    planes components;
    code_block staged;
    for (size_t done = 0, count; done < total; done += count) {
        const char *from = codes + done * code_stride;
        count = next_count(total - done);
        const bool direct = in_place(plan, code_stride, count);
        if (!direct)
            load_codes(plan, &staged, from, code_stride, count);
        dequantize(plan, &components, direct ? (const void *)from : staged.at,
                   direct ? plan->code_size : 4, padded(count));
        store_decoded(plan, normals + done * normal_stride, normal_stride, &components, count);
    }
}

static void encode(const npki_plan *plan, char *elements, size_t element_stride,
                   const char *normals, size_t normal_stride, size_t total, npk_tally *tally) {
    planes loaded, components;
    for (size_t done = 0, count; done < total; done += count) {
        count = load_normals(plan, &loaded, normals + done * normal_stride, normal_stride,
                             total - done, tally);
        encode_block(plan, padded(count), &loaded, &components);
        for (size_t c = 0; c < plan->components; c++)
            for (size_t i = 0; i < count; i++)
                ((float *)(elements + (done + i) * element_stride))[c] = components.at[c][i];
    }
}

static void decode(const npki_plan *plan, char *normals, size_t normal_stride, const char *elements,
                   size_t element_stride, size_t total) {
    planes components;
    for (size_t done = 0, count; done < total; done += count) {
        count = next_count(total - done);
        for (size_t c = 0; c < plan->components; c++) {
            float *plane = components.at[c];
            for (size_t i = 0; i < padded(count); i++)
                plane[i] =
                    i < count ? ((const float *)(elements + (done + i) * element_stride))[c] : 0;
            for (size_t i = 0; i < padded(count); i += LANES)
                vf_store(plane + i,
                         vf_clamp(vf_nan_to_zero(vf_load(plane + i)), -FLT_MAX, FLT_MAX));
        }
        store_decoded(plan, normals + done * normal_stride, normal_stride, &components, count);
    }
}

#define DECLARE(isa, name) extern const npki_pipeline name;
SIMD_VARIANTS(DECLARE, npki_pipeline)

const npki_pipeline SIMD_NAME(npki_pipeline) = {pack, unpack, encode, decode};

#ifdef SIMD_SCALAR
const npki_pipeline *npki_pipeline_for(uint32_t isas) {
#define CHOOSE(isa, name) isas &(isa) ? &(name):
    return SIMD_VARIANTS(CHOOSE, npki_pipeline) NULL;
}
#endif
