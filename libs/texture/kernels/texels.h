/* From an image's samples to unit normals, and between those and a codec's components. */
#ifndef NORMPACK_TEXTURE_TEXELS_H
#define NORMPACK_TEXTURE_TEXELS_H

#include <kit/disc.h>
#include <kit/guard.h>
#include <kit/simd/u24.h>

#include <libs/texture/plan.h>

/* The most that are worked on at once. */
enum { RUN_VECTORS = 16, RUN = RUN_VECTORS * LANES };

SIMD_INLINE uint32_t vectors_for(uint32_t texels) { return groups_of(LANES, texels); }
SIMD_INLINE vf along_axis(v3 n, uint32_t axis) { return axis == 0 ? n.x : axis == 1 ? n.y : n.z; }

SIMD_INLINE v3 on_axis(uint32_t axis, float length) {
    return (v3){vf_splat(axis == 0 ? length : 0), vf_splat(axis == 1 ? length : 0),
                vf_splat(axis == 2 ? length : 0)};
}

/* Among the first `count` lanes. */
SIMD_INLINE uint32_t lanes_set(vm mask, uint32_t count) {
    const uint32_t bits = vm_bits(mask) & ((1u << smaller(count, LANES)) - 1);
    return bits ? (uint32_t)__builtin_popcount(bits) : 0;
}

/* What 1 is in the floats of load_samples. Integers become 2 * sample - top, which is exact. */
SIMD_INLINE float top_of(const npk_image *image) {
    return image->type == NPK_SAMPLE_U8 ? 255 : image->type == NPK_SAMPLE_U16 ? 65535 : 1;
}

SIMD_INLINE vu load_pixels(const char *from, size_t channels) {
    return channels == 4 ? vu_load(from) : vu_load_u24(from);
}

SIMD_INLINE vf centred_byte(vu pixels, int shift) {
    return vf_from_int((vi)(pixels >> shift & 255) * 2 - 255);
}

/* Any type and count, one sample at a time. The lanes past `count` repeat the last texel. */
static v3 staged_samples(const npk_image *image, const char *from, uint32_t count) {
    float staged[LANES][3] = {{0}};
    const size_t size = texel_size(image), channels = smaller(image->channels, 3);
    for (uint32_t i = 0; i < LANES; i++) {
        const void *texel = from + smaller(i, count - 1) * size;
        for (size_t c = 0; c < channels; c++)
            staged[i][c] =
                image->type == NPK_SAMPLE_U8    ? (float)(2 * ((const uint8_t *)texel)[c] - 255)
                : image->type == NPK_SAMPLE_U16 ? (float)(2 * ((const uint16_t *)texel)[c] - 65535)
                                                : ((const float *)texel)[c];
    }
    v3 n = v3_load_tight(*staged);
    if (channels == 2)
        n.z = vf_sqrt(vf_max(top_of(image) * top_of(image) - (n.x * n.x + n.y * n.y), vf_splat(0)));
    return n;
}

SIMD_INLINE v3 load_samples(const npk_image *image, const char *from, uint32_t count) {
    if (count >= LANES && image->type == NPK_SAMPLE_U8 && image->channels > 2) {
        const vu pixels = load_pixels(from, image->channels);
        return (v3){centred_byte(pixels, 0), centred_byte(pixels, 8), centred_byte(pixels, 16)};
    }
    if (count >= LANES && image->type >= NPK_SAMPLE_FLOAT && image->channels > 2)
        return image->channels == 3 ? v3_load_tight((const float *)from)
                                    : v3_load_strided(from, 4 * sizeof(float));
    return staged_samples(image, from, count);
}

/* Reads up to RUN texels as unit normals, or with `keeps_length` as they are. Returns how many were
 * invalid. */
