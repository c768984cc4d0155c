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

SIMD_INLINE vu load_pixels(const char *from, size_t channels) {
    return channels == 4 ? vu_load(from) : vu_load_u24(from);
}

SIMD_INLINE vf centred_byte(vu pixels, int shift) {
    return vf_from_int((vi)(pixels >> shift & 255) * 2 - 255);
}

SIMD_INLINE vf centred_word(vu words) { return vf_from_int((vi)words * 2 - 65535); }

SIMD_INLINE v3 with_z(vf x, vf y, float top) {
    return (v3){x, y, vf_sqrt(vf_max(top * top - (x * x + y * y), vf_splat(0)))};
}

/* Of three or four channels. */
SIMD_INLINE v3 load_floats(const float *from, uint32_t channels) {
    return channels == 3 ? v3_load_tight(from) : v3_load_strided((const char *)from, 16);
}

/* LANES texels of any type. Integers become 2 * sample - top, which is exact. */
static v3 load_samples(const npk_image *image, const char *from) {
    const size_t channels = image->channels;
    _Alignas(64) float staged[4 * LANES];
    if (image->type == NPK_SAMPLE_U8) {
        const vu pixels = channels == 2 ? vu_load_u16(from) : load_pixels(from, channels);
        const vf x = centred_byte(pixels, 0), y = centred_byte(pixels, 8);
        return channels == 2 ? with_z(x, y, 255) : (v3){x, y, centred_byte(pixels, 16)};
    }
    if (image->type == NPK_SAMPLE_U16 && channels == 2)
        return with_z(centred_word(vu_load(from) & 0xFFFF), centred_word(vu_load(from) >> 16),
                      65535);
    if (image->type == NPK_SAMPLE_U16) {
        for (size_t i = 0; i < channels; i++)
            vf_store(staged + i * LANES, centred_word(vu_load_u16(from + 2 * i * LANES)));
        return load_floats(staged, image->channels);
    }
    if (channels > 2)
        return load_floats((const float *)from, image->channels);
    for (size_t i = 0; i < 2 * LANES; i++)
        staged[i % 2 * LANES + i / 2] = ((const float *)from)[i];
    return with_z(vf_load(staged), vf_load(staged + LANES), 1);
}

/* The lanes past `count` repeat the last texel. */
static void load_texels(v3 *texels, const npk_image *image, const char *from, uint32_t count) {
    const size_t size = texel_size(image), channels = image->channels;
    const v3 *const end = texels + count / LANES;
    if (image->type == NPK_SAMPLE_U8 && channels > 2)
        for (; texels < end; texels++, from += LANES * size) {
            const vu pixels = load_pixels(from, channels);
            *texels =
                (v3){centred_byte(pixels, 0), centred_byte(pixels, 8), centred_byte(pixels, 16)};
        }
    else if (image->type >= NPK_SAMPLE_FLOAT && channels == 3)
        for (; texels < end; texels++, from += LANES * size)
            *texels = v3_load_tight((const float *)from);
    else
        for (; texels < end; texels++, from += LANES * size)
            *texels = load_samples(image, from);
    if (count % LANES) {
        float staged[4 * LANES];
        for (uint32_t i = 0; i < LANES; i++)
            memcpy((char *)staged + i * size, from + smaller(i, count % LANES - 1) * size, size);
        *texels = load_samples(image, (const char *)staged);
    }
}

/* Floats may be anything. Returns how many were invalid. */
static uint32_t mend_texels(const npk_texture *texture, v3 *n, uint32_t count, bool keeps_length) {
    const uint32_t least = float_bits(0x1p-90f), span = float_bits(0x1p90f) - least;
    uint32_t invalid = 0;
    for (uint32_t done = 0; done < count; done += LANES, n++)
        if (RARELY(any_above(span, length_excess(*n, least)))) {
            vm valid;
            const v3 scaled = mended(*n, 1, true, &valid);
            *n = v3_select(valid, keeps_length ? *n : scaled,
                           on_axis(texture->axis, keeps_length ? 0 : texture->facing));
            invalid += lanes_set(vm_not(valid), count - done);
        }
    return invalid;
}

/* Reads up to RUN texels as unit normals, or with `keeps_length` as they are. Returns how many were
 * invalid. */
static uint32_t read_texels(const npk_texture *texture, v3 *normals, const npk_image *image,
                            const char *from, uint32_t count, bool keeps_length) {
    load_texels(normals, image, from, count);
    const v3 *const end = normals + vectors_for(count);
    if (image->flags & NPK_IMAGE_BGR)
        for (v3 *n = normals; n < end; n++)
            *n = (v3){n->z, n->y, n->x};
    if (image->flags & NPK_IMAGE_FLIP_Y)
        for (v3 *n = normals; n < end; n++)
            n->y = -n->y;
    uint32_t invalid = 0;
    if (image->type >= NPK_SAMPLE_FLOAT)
        invalid = mend_texels(texture, normals, count, keeps_length);
    else if (texture->is_signed)
        for (v3 *n = normals; n < end; n++)
            *n = v3_select(vf_less_equal(vf_max(vf_abs(n->x), vf_abs(n->y)), vf_splat(1)),
                           (v3){vf_splat(0), vf_splat(0), n->z}, *n);
    for (v3 *n = normals; !keeps_length && n < end; n++)
        *n = v3_normalize(*n);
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
