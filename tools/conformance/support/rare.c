#include "rare.h"

#include <float.h>
#include <math.h>

#include <kit/guard.h>

uint32_t rare_code(const npk_codec *codec, uint64_t *seed) {
    const npk_instance *instance = npk_codec_instance(codec);
    const npk_field whole = {0, (uint8_t)npk_codec_request(codec)->bits, NPK_FIELD_UINT};
    uint64_t bits = random_bits(seed);
    uint32_t code = (uint32_t)(bits >> 32) & layout_mask(codec);
    for (uint32_t i = 0; i < instance->field_count || i == 0; i++, bits >>= 8) {
        const npk_field field = instance->field_count ? instance->fields[i] : whole;
        const uint32_t middle = 1u << (field.width - 1);
        const uint32_t marks[] = {0, middle, middle - middle / 32, 0u - middle / 32};
        const uint32_t value = marks[bits >> 1 & 3] + (uint32_t)(bits >> 3 & 3) - 2;
        if (bits & 1)
            code = (code & ~field_mask(field)) | (value << field.shift & field_mask(field));
    }
    return code;
}

float rare_component(uint64_t *seed) {
    static const float marks[] = {0, 1, 0.5f, 2, 65504, FLT_MAX, FLT_MIN, 1 + FLT_EPSILON};
    const uint64_t bits = random_bits(seed);
    const float fraction = (float)random_signed(seed);
    const int power = (int)(bits >> 8 & 0xFFFF);
    return bits % 4 == 0   ? copysignf(marks[power % 8], fraction)
           : bits % 4 == 1 ? ldexpf(fraction, power % 256 - 128)
           : bits % 4 == 2 ? ldexpf(fraction, power % 34)
                           : 1.5f * fraction;
}

bool takes_any_length(const npk_codec *codec) {
    return guard_range_of(npk_codec_instance(codec), npk_codec_request(codec)).any_length;
}

normal stretched(const npk_codec *codec, normal n, uint64_t *seed) {
    static const float near_one[] = {1 + 0x1p-21f, 1 + 0x3p-23f, 1 + 0x1p-23f, 1 - 0x7p-24f};
    const uint64_t bits = random_bits(seed);
    if (takes_any_length(codec))
        return scaled_by(n, bits % 4 == 0   ? 0x1.01p-50f
                            : bits % 4 == 1 ? 0x1.FEp50f
                                            : ldexpf(1.37f, (int)((bits >> 8) % 101) - 50));
    const normal m = scaled_by(n, near_one[bits % 4]);
    return fabsf((m.x * m.x + m.y * m.y) + m.z * m.z - 1) <= 0x1p-20f ? m : n;
}

/* By bisection between normals a few cells apart. Each pair gives its last four midpoints. */
void border_normals(normal *normals, size_t count, const npk_codec *codec, uint64_t seed) {
    enum { KEPT = 4, MOST_PAIRS = BORDER_MAX / KEPT };
    const size_t pairs = count / KEPT;
    const uint32_t bits = npk_codec_request(codec)->bits;
    normal near[MOST_PAIRS], far[MOST_PAIRS];
    uint32_t near_codes[MOST_PAIRS], codes[MOST_PAIRS];
    random_normals(near, pairs, WHOLE_SPHERE, &seed);
    for (size_t i = 0; i < pairs; i++)
        far[i] = normal_near(near[i], 512.0 / (1 << bits / 2), WHOLE_SPHERE, &seed);
    pack_codes(codec, near_codes, near, pairs);
    for (uint32_t round = 0; round < 30 - bits / 2; round++) {
        normal *middle = normals + round % KEPT * pairs;
        for (size_t i = 0; i < pairs; i++)
            middle[i] = unit_normal((double)near[i].x + far[i].x, (double)near[i].y + far[i].y,
                                    (double)near[i].z + far[i].z);
        pack_codes(codec, codes, middle, pairs);
        for (size_t i = 0; i < pairs; i++)
            (codes[i] == near_codes[i] ? near : far)[i] = middle[i];
    }
}