static uint32_t read_texels(const npk_texture *texture, v3 *normals, const npk_image *given,
                            const char *from, uint32_t count, bool keeps_length) {
    const npk_image image = *given;
    const bool finds_flat = texture->is_signed && image.type < NPK_SAMPLE_FLOAT;
    const vu flip = vu_splat(image.flags & NPK_IMAGE_FLIP_Y ? SIGN_BIT : 0);
    const uint32_t least = float_bits(0x1p-90f), span = float_bits(0x1p90f) - least;
    const size_t step = LANES * texel_size(&image);
    uint32_t invalid = 0;
    for (uint32_t done = 0; done < count; done += LANES) {
        v3 n = load_samples(&image, from + done / LANES * step, count - done);
        if (image.flags & NPK_IMAGE_BGR)
            n = (v3){n.z, n.y, n.x};
        n.y = vf_flip(n.y, flip);
        if (finds_flat) {
            const vm is_flat = vf_less_equal(vf_max(vf_abs(n.x), vf_abs(n.y)), vf_splat(1));
            n = v3_select(is_flat, (v3){vf_splat(0), vf_splat(0), n.z}, n);
        }
        if (RARELY(any_above(span, length_excess(n, least)))) {
            vm valid;
            const v3 scaled = mended(n, 1, true, &valid);
            n = v3_select(valid, keeps_length ? n : scaled,
                          on_axis(texture->axis, keeps_length ? 0 : texture->facing));
            invalid += lanes_set(vm_not(valid), count - done);
        }
        *normals++ = keeps_length ? n : v3_normalize(n);
    }
    return invalid;
}

SIMD_INLINE vm is_outside(const npk_texture *texture, v3 n, float margin) {
    const vf z = along_axis(n, texture->axis);
    /* A unit normal may be a little beyond a pole. */
    return vm_or(vf_less(z, vf_splat(texture->z_min > -1 ? texture->z_min - margin : -2)),
                 vf_less(vf_splat(texture->z_max < 1 ? texture->z_max + margin : 2), z));
}

/* To the nearest point of the domain. From the far pole, any way will do. */
static v3 moved_inside(const npk_texture *texture, v3 n) {
    const v3 axis = on_axis(texture->axis, 1);
    const vf z = along_axis(n, texture->axis), edge = vf_clamp(z, texture->z_min, texture->z_max);
    v3 across = {n.x - axis.x * z, n.y - axis.y * z, n.z - axis.z * z};
    across = v3_select(vf_less(v3_length2(across), vf_splat(0x1p-60f)),
                       on_axis((texture->axis + 1) % 3, 1), across);
    across =
        v3_scale(across, vf_sqrt(vf_max(1.0f - edge * edge, vf_splat(0)) / v3_length2(across)));
    return (v3){across.x + axis.x * edge, across.y + axis.y * edge, across.z + axis.z * edge};
}

/* In place, through npk_encode or npk_decode. Components are in x and y. */
static void through_codec(const npk_codec *codec, bool encodes, v3 *items, uint32_t vectors) {
    float given[RUN][3], taken[RUN][3] = {{0}};
    for (uint32_t i = 0; i < vectors; i++)
        v3_store_tight(given[i * LANES], items[i], false);
    if (encodes)
        npk_encode(codec, *taken, sizeof *taken, *given, 0, vectors * LANES, NULL);
    else
        npk_decode(codec, *taken, 0, *given, sizeof *given, vectors * LANES);
    for (uint32_t i = 0; i < vectors; i++)
        items[i] = v3_load_tight(taken[i * LANES]);
}

/* Also moves the normals into the domain. */
static void encode_texels(const npk_texture *texture, v3 *components, v3 *normals,
                          uint32_t vectors) {
    for (uint32_t i = 0; i < vectors; i++) {
        const vm outside = is_outside(texture, normals[i], 0);
        if (RARELY(vm_bits(outside)))
            normals[i] = v3_select(outside, moved_inside(texture, normals[i]), normals[i]);
        components[i] = normals[i];
    }
    if (!texture->codec)
        return;
    through_codec(texture->codec, true, components, vectors);
    for (uint32_t i = 0; i < vectors; i++)
        components[i] = two(vf_clamp(vf_nan_to_zero(components[i].x), -1, 1),
                            vf_clamp(vf_nan_to_zero(components[i].y), -1, 1));
}

/* In place. */
static void decode_texels(const npk_texture *texture, v3 *items, uint32_t vectors) {
    if (texture->codec)
        through_codec(texture->codec, false, items, vectors);
    else
        for (uint32_t i = 0; i < vectors; i++)
            items[i] = disc_lift(items[i].x, items[i].y);
}

#endif
