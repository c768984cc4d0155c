/* Cuts a batch into blocks and takes each through its stages. Compiled once for each
 * instruction set. */
#include "codes.h"
#include "guard.h"
#include "kernels.h"
#include "quantizer.h"
#include "store.h"

static __attribute__((noinline)) void search(const npki_plan *plan, char *codes, uint32_t size,
                                             const planes *normals, planes *components,
                                             size_t count) {
#define SEARCH(g) search_with(g, plan, codes, normals, components, count)
    WITH_GRID(plan, size, SEARCH);
}

/* Writes tight codes of `size` bytes: 4, or 2 with the standard quantizer. */
SIMD_STAGE void quantize(const npki_plan *plan, void *codes, uint32_t size, const planes *normals,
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

SIMD_STAGE void dequantize(const npki_plan *plan, planes *components, const void *codes,
                           uint32_t size, size_t count) {
#define DEQUANTIZE(g) dequantize_with(g, components, codes, count)
    if (!plan->storage)
        plan->quantizer.dequantize(plan->state, count, codes, components->at[0], components->at[1],
                                   components->at[2]);
    else
        WITH_GRID(plan, size, DEQUANTIZE);
}

/* Packs the next block of the `remaining` normals. */
static intake pack_by_stages(const npki_plan *plan, char *to, size_t code_stride, const char *from,
                             size_t normal_stride, size_t remaining, npk_tally *tally) {
    planes loaded, components;
    code_block staged;
    const intake taken = load_normals(plan, &loaded, from, normal_stride, remaining, tally);
    encode_block(plan, padded(taken.count), &loaded, &components);
    const bool direct = in_place(plan, code_stride, taken.count);
    quantize(plan, direct ? (void *)to : staged.at, direct ? plan->code_size : 4, &loaded,
             &components, padded(taken.count));
    if (!direct)
        store_codes(to, code_stride, plan->code_size, &staged, taken.count);
    return taken;
}

static void pack(const npki_plan *plan, char *codes, size_t code_stride, const char *normals,
                 size_t normal_stride, size_t total, npk_tally *tally) {
    const bool has_kernel = plan->kernels.pack && suits_kernels(plan, code_stride, normal_stride) &&
                            !(tally && plan->has_domain);
    const bool uncached = has_kernel && total >= NPKI_LARGE && code_stride == plan->code_size &&
                          code_stride % 2 == 0 && (uintptr_t)codes % code_stride == 0;
    /* So many codes bring the rest to the start of a cache line. */
    const size_t head = uncached ? -(uintptr_t)codes % CACHE_LINE / code_stride : 0;
    /* Where the guard has had work it is likely to have more, so blocks go on for a while. */
    size_t resume = has_kernel ? head : total;
    for (size_t done = 0; done < total;) {
        char *to = codes + done * code_stride;
        const char *from = normals + done * normal_stride;
        if (SPECIALIZES && done >= resume) {
            const size_t count =
                pack_runs(plan, to, code_stride, from, normal_stride, total - done, uncached);
            if (tally)
                tally->count += count;
            done += count;
            resume = done + LONGEST_PACK_RUN;
        } else {
            const intake taken = pack_by_stages(plan, to, code_stride, from, normal_stride,
                                                (done < head ? head : total) - done, tally);
            done += taken.count;
            if (has_kernel && taken.was_mended)
                resume = done + LONGEST_PACK_RUN;
        }
    }
    if (uncached)
        vf_store_fence();
}

static void unpack(const npki_plan *plan, char *normals, size_t normal_stride, const char *codes,
                   size_t code_stride, size_t total) {
    planes components;
    code_block staged;
    const bool has_kernel = plan->kernels.unpack && suits_kernels(plan, code_stride, normal_stride);
    const bool uncached = SPECIALIZES && total >= NPKI_LARGE && normal_stride == NORMAL_SIZE;
    /* So many normals bring the rest to the start of a cache line: 3 * 5 = -1 modulo 16. */
    const size_t head = uncached ? (uintptr_t)normals / sizeof(float) * 5 % NPKI_GROUP : 0;
    for (size_t done = 0, count; done < total; done += count) {
        const char *from = codes + done * code_stride;
        if (has_kernel && done >= head && total - done >= NPK_KERNEL_GROUP) {
            count = unpack_run(plan, normals + done * normal_stride, normal_stride, from,
                               code_stride, total - done, uncached);
            continue;
        }
        count = done < head ? head : next_count(total - done);
        const bool direct = in_place(plan, code_stride, count);
        if (!direct)
            load_codes(&staged, from, code_stride, plan->code_size, plan->code_mask, count);
        dequantize(plan, &components, direct ? (const void *)from : staged.at,
                   direct ? plan->code_size : 4, padded(count));
        store_decoded(plan, normals + done * normal_stride, normal_stride, uncached, &components,
                      count);
    }
    if (uncached)
        vf_store_fence();
}

/* One normal fills a whole group: gathering it with padding would stall on the stores. */
static void pack_one(const npki_plan *plan, char *code, const float *normal, npk_tally *tally) {
    const v3 given = {vf_splat(normal[0]), vf_splat(normal[1]), vf_splat(normal[2])};
    const v3 n = to_codec_frame(given, plan->axis, plan->mirror);
    if (!SPECIALIZES ||
        any_above(rough_span(plan->length2_span),
                  rough_excess(n, rough_least(plan->least_length2))) ||
        (tally && plan->has_domain)) {
        pack(plan, code, plan->code_size, (const char *)normal, NORMAL_SIZE, 1, tally);
        return;
    }
    planes loaded, components;
    code_block staged;
    for (size_t i = 0; i < NPKI_GROUP; i += LANES)
        planes_store(&loaded, i, n);
    encode_block(plan, NPKI_GROUP, &loaded, &components);
    quantize(plan, staged.at, 4, &loaded, &components,
             plan->storage && !plan->precise ? LANES : NPKI_GROUP);
    scatter(code, 0, &staged, 1, plan->code_size);
    if (tally)
        tally->count++;
}

static void unpack_one(const npki_plan *plan, float *normal, const char *code) {
    if (!SPECIALIZES) {
        unpack(plan, (char *)normal, NORMAL_SIZE, code, plan->code_size, 1);
        return;
    }
    planes components;
    code_block staged;
    uint32_t value = 0;
    for (size_t byte = 0; byte < plan->code_size; byte++)
        value |= (uint32_t)(unsigned char)code[byte] << 8 * byte;
    for (size_t i = 0; i < NPKI_GROUP; i += LANES)
        vu_store(staged.at + i, vu_splat(value & plan->code_mask));
    dequantize(plan, &components, staged.at, 4, NPKI_GROUP);
    store_decoded(plan, (char *)normal, NORMAL_SIZE, false, &components, 1);
}

static void encode(const npki_plan *plan, char *elements, size_t element_stride,
                   const char *normals, size_t normal_stride, size_t total, npk_tally *tally) {
    planes loaded, components;
    for (size_t done = 0, count; done < total; done += count) {
        count = load_normals(plan, &loaded, normals + done * normal_stride, normal_stride,
                             total - done, tally)
                    .count;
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
        store_decoded(plan, normals + done * normal_stride, normal_stride, false, &components,
                      count);
    }
}

static size_t pack_block(const npki_plan *plan, code_block *codes, planes *guarded,
                         const char *normals, size_t stride, size_t remaining, npk_tally *tally) {
    planes components;
    const size_t count = load_normals(plan, guarded, normals, stride, remaining, tally).count;
    encode_block(plan, padded(count), guarded, &components);
    quantize(plan, codes->at, 4, guarded, &components, padded(count));
    return count;
}

static void unpack_block(const npki_plan *plan, planes *normals, const void *words, size_t count) {
    planes components;
    code_block masked;
    if (!plan->storage) { /* the standard quantizer reads only its own bits */
        load_codes(&masked, words, 4, 4, plan->code_mask, count);
        words = masked.at;
    }
    dequantize(plan, &components, words, 4, count);
    decode_block(plan, count, components.at[0], components.at[1], components.at[2], normals);
}

const npki_pipeline SIMD_NAME(npki_pipeline) = {
    SIMD_ISA, pack, unpack, pack_one, unpack_one, encode, decode, pack_block, unpack_block};
