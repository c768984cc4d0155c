/* Codecs whose instances or threads share what they must not. */
#include <stdlib.h>

#include "sound.h"

#define TWO_WIDTHS .widths = NPK_WIDTH(12) | NPK_WIDTH(16), .storages = NPK_STORAGE_SNORM

/* Turning the square is sound by itself, as long as both directions agree. */
static int turned;

static void encode_turned(ENCODE_PARAMETERS) {
    sound_encode(state, count, x, y, z, turned ? v : u, turned ? u : v, w);
}
static void decode_turned(DECODE_PARAMETERS) {
    sound_decode(state, count, turned ? v : u, turned ? u : v, w, x, y, z);
}

static void use_turned(npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode_turned};
    static const npk_decoder decoder = {sizeof decoder, decode_turned};
    instance->encoder = &encoder;
    instance->decoder = &decoder;
}

FAULTY_SCHEME(last_open_wins, TWO_WIDTHS) {
    turned = request->bits == 12;
    use_turned(instance);
    return NULL;
}

FAULTY_SCHEME(first_open_wins, TWO_WIDTHS) {
    static uint32_t first_bits;
    first_bits = first_bits ? first_bits : request->bits;
    turned = first_bits == 12;
    use_turned(instance);
    return NULL;
}

static void encode_swapped(ENCODE_PARAMETERS) { sound_encode(state, count, x, y, z, v, u, w); }
static void decode_swapped(DECODE_PARAMETERS) { sound_decode(state, count, v, u, w, x, y, z); }

FAULTY_OPEN(each_open_differs) {
    static const npk_encoder encoder = {sizeof encoder, encode_swapped};
    static const npk_decoder decoder = {sizeof decoder, decode_swapped};
    static unsigned opened;
    if (opened++ % 2) {
        instance->encoder = &encoder;
        instance->decoder = &decoder;
    }
    return NULL;
}

static void forget_turn(SPARE void *state) { turned = 0; }

FAULTY_SCHEME(close_spoils_others, PLAIN_FORM, .close = forget_turn) {
    turned = 1;
    use_turned(instance);
    return NULL;
}

static volatile int is_ready;

FAULTY_DECODE(lazy_global) {
    if (!is_ready)
        is_ready = 1;
}

FAULTY_DECODE(undone_write) {
    is_ready = 1;
    is_ready = 0;
}

static void encode_lazily(ENCODE_PARAMETERS) {
    int *table = *(int *const *)state;
    if (!table[9])
        table[9] = 1;
    sound_encode(state, count, x, y, z, u, v, w);
}

static void free_table(void *state) {
    free(*(int **)state);
    free(state);
}

FAULTY_SCHEME(lazy_state, PLAIN_FORM, .close = free_table) {
    static const npk_encoder encoder = {sizeof encoder, encode_lazily};
    int **state = instance->state = malloc(sizeof *state);
    if (!state)
        return NPK_OUT_OF_MEMORY;
    *state = calloc(16, sizeof **state);
    instance->encoder = &encoder;
    return NULL;
}

NPK_PLUGIN(sharing, &last_open_wins, &first_open_wins, &each_open_differs, &close_spoils_others,
           &lazy_global, &undone_write, &lazy_state);
