/* A cube map in three components: the normal is pushed out to the cube's surface, and each
 * coordinate is bent by the `warp` option so that cells near the edges cover more of the sphere. */
#include <cmath>
#include <new>

#include <normpack/plugin.h>

namespace {

struct Warp {
    float amount;
};

float larger(float a, float b) { return a > b ? a : b; }

float largest(float a, float b, float c) {
    return larger(std::fabs(a), larger(std::fabs(b), std::fabs(c)));
}

/* Odd, and fixes 0 and 1, so the axes stay exact. With -amount / (1 + amount) it is undone. */
float bend(float t, float amount) { return t * (1 + amount) / (1 + amount * std::fabs(t)); }

void encode(const void *state, size_t count, const float *NPK_RESTRICT x,
            const float *NPK_RESTRICT y, const float *NPK_RESTRICT z, float *NPK_RESTRICT u,
            float *NPK_RESTRICT v, float *NPK_RESTRICT w) noexcept {
    const float amount = static_cast<const Warp *>(state)->amount;
    for (size_t i = 0; i < count; i++) {
        const float major = largest(x[i], y[i], z[i]);
        u[i] = bend(x[i] / major, amount);
        v[i] = bend(y[i] / major, amount);
        w[i] = bend(z[i] / major, amount);
    }
}

void decode(const void *state, size_t count, const float *NPK_RESTRICT u,
            const float *NPK_RESTRICT v, const float *NPK_RESTRICT w, float *NPK_RESTRICT x,
            float *NPK_RESTRICT y, float *NPK_RESTRICT z) noexcept {
    const float amount = static_cast<const Warp *>(state)->amount;
    const float inverse = -amount / (1 + amount);
    for (size_t i = 0; i < count; i++) {
        /* Components may be anywhere, so return to the surface first. The centre becomes +z. */
        const float major = largest(u[i], v[i], w[i]);
        const float a = major > 0 ? bend(u[i] / major, inverse) : 0;
        const float b = major > 0 ? bend(v[i] / major, inverse) : 0;
        const float c = major > 0 ? bend(w[i] / major, inverse) : 1;
        const float length = std::sqrt(a * a + b * b + c * c);
        x[i] = a / length;
        y[i] = b / length;
        z[i] = c / length;
    }
}

const char *open_codec(const npk_request *request, npk_instance *instance) noexcept {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    instance->state = new (std::nothrow) Warp{static_cast<float>(request->options[0])};
    if (instance->state == nullptr) {
        return NPK_OUT_OF_MEMORY;
    }
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->components = 3;
    instance->claims = NPK_CLAIM_ANY_LENGTH | NPK_CLAIM_FILTERABLE;
    /* Unorm has no code for 0. */
    if (request->storage == NPK_STORAGE_SNORM) {
        instance->claims |= NPK_CLAIM_EXACT_AXES;
    }
    return nullptr;
}

void close_codec(void *state) noexcept { delete static_cast<Warp *>(state); }

const npk_option warp = {
    sizeof warp, NPK_OPTION_REAL, "warp", "how much finer the centre of a face is", 0.4, 0,
    1,           nullptr,
};
const npk_option *const options[] = {&warp, nullptr};

const npk_scheme scheme = {
    sizeof scheme,
    1,
    "cube",
    "a point on a warped cube, in three components",
    NPK_WIDTH(15) | NPK_WIDTH(24) | NPK_WIDTH(30),
    24,
    NPK_STORAGE_SNORM | NPK_STORAGE_UNORM,
    +1,
    options,
    open_codec,
    close_codec,
};

} // namespace

NPK_PLUGIN(cube, &scheme);
