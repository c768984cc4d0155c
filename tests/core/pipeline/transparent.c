/* Codecs that pass values straight through, so that a test sees the core's own arithmetic. Their
 * decoders do not normalize: they are not sound codecs. */
#include <string.h>

#include <normpack/plugin.h>

static void copy(const void *state, size_t count, const float *restrict a, const float *restrict b,
                 const float *restrict c, float *restrict u, float *restrict v, float *restrict w) {
    (void)state;
    memcpy(u, a, count * sizeof *u);
    memcpy(v, b, count * sizeof *v);
    memcpy(w, c, count * sizeof *w);
}

/* Any x and y reach the quantizer as they are, if z = 1 keeps the guard away; NaN where z < 0. */
static void encode_pair(const void *state, size_t count, const float *restrict x,
                        const float *restrict y, const float *restrict z, float *restrict u,
                        float *restrict v, float *restrict w) {
    copy(state, count, x, y, z, u, v, w);
    for (size_t i = 0; i < count; i++)
        u[i] = z[i] < 0 ? __builtin_nanf("") : u[i];
}

static void decode_pair(const void *state, size_t count, const float *restrict u,
                        const float *restrict v, const float *restrict w, float *restrict x,
                        float *restrict y, float *restrict z) {
    (void)w;
    copy(state, count, u, v, u, x, y, z);
    memset(z, 0, count * sizeof *z);
}

static const char *open_triple(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, copy};
    static const npk_decoder decoder = {sizeof decoder, copy};
    (void)request;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->components = 3;
    return NULL;
}

static const char *open_pair(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode_pair};
    static const npk_decoder decoder = {sizeof decoder, decode_pair};
    (void)request;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->claims = NPK_CLAIM_ANY_LENGTH;
    return NULL;
}

static const npk_scheme triple = {sizeof triple,     1, "triple",           "", NPK_WIDTH(24), 24,
                                  NPK_STORAGE_SNORM, 1, .open = open_triple};
static const npk_scheme pair = {sizeof pair,     1, "pair",           "", NPK_WIDTHS_EVEN, 16,
                                NPK_STORAGE_ALL, 1, .open = open_pair};

NPK_PLUGIN(transparent, &triple, &pair);
