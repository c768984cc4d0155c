/* What the engines' octahedral formats share. Each cuts the square into an even grid, and they
 * differ in how they round to it and how they store a point of it. */
#ifndef NORMPACK_KIT_ENGINE_H
#define NORMPACK_KIT_ENGINE_H

#include "octahedron.h"

/* The state of an open codec. Levels run from 0 to `top`, for components from -1 to 1. */
typedef struct {
    uint32_t width; /* the bits that store one component */
    uint32_t precise;
    float top, inverse_top;
} engine_grid;

typedef struct {
    vi u, v;
} levels;

/* Folds a point of the octahedron. Its signs are read after scaling, as the engines do, which
 * matters when a coordinate underflows to -0. */
SIMD_INLINE v3 engine_fold(v3 on_octahedron) {
    return octahedron_fold(vf_abs(on_octahedron.x), vf_abs(on_octahedron.y), on_octahedron);
}

SIMD_INLINE vf grid_component(const engine_grid *grid, vi level) {
    return (vf_from_int(level + level) - grid->top) * grid->inverse_top;
}

SIMD_INLINE v3 grid_components(const engine_grid *grid, levels at) {
    return two(grid_component(grid, at.u), grid_component(grid, at.v));
}

/* The level that `component` truncates to, when 1 is at `scale`. */
SIMD_INLINE vi level_below(vf component, float scale) {
    return vf_truncate(vf_clamp(component * 0.5f + 0.5f, 0, 1) * scale);
}

/* A format whose decoder is not the plain one first defines this as its own. */
#ifndef GRID_DECODE
#define GRID_DECODE octahedron_decode
#endif

/* `precise`: of the four levels around p, the first that decodes nearest to the unit normal n. */
SIMD_INLINE levels grid_nearest(const engine_grid *grid, v3 n, v3 p) {
    const vi last_cell = vi_splat((int32_t)grid->top - 1);
    const levels cell = {vi_min(level_below(p.x, grid->top), last_cell),
                         vi_min(level_below(p.y, grid->top), last_cell)};
    levels best = cell;
    vf least = vf_splat(16); /* beyond any two unit vectors */
#pragma GCC unroll 4
    for (int32_t corner = 0; corner < 4; corner++) {
        const levels at = {cell.u + corner % 2, cell.v + corner / 2};
        vf distance = v3_distance2(GRID_DECODE(grid_components(grid, at)), n);
        vm nearer = vf_less(distance, least);
        best = (levels){vi_select(nearer, at.u, best.u), vi_select(nearer, at.v, best.v)};
        least = vf_min(distance, least);
    }
    return best;
}

/* Two unsigned fields, u lowest. */
SIMD_INLINE vu join_levels(const engine_grid *grid, levels at) {
    return (vu)at.u | (vu)at.v << vu_splat(grid->width);
}

SIMD_INLINE v3 split_components(const engine_grid *grid, vu code) {
    const vu u = code & ((1u << grid->width) - 1), v = code >> vu_splat(grid->width);
    return grid_components(grid, (levels){(vi)u, (vi)v});
}

SIMD_INLINE levels from_centre(const engine_grid *grid, levels at) {
    const int32_t centre = (int32_t)grid->top / 2;
    return (levels){at.u - centre, at.v - centre};
}

/* Two signed fields, which count from the centre. */
SIMD_INLINE vu join_signed(const engine_grid *grid, levels at) {
    const int32_t lane = (1 << grid->width) - 1;
    return join_levels(grid, (levels){at.u & lane, at.v & lane});
}

SIMD_INLINE vf read_lane(const engine_grid *grid, vu code, uint32_t lane) {
    vi topmost = (vi)(code << vu_splat(32 - (lane + 1) * grid->width));
    vi value = topmost >> vi_splat((int32_t)(32 - grid->width));
    return vf_clamp(vf_from_int(value) * (2 * grid->inverse_top), -1, 1);
}

SIMD_INLINE v3 signed_components(const engine_grid *grid, vu code) {
    return two(read_lane(grid, code, 0), read_lane(grid, code, 1));
}

#endif
