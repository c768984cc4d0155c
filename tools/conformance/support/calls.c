#include "calls.h"

#include <string.h>

#include <tools/base/digest.h>

#include "rare.h"

void call_block(const npk_instance *codec, function_name function, size_t count,
                void *const a[ARRAYS]) {
    if (function == ENCODE)
        codec->encoder->encode(codec->state, count, a[X], a[Y], a[Z], a[U], a[V], a[W]);
    else if (function == QUANTIZE)
        codec->quantizer->quantize(codec->state, count, a[X], a[Y], a[Z], a[U], a[V], a[W],
                                   a[CODES]);
    else if (function == DEQUANTIZE)
        codec->quantizer->dequantize(codec->state, count, a[CODES], a[U], a[V], a[W]);
    else
        codec->decoder->decode(codec->state, count, a[U], a[V], a[W], a[X], a[Y], a[Z]);
}

static normal triple_at(void *const a[ARRAYS], array_name first, size_t i) {
    return (normal){((float *)a[first])[i], ((float *)a[first + 1])[i], ((float *)a[first + 2])[i]};
}

static void put_normal(void *const a[ARRAYS], size_t i, normal n) {
    ((float *)a[X])[i] = n.x;
    ((float *)a[Y])[i] = n.y;
    ((float *)a[Z])[i] = n.z;
}

void load_normals(void *const a[ARRAYS], const normal *normals, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_normal(a, i, normals[i]);
}

void make_inputs_rare(const npk_codec *codec, function_name function, size_t count,
                      void *const a[ARRAYS], uint64_t *seed) {
    const uint32_t components = npk_codec_instance(codec)->components;
    for (size_t i = 0; i < count; i++) {
        if (function == ENCODE)
            put_normal(a, i, stretched(codec, triple_at(a, X, i), seed));
        if (function == DEQUANTIZE)
            ((uint32_t *)a[CODES])[i] = rare_code(codec, seed);
        for (uint32_t c = 0; function == DECODE && c < components; c++)
            ((float *)a[U + c])[i] = rare_component(seed);
    }
}

shown show_input(const npk_codec *codec, function_name function, void *const a[ARRAYS], size_t i) {
    normal given = triple_at(a, function == DECODE ? U : X, i);
    if (function == DECODE && npk_codec_instance(codec)->components == 2)
        given.z = 0;
    shown result;
    if (function == DEQUANTIZE)
        snprintf(result.text, sizeof result.text, "code 0x%X", ((uint32_t *)a[CODES])[i]);
    else
        snprintf(result.text, sizeof result.text, "the %s %.60s",
                 function == DECODE ? "components" : "normal", show(given).text);
    return result;
}

uint64_t hash_in_blocks_of(size_t count, const npk_instance *instance, const normal *normals) {
    static _Alignas(64) float room[ARRAYS][LARGER_BLOCK];
    memset(room, 0, sizeof room);
    for (size_t done = 0; done < LARGER_BLOCK; done += count) {
        void *arrays[ARRAYS];
        for (array_name array = X; array < ARRAYS; array++)
            arrays[array] = room[array] + done;
        load_normals(arrays, normals + done, count);
        for (function_name function = ENCODE; function < FUNCTIONS; function++)
            if (instance->quantizer || function == ENCODE || function == DECODE)
                call_block(instance, function, count, arrays);
    }
    return with_bytes(with_bytes(0, room[X], 3 * sizeof *room), room[CODES], sizeof *room);
}

__attribute__((noinline)) void soil_stack(int byte) {
    char below[1 << 13];
    memset(below, byte, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}
