/* Codecs that break the rules for block functions, open and close, each in one way. */
#include <fenv.h>
#include <stdlib.h>
#include <unistd.h>

#include "sound.h"

static void encode_all_but_last(ENCODE_PARAMETERS) {
    sound_encode(state, count - 1, x, y, z, u, v, w);
}

FAULTY_OPEN(leaves_output) {
    static const npk_encoder encoder = {sizeof encoder, encode_all_but_last};
    instance->encoder = &encoder;
    return NULL;
}

FAULTY_ENCODE(undeclared_component) { EACH_ITEM w[i] = z[i]; }

FAULTY_DECODE(overruns) { y[count] = 0; }

FAULTY_ENCODE(changes_input) { *(float *)&z[3] = 0; }

FAULTY_QUANTIZE(stray_bits) { EACH_ITEM codes[i] |= v[i] < 0 ? 0xFFFF0000u : 0; }

FAULTY_ENCODE(depends_on_batch) { EACH_ITEM u[i] += count < 64 ? 0.001f : 0; }

FAULTY_DECODE(depends_on_position) { x[count - 1] = nextafterf(x[count - 1], 2); }

FAULTY_ENCODE(depends_on_history) {
    static unsigned calls;
    u[0] += (float)(calls++ % 3) / 100;
}

FAULTY_ENCODE(static_scratch) {
    static volatile float scratch;
    EACH_ITEM {
        scratch = u[i];
        u[i] = scratch;
    }
}

FAULTY_DECODE(depends_on_thread) {
    if (gettid() != getpid())
        EACH_ITEM x[i] = nextafterf(x[i], 2);
}

FAULTY_ENCODE(sets_rounding) { fesetround(FE_TOWARDZERO); }

FAULTY_DECODE(sets_flush_to_zero) {
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8000);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24));
#endif
}

FAULTY_ENCODE(allocates) {
    void *volatile scratch = malloc(count);
    free(scratch);
}

FAULTY_OPEN(leaks_memory) {
    instance->state = malloc(24);
    return NULL;
}

FAULTY_OPEN(leaks_descriptor) { return dup(STDERR_FILENO) < 0 ? "no descriptor" : NULL; }

FAULTY_OPEN(missing_function) {
    static const npk_decoder decoder = {sizeof decoder, NULL};
    instance->decoder = &decoder;
    return NULL;
}

FAULTY_OPEN(short_vtable) {
    static const npk_decoder decoder = {sizeof(uint32_t), sound_decode};
    instance->decoder = &decoder;
    return NULL;
}

FAULTY_ENCODE(reads_ahead) { (void)*(const volatile float *)&y[count]; }

FAULTY_DECODE(reads_behind) { (void)*(const volatile float *)&v[-1]; }

FAULTY_DECODE(reads_unused_w) { EACH_ITEM x[i] = w[i] < 0 ? nextafterf(x[i], 0) : x[i]; }

FAULTY_DECODE(deep_stack) {
    volatile char scratch[70 << 10];
    scratch[0] = 1;
    (void)scratch[0];
}

FAULTY_DECODE(vast_stack) {
    volatile char scratch[1 << 20];
    scratch[0] = 0;
    (void)scratch[0];
}

static void decode_within_range(DECODE_PARAMETERS) {
    EACH_ITEM if (fabsf(u[i]) < 1e6f) sound_decode(state, 1, u + i, v + i, w, x + i, y + i, z + i);
}

FAULTY_OPEN(skips_huge_components) {
    static const npk_decoder decoder = {sizeof decoder, decode_within_range};
    instance->decoder = &decoder;
    return NULL;
}

FAULTY_DECODE(depends_on_neighbour) {
    EACH_ITEM if (fabsf(u[i ^ 1]) > 2) x[i] = nextafterf(x[i], 0);
}

FAULTY_DECODE(logs_huge_components) { EACH_ITEM if (u[i] > 1e30f)(void) !write(-1, "huge", 4); }

FAULTY_ENCODE(thread_local_scratch) {
    static _Thread_local volatile float scratch;
    scratch = u[0];
    u[0] = scratch;
}

NPK_PLUGIN(contract, &skips_huge_components, &depends_on_neighbour, &logs_huge_components,
           &thread_local_scratch, &reads_ahead, &reads_behind, &reads_unused_w, &deep_stack,
           &vast_stack, &leaves_output, &undeclared_component, &overruns, &changes_input,
           &stray_bits, &depends_on_batch, &depends_on_position, &depends_on_history,
           &static_scratch, &depends_on_thread, &sets_rounding, &sets_flush_to_zero, &allocates,
           &leaks_memory, &leaks_descriptor, &missing_function, &short_vtable);
