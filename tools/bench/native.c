/* The loops that an engine would write for itself, built for this very machine. */
#include <math.h>

#include "peers.h"

#define INLINED static inline __attribute__((always_inline))

INLINED float sign_not_zero(float value) { return value >= 0 ? 1 : -1; }

INLINED float clamped(float value) { return fminf(fmaxf(value, -1), 1); }

/* Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors", 2014. It
 * trusts its input: there is no guard. The lean form also drops the clamps of the snorm
 * conversion, and rounds in the way that is one instruction. */
INLINED void pack_as(const batch *b, size_t size, int lean) {
    const float *restrict from = b->normals, scale = size == 2 ? 127 : 32767;
    void *restrict to = b->codes;
    for (size_t i = 0, count = b->count; i < count; i++) {
        const float x = from[3 * i], y = from[3 * i + 1], z = from[3 * i + 2];
        const float shrink = 1 / (fabsf(x) + fabsf(y) + fabsf(z)), a = x * shrink, c = y * shrink;
        const float u = z < 0 ? (1 - fabsf(c)) * sign_not_zero(a) : a;
        const float v = z < 0 ? (1 - fabsf(a)) * sign_not_zero(c) : c;
        const uint32_t low =
            (uint32_t)(int32_t)(lean ? rintf(u * scale) : roundf(clamped(u) * scale));
        const uint32_t high =
            (uint32_t)(int32_t)(lean ? rintf(v * scale) : roundf(clamped(v) * scale));
        if (size == 2)
            ((uint16_t *)to)[i] = (uint16_t)((low & 0xFF) | high << 8);
        else
            ((uint32_t *)to)[i] = (low & 0xFFFF) | high << 16;
    }
}

INLINED void unpack_as(const batch *b, size_t size, int lean) {
    const float step = size == 2 ? 1.0f / 127 : 1.0f / 32767;
    const void *restrict from = b->codes;
    float *restrict to = b->normals;
    for (size_t i = 0, count = b->count; i < count; i++) {
        const uint32_t code = size == 2 ? ((const uint16_t *)from)[i] : ((const uint32_t *)from)[i];
        const float low = (float)(size == 2 ? (int8_t)code : (int16_t)code) * step;
        const float high = (float)(size == 2 ? (int8_t)(code >> 8) : (int16_t)(code >> 16)) * step;
        const float u = lean ? low : fmaxf(low, -1), v = lean ? high : fmaxf(high, -1);
        const float z = 1 - fabsf(u) - fabsf(v);
        const float x = z < 0 ? (1 - fabsf(v)) * sign_not_zero(u) : u;
        const float y = z < 0 ? (1 - fabsf(u)) * sign_not_zero(v) : v;
        const float shrink = 1 / sqrtf(x * x + y * y + z * z);
        to[3 * i] = x * shrink;
        to[3 * i + 1] = y * shrink;
        to[3 * i + 2] = z * shrink;
    }
}

#define EITHER_WIDTH(name, loop, lean)                                                             \
    void name(const void *context) {                                                               \
        const batch *b = context;                                                                  \
        b->code_stride == 2 ? loop(b, 2, lean) : loop(b, 4, lean);                                 \
    }

#ifdef WITHOUT_AVX512
EITHER_WIDTH(lean_pack_avx2, pack_as, 1)
EITHER_WIDTH(lean_unpack_avx2, unpack_as, 1)
#else
EITHER_WIDTH(textbook_pack, pack_as, 0)
EITHER_WIDTH(textbook_unpack, unpack_as, 0)
EITHER_WIDTH(lean_pack, pack_as, 1)
EITHER_WIDTH(lean_unpack, unpack_as, 1)

typedef uint32_t line __attribute__((vector_size(64)));

/* Each line of codes is the exclusive or of its normals' lines, or is copied to each of them. */
INLINED void stream(const batch *b, int inwards, int uncached) {
    const size_t ratio = sizeof(normal) / b->code_stride, lines = b->count * b->code_stride / 64;
    line *restrict codes = b->codes, *restrict normals = (line *)b->normals;
    for (size_t i = 0; i < lines; i++) {
        line value = inwards ? (line){0} : codes[i];
        for (size_t j = 0; inwards && j < ratio; j++)
            value ^= normals[i * ratio + j];
        for (size_t j = 0; j < (inwards ? 1 : ratio); j++) {
            line *to = inwards ? &codes[i] : &normals[i * ratio + j];
            if (uncached)
                __builtin_nontemporal_store(value, to);
            else
                *to = value;
        }
    }
}

void stream_in(const void *context) { stream(context, 1, 0); }
void stream_out(const void *context) { stream(context, 0, 0); }
void stream_in_uncached(const void *context) { stream(context, 1, 1); }
void stream_out_uncached(const void *context) { stream(context, 0, 1); }
#endif
