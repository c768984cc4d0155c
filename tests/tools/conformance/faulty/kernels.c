/* Kernels written as a stranger would from normpack/kernels.h, and their faults. */
#include <fenv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <normpack/kernels.h>

#include "sound.h"

#define PACK_PARAMETERS                                                                            \
    SPARE const void *state, SPARE const npk_run *run, SPARE void *restrict codes, IN normals
#define UNPACK_PARAMETERS                                                                          \
    SPARE const void *state, SPARE const npk_run *run, OUT normals, SPARE const void *restrict codes
#define NORMAL(i) (normals + (i)*run->normal_stride / sizeof(float))
#define EACH_OF_RUN for (size_t i = 0; i < run->count; i++)

static float length2_of(const float *n) { return n[0] * n[0] + n[1] * n[1] + n[2] * n[2]; }

static int sound_pack(PACK_PARAMETERS) {
    EACH_OF_RUN {
        const float *n = NORMAL(i);
        if (!(length2_of(n) >= run->least_length2 && length2_of(n) <= run->most_length2))
            return 0;
        float u, v;
        sound_encode(state, 1, n, n + 1, n + 2, &u, &v, NULL);
        memcpy((char *)codes + 2 * i, (int8_t[]){(int8_t)rintf(u * 127), (int8_t)rintf(v * 127)},
               2);
    }
    return 1;
}

static void sound_unpack(UNPACK_PARAMETERS) {
    EACH_OF_RUN {
        const int8_t *code = (const int8_t *)codes + 2 * i;
        const float u = (float)code[0] * (1.0f / 127), v = (float)code[1] * (1.0f / 127);
        sound_decode(state, 1, &u, &v, NULL, NORMAL(i), NORMAL(i) + 1, NORMAL(i) + 2);
    }
}

/* The body goes on with `open`. */
#define WITH_KERNELS(id, pack_kernel, unpack_kernel)                                               \
    static void id##_choose(SPARE const void *state, const npk_request *request,                   \
                            npk_kernels *kernels) {                                                \
        kernels->any_stride = 1;                                                                   \
        kernels->pack = request->precise ? NULL : (pack_kernel);                                   \
        kernels->unpack = unpack_kernel;                                                           \
    }                                                                                              \
    static const void *id##_extension(SPARE const void *state, const char *name) {                 \
        static const npk_kernel_chooser chooser = {sizeof chooser, id##_choose};                   \
        return strcmp(name, NPK_EXTENSION_KERNELS) == 0 ? &chooser : NULL;                         \
    }                                                                                              \
    static void id##_more(npk_instance *instance);                                                 \
    FAULTY_OPEN(id) {                                                                              \
        instance->extension = id##_extension;                                                      \
        id##_more(instance);                                                                       \
        return NULL;                                                                               \
    }                                                                                              \
    static void id##_more(SPARE npk_instance *instance)

