/* Codecs whose open and close break a rule, mostly on a path that is seldom taken. */
#include <fenv.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sound.h"

#define FREEING_OPEN(id) FAULTY_SCHEME(id, PLAIN_FORM, .close = free)

FAULTY_OPEN(state_on_stack) {
    char table[64] = "";
    void *volatile address = table;
    instance->state = address;
    return NULL; /* NOLINT(clang-analyzer-core.StackAddressEscape) */
}

FAULTY_OPEN(open_sets_rounding) { return fesetround(FE_UPWARD) ? "no rounding" : NULL; }

FAULTY_OPEN(changes_request) {
    ((npk_request *)request)->block_size = 128;
    return NULL;
}

FREEING_OPEN(refusal_leaks) {
    instance->state = malloc(24);
    return !instance->state ? NPK_OUT_OF_MEMORY : request->precise ? "it has no search" : NULL;
}

FAULTY_OPEN(reason_on_heap) { return request->precise ? strdup("it has no search") : NULL; }

FREEING_OPEN(unchecked_malloc) {
    *(volatile int *)(instance->state = malloc(24)) = 1;
    return NULL;
}

FREEING_OPEN(own_words_for_memory) { return (instance->state = malloc(24)) ? NULL : "no room"; }

FREEING_OPEN(second_malloc_leaks) {
    void *volatile scratch = malloc(24);
    if (!scratch || !(instance->state = malloc(24)))
        return NPK_OUT_OF_MEMORY; /* NOLINT(clang-analyzer-unix.Malloc) */
    free(scratch);
    return NULL;
}

FREEING_OPEN(writes_past_table) {
    static volatile const size_t last = 20;
    if (!(instance->state = malloc(last)))
        return NPK_OUT_OF_MEMORY;
    ((char *)instance->state)[last] = 1;
    return NULL;
}

/* Only codes that are never written reach the entry after the last. */
static void dequantize_by_table(DEQUANTIZE_PARAMETERS) {
    sound_dequantize(state, count, codes, u, v, w);
    EACH_ITEM {
        u[i] = u[i] < -1 ? -1 : u[i];
        v[i] = v[i] < -1 ? -1 : v[i];
        (void)((const volatile char *)state)[(codes[i] & 0xFF) == 0x80 ? 32 : 0];
    }
}

FREEING_OPEN(reads_past_table) {
    static const npk_quantizer quantizer = {sizeof quantizer, sound_quantize, dequantize_by_table};
    use_quantizer(instance, &quantizer);
    return (instance->state = calloc(32, 1)) ? NULL : NPK_OUT_OF_MEMORY;
}

FAULTY_OPEN(leaks_mapping) {
    instance->state = mmap(NULL, 64, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return instance->state == MAP_FAILED ? NPK_OUT_OF_MEMORY : NULL;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

FAULTY_OPEN(never_frees_table) {
    static void *table;
    pthread_mutex_lock(&lock);
    instance->state = table = table ? table : calloc(24, 1);
    pthread_mutex_unlock(&lock);
    return instance->state ? NULL : NPK_OUT_OF_MEMORY;
}

static void fill_table(void) {
    static volatile float table[64];
    for (size_t i = 0; table[63] == 0; i++)
        table[i] = (float)i / 7;
}

FAULTY_OPEN(unlocked_table) { return fill_table(), NULL; }

/* Not a fault. */
FAULTY_OPEN(locked_table) {
    pthread_mutex_lock(&lock);
    fill_table();
    pthread_mutex_unlock(&lock);
    return NULL;
}

static volatile float late_table[64];

static void encode_by_table(ENCODE_PARAMETERS) {
    sound_encode(state, count, x, y, z, u, v, w);
    EACH_ITEM u[i] *= late_table[63];
}

FAULTY_OPEN(flag_before_table) {
    static const npk_encoder encoder = {sizeof encoder, encode_by_table};
    static atomic_flag is_begun = ATOMIC_FLAG_INIT;
    for (size_t i = atomic_flag_test_and_set(&is_begun) ? 64 : 0; i < 64; i++)
        late_table[i] = 1;
    instance->encoder = &encoder;
    return NULL;
}

FAULTY_OPEN(ignores_size) {
    instance->has_spare_code = 1;
    instance->spare_code = 0x8080;
    return NULL;
}

FAULTY_OPEN(wants_exact_size) { return request->size == sizeof *request ? NULL : "unknown core"; }

FAULTY_ENCODE(fixed_block) { EACH_ITEM u[i] = i < 256 ? u[i] : 0; }

FAULTY_OPEN(reads_a_file) { return access("tuning.txt", R_OK) == 0 ? "it is tuned" : NULL; }

FAULTY_OPEN(warns_on_stderr) {
    if (request->precise)
        fputs("precise is slow\n", stderr);
    return NULL;
}

static const npk_option moody = {sizeof moody, NPK_OPTION_INT, "mood", .help = "two\nlines"};
static const npk_option *const with_moody[] = {&moody, NULL};

SOUND_SCHEME(two_lines, sound_open, PLAIN_FORM, .options = with_moody);

static const void *by_prefix(SPARE const void *state, const char *id) {
    static const npk_golden_vector vectors[] = {{"version=1,bits=16", {0, 0, 1}, 0, {0, 0, 1}},
                                                {0}};
    static const npk_golden golden = {sizeof golden, vectors, NULL};
    return strncmp(id, "npk.golden/", strlen("npk.golden/")) == 0 ? &golden : NULL;
}

FAULTY_OPEN(any_version) {
    instance->extension = by_prefix;
    return NULL;
}

NPK_PLUGIN(opening, &state_on_stack, &open_sets_rounding, &changes_request, &refusal_leaks,
           &reason_on_heap, &unchecked_malloc, &own_words_for_memory, &second_malloc_leaks,
           &writes_past_table, &reads_past_table, &leaks_mapping, &never_frees_table,
           &unlocked_table, &flag_before_table, &locked_table, &ignores_size, &wants_exact_size,
           &fixed_block, &reads_a_file, &warns_on_stderr, &two_lines, &any_version);
