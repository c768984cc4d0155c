/* The standard quantizer that plugin.h specifies. A level is one component's integer: signed for
 * snorm, unsigned for unorm, and the 16 bits of a half. */
#ifndef NORMPACK_KIT_QUANTIZER_H
#define NORMPACK_KIT_QUANTIZER_H

#include <kit/simd/simd.h>

#define LARGEST_HALF 65504.0f
#define LARGEST_HALF_BITS 0x7BFF

/* Numbers that stay in registers. With `storage`, `components` and `size`
 * constant, each loop that takes one compiles to straight code. */
typedef struct {
    uint32_t storage, components, size, width;
    float scale, step;
    /* The formula gives components within [-1, 1], and clamps what it decodes. */
    bool bounded;
} grid;

SIMD_INLINE grid standard_grid(uint32_t storage, uint32_t components, uint32_t bits) {
    const uint32_t width = bits / components;
    const float scale = (float)((1u << (width - (storage == NPK_STORAGE_SNORM))) - 1);
    return (grid){storage, components, (bits + 7) / 8, width, scale, 1 / scale, false};
}

SIMD_INLINE vi half_from_float(vf value) {
    value = vf_nan_to_zero(value);
    vf magnitude = vf_min(vf_abs(value), vf_splat(LARGEST_HALF));
    vu bits = vf_bits(magnitude);
    vu normal = (bits - (112u << 23) + 0xFFFu + (bits >> 13 & 1)) >> 13;
    vu denormal = (vu)vf_round(vf_min(magnitude, vf_splat(1)) * 0x1p24f);
    return (vi)(vu_select(vf_less(magnitude, vf_splat(0x1p-14f)), denormal, normal) |
                vf_sign_bit(value) >> 16);
}

SIMD_INLINE vf float_from_half(vi half) {
    vi magnitude = half & 0x7FFF;
    vf normal = vf_from_bits((vu)(magnitude + (112 << 10)) << 13);
    vf value = vf_select(vi_less(magnitude, vi_splat(0x400)), vf_from_int(magnitude) * 0x1p-24f,
                         vf_min(normal, vf_splat(LARGEST_HALF)));
    value = vf_flip(value, (vu)half << 16 & SIGN_BIT);
    return vf_select(vi_less(vi_splat(0x7C00), magnitude), vf_splat(0), value);
}

/* A fixed-point component in units of one level. For snorm, NaN is left to round to 0. */
SIMD_INLINE vf scaled(grid g, vf value) {
    if (g.storage == NPK_STORAGE_SNORM)
        return (g.bounded ? value : vf_clamp(value, -1, 1)) * g.scale;
    return ((g.bounded ? value : vf_clamp(vf_nan_to_zero(value), -1, 1)) * 0.5f + 0.5f) * g.scale;
}

SIMD_INLINE vi level_of(grid g, vf value) {
    return g.storage == NPK_STORAGE_HALF ? half_from_float(value) : vf_round(scaled(g, value));
}

SIMD_INLINE vf value_of(grid g, vi level) {
    if (g.storage == NPK_STORAGE_HALF)
        return float_from_half(level);
    if (g.storage == NPK_STORAGE_UNORM)
        return (vf_from_int(level + level) - g.scale) * g.step;
    const vf value = vf_from_int(level) * g.step;
    return g.bounded ? value : vf_max(value, vf_splat(-1));
}

/* The level on the other side of `value` from its nearest one, or that one at the range's end. */
SIMD_INLINE vi other_level(grid g, vf value, vi nearest) {
    if (g.storage == NPK_STORAGE_HALF) {
        vm rounded_away = vf_less(vf_abs(value), vf_abs(float_from_half(nearest)));
        vm has_larger = vi_less(nearest & 0x7FFF, vi_splat(LARGEST_HALF_BITS));
        return vi_select(rounded_away, nearest - 1, vi_select(has_larger, nearest + 1, nearest));
    }
    vf position = vf_from_int(nearest);
    vi next = nearest + vi_select(vf_less(scaled(g, value), position), vi_splat(-1), vi_splat(1));
    return vi_min(next, vi_splat((int32_t)g.scale));
}

/* What `precise` chooses between, for one component. */
typedef struct {
    vi near, far;
} neighbours;

SIMD_INLINE neighbours neighbours_of(grid g, vf value) {
    value = g.bounded ? value : vf_nan_to_zero(value);
    const vi near = level_of(g, value);
    return (neighbours){near, other_level(g, value, near)};
}

typedef struct {
    vf distance; /* squared, from the normal to where it decodes */
    vu choice;
} candidate;

/* The earlier wins a tie. */
SIMD_INLINE candidate nearer_of(candidate earlier, candidate later) {
    return (candidate){
        vf_min(later.distance, earlier.distance),
        vu_select(vf_less(later.distance, earlier.distance), later.choice, earlier.choice)};
}

SIMD_INLINE vu field_of(grid g, vi level, uint32_t component) {
    vu field = g.storage == NPK_STORAGE_SNORM ? (vu)level & ((1u << g.width) - 1) : (vu)level;
    return field << vu_splat(component * g.width);
}

SIMD_INLINE vi level_in(grid g, vu code, uint32_t component) {
    vu topmost = code << vu_splat(32 - (component + 1) * g.width);
    if (g.storage == NPK_STORAGE_SNORM)
        return (vi)topmost >> vi_splat((int32_t)(32 - g.width));
    return (vi)(topmost >> vu_splat(32 - g.width));
}

#endif