/* The body runs after the sound kernel. That of a pack gets its result, and gives the new one. */
#define FAULTY_PACK(id)                                                                            \
    static int id##_spoil(PACK_PARAMETERS, int accepted);                                          \
    static int id##_pack(PACK_PARAMETERS) {                                                        \
        return id##_spoil(state, run, codes, normals, sound_pack(state, run, codes, normals));     \
    }                                                                                              \
    WITH_KERNELS(id, id##_pack, sound_unpack) {}                                                   \
    static int id##_spoil(PACK_PARAMETERS, SPARE int accepted)

#define FAULTY_UNPACK(id)                                                                          \
    static void id##_spoil(UNPACK_PARAMETERS);                                                     \
    static void id##_unpack(UNPACK_PARAMETERS) {                                                   \
        sound_unpack(state, run, normals, codes);                                                  \
        id##_spoil(state, run, normals, codes);                                                    \
    }                                                                                              \
    WITH_KERNELS(id, sound_pack, id##_unpack) {}                                                   \
    static void id##_spoil(UNPACK_PARAMETERS)

WITH_KERNELS(faultless, sound_pack, sound_unpack) {}

FAULTY_PACK(reads_past_normals) {
    return (void)*(const volatile float *)NORMAL(run->count), accepted;
}

FAULTY_UNPACK(reads_before_codes) { (void)((const volatile char *)codes)[-1]; }

FAULTY_UNPACK(fills_gaps) {
    if (run->normal_stride > 12)
        normals[3] = 0;
}

FAULTY_PACK(changes_normals) { return ((float *)normals)[4] = 0, accepted; }

FAULTY_UNPACK(allocates) {
    void *volatile memory = malloc(run->count);
    free(memory);
}

FAULTY_PACK(sets_rounding) { return fesetround(FE_UPWARD), accepted; }

FAULTY_UNPACK(deep_stack) {
    volatile char scratch[100000];
    for (size_t i = 0; i < sizeof scratch; i += 1000)
        scratch[i] = 1;
}

FAULTY_PACK(counts_calls) {
    static volatile unsigned calls;
    return calls++, accepted;
}

FAULTY_PACK(other_code_at_pole) {
    EACH_OF_RUN((uint8_t *)codes)[2 * i] ^= NORMAL(i)[2] == -1;
    return accepted;
}

FAULTY_PACK(wrong_in_long_runs) {
    if (run->count > 256)
        ((uint8_t *)codes)[512] ^= 1;
    return accepted;
}

FAULTY_UNPACK(one_ulp_off) {
    EACH_OF_RUN {
        if (memcmp((const char *)codes + 2 * i, "\x9B\x4D", 2) == 0)
            *NORMAL(i) = nextafterf(*NORMAL(i), 2);
    }
}

FAULTY_UNPACK(wrong_when_uncached) { normals[0] += (float)run->uncached; }

FAULTY_PACK(lets_nan_through) {
    EACH_OF_RUN accepted |= isnan(length2_of(NORMAL(i)));
    return accepted;
}

FAULTY_PACK(always_refuses) { return 0; }

FAULTY_PACK(refusal_sets_rounding) { return accepted ? 1 : fesetround(FE_UPWARD); }

FAULTY_PACK(counts_refusals) {
    static volatile unsigned refusals;
    if (!accepted)
        refusals++;
    return accepted;
}

FAULTY_PACK(loose_guard) {
    int is_near = 1;
    EACH_OF_RUN is_near &= fabsf(length2_of(NORMAL(i)) - 1) < 2e-6f;
    return is_near;
}

FAULTY_PACK(ties_away) {
    EACH_OF_RUN {
        float u, v;
        sound_encode(state, 1, NORMAL(i), NORMAL(i) + 1, NORMAL(i) + 2, &u, &v, NULL);
        if (accepted && fabsf(u) > 0.6f && fabsf(u) < 0.7f)
            ((int8_t *)codes)[2 * i] = (int8_t)roundf(u * 127);
    }
    return accepted;
}

FAULTY_UNPACK(needs_alignment) {
    if ((uintptr_t)normals % 16 && run->normal_stride == 12)
        (void)*(const volatile float *)NULL; /* NOLINT(clang-analyzer-core.NullDereference) */
}

static void unpack_with_gaps(UNPACK_PARAMETERS) {
    for (size_t i = 0; run->normal_stride == 16 && i + 1 < run->count; i++)
        ((volatile float *)NORMAL(i))[3] = NORMAL(i)[3];
    sound_unpack(state, run, normals, codes);
}

WITH_KERNELS(writes_gaps_back, sound_pack, unpack_with_gaps) {}

FAULTY_UNPACK(wrong_at_4k) {
    if (run->count > 8000000)
        NORMAL(8000000)[0] += 1;
}

FAULTY_UNPACK(offsets_in_32_bits) {
    EACH_OF_RUN(void)((volatile char *)normals)[(int32_t)(i * run->normal_stride)];
}

/* Only its kernel tells this instruction set from the others. */
static void choose_by_isa(SPARE const void *state, const npk_request *request,
                          npk_kernels *kernels) {
    const uint32_t vectors = request->isas & ~NPK_ISA_SCALAR;
    kernels->unpack = vectors == NPK_ISA_SSE2 ? one_ulp_off_unpack : sound_unpack;
}

static void choose_by_thread(SPARE const void *state, SPARE const npk_request *request,
                             npk_kernels *kernels) {
    kernels->unpack = gettid() == getpid() ? sound_unpack : NULL;
}

#define WITH_CHOOSER(id, choose)                                                                   \
    static const void *id##_extension(SPARE const void *state, const char *name) {                 \
        static const npk_kernel_chooser chooser = {sizeof chooser, choose};                        \
        return strcmp(name, NPK_EXTENSION_KERNELS) == 0 ? &chooser : NULL;                         \
    }                                                                                              \
    FAULTY_OPEN(id) {                                                                              \
        instance->extension = id##_extension;                                                      \
        instance->state = NULL;                                                                    \
        return NULL;                                                                               \
    }

WITH_CHOOSER(wrong_on_a_middle_isa, choose_by_isa)
WITH_CHOOSER(chooses_by_thread, choose_by_thread)

/* Sound kernels must not hide these from the other checks. */
static void spoiled_decode(DECODE_PARAMETERS) {
    sound_decode(state, count, u, v, w, x, y, z);
    EACH_ITEM z[i] *= 1.001f;
}

WITH_KERNELS(hides_blocks, sound_pack, sound_unpack) {
    static const npk_decoder decoder = {sizeof decoder, spoiled_decode};
    instance->decoder = &decoder;
}

NPK_PLUGIN(kernels, &refusal_sets_rounding, &counts_refusals, &loose_guard, &ties_away,
           &needs_alignment, &writes_gaps_back, &wrong_at_4k, &offsets_in_32_bits,
           &wrong_on_a_middle_isa, &chooses_by_thread, &faultless, &reads_past_normals,
           &reads_before_codes, &fills_gaps, &changes_normals, &allocates, &sets_rounding,
           &deep_stack, &counts_calls, &other_code_at_pole, &wrong_in_long_runs, &one_ulp_off,
           &wrong_when_uncached, &lets_nan_through, &always_refuses, &hides_blocks);
