/* Sound 16-bit octahedral codecs whose codes lie oddly. */
#include <tests/tools/conformance/faulty/sound.h>

/* Bits 0 to 1 and 10 to 11 are unused. */
static void spread(QUANTIZE_PARAMETERS) {
    sound_quantize(state, count, x, y, z, u, v, w, codes);
    EACH_ITEM codes[i] = (codes[i] & 0xFF) << 2 | codes[i] >> 8 << 12;
}

/* A bit from outside the layout would show. */
static void gather(DEQUANTIZE_PARAMETERS) {
    EACH_ITEM {
        u[i] = codes[i] & ~0xFF3FCu ? 0 : (float)(int8_t)(codes[i] >> 2) / 127;
        v[i] = (float)(int8_t)(codes[i] >> 12) / 127;
    }
}

static void take_16_bits(DEQUANTIZE_PARAMETERS) {
    sound_dequantize(state, count, codes, u, v, w);
    EACH_ITEM u[i] = codes[i] >> 16 ? 0 : u[i];
}

FAULTY_OPEN(gappy) {
    static const npk_quantizer quantizer = {sizeof quantizer, spread, gather};
    use_quantizer(instance, &quantizer);
    instance->code_size = 3;
    instance->fields[0].shift = 2;
    instance->fields[1].shift = 12;
    return NULL;
}

FAULTY_OPEN(opaque_in_four_bytes) {
    static const npk_quantizer quantizer = {sizeof quantizer, sound_quantize, take_16_bits};
    instance->quantizer = &quantizer;
    instance->code_size = 4;
    return NULL;
}

NPK_PLUGIN(layouts, &gappy, &opaque_in_four_bytes);
