/* The kernels that take a row at a time: for mips, for ASTC, and for measuring. */
#ifndef NORMPACK_TEXTURE_ROWS_H
#define NORMPACK_TEXTURE_ROWS_H

#include <kit/angle.h>

#include "texels.h"

/* The run that starts at column x. Returns how many of its texels were invalid. */
SIMD_INLINE uint32_t read_run(const npk_texture *texture, v3 *normals, const npk_image *image,
                              uint32_t x, uint32_t y, bool keeps_length) {
    return read_texels(texture, normals, image, row_of(image, y) + x * texel_size(image),
                       smaller(RUN, image->width - x), keeps_length);
}

SIMD_INLINE uint32_t run_vectors(const npk_image *image, uint32_t x) {
    return vectors_for(smaller(RUN, image->width - x));
}

static void load_line(v3 *items, const float *line, uint32_t vectors) {
    for (size_t i = 0; i < vectors; i++)
        items[i] = v3_load_tight(line + 3 * i * LANES);
}

static void store_line(float *line, const v3 *items, uint32_t vectors) {
    for (size_t i = 0; i < vectors; i++)
        v3_store_tight(line + 3 * i * LANES, items[i], false);
}

static void encode_row(const npk_texture *texture, float *line, const npk_image *image,
                       uint32_t y) {
    for (uint32_t x = 0; x < image->width; x += RUN) {
        v3 items[RUN_VECTORS];
        read_run(texture, items, image, x, y, false);
        encode_texels(texture, items, items, run_vectors(image, x));
        store_line(line + 3 * x, items, run_vectors(image, x));
    }
}

static void blend_rows(const npk_texture *texture, float *line, const npk_image *image,
                       const npkt_taps *rows) {
    for (uint32_t x = 0; x < image->width; x += RUN) {
        const uint32_t vectors = run_vectors(image, x);
        v3 normals[RUN_VECTORS], sums[RUN_VECTORS];
        for (uint32_t row = 0; row < rows->count; row++) {
            read_run(texture, normals, image, x, rows->at[row], image->type == NPK_SAMPLE_AVERAGE);
            for (uint32_t i = 0; i < vectors; i++) {
                const v3 n = v3_scale(normals[i], vf_splat(rows->weight[row]));
                sums[i] = row ? (v3){sums[i].x + n.x, sums[i].y + n.y, sums[i].z + n.z} : n;
            }
        }
        store_line(line + 3 * x, sums, vectors);
    }
}

static void decode_triples(const npk_texture *texture, float *triples, size_t count) {
    float staged[3 * RUN] = {0};
    for (size_t done = 0; done < count; done += RUN) {
        const size_t size = 3 * sizeof(float) * (count - done < RUN ? count - done : RUN);
        v3 items[RUN_VECTORS];
        load_line(items, memcpy(staged, triples + 3 * done, size), RUN_VECTORS);
        decode_texels(texture, items, RUN_VECTORS);
        store_line(staged, items, RUN_VECTORS);
        memcpy(triples + 3 * done, staged, size);
    }
}

/* Up to 29 degrees, the arc is a short series in the chord. */
SIMD_INLINE vf degrees_between(v3 a, v3 b) {
    const vf chord2 = vf_min(v3_distance2(a, b), vf_splat(4)), chord = vf_sqrt(chord2);
    const vf series = 1.0f + chord2 * (1.0f / 24 + chord2 * (3.0f / 640 + chord2 * (5.0f / 7168)));
    const vf near = chord * 57.29578f * series;
    const vm is_far = vf_less(vf_splat(0.25f), chord2);
    if (!RARELY(vm_bits(is_far)))
        return near;
    return vf_select(is_far, angle_in_quadrant(vf_sqrt(4.0f - chord2), chord) * 720.0f, near);
}

/* Two steps of 8 bits. */
#define DOMAIN_MARGIN 0.016f

/* Floats are summed in columns of SUMMED texels, whatever the lanes, so that every instruction set
 * gets the same figures. */
enum { SUMMED = 16 };

static void compare_row(const npk_texture *texture, npk_texture_tally *tally,
                        const float *component_line, const npk_image *image, uint32_t y) {
    static const float column_numbers[SUMMED] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
    _Alignas(64) float sums[SUMMED] = {0}, squares[SUMMED] = {0}, largest[SUMMED] = {0};
    for (uint32_t x = 0; x < image->width; x += RUN) {
        const uint32_t vectors = run_vectors(image, x);
        v3 normals[RUN_VECTORS], decoded[RUN_VECTORS];
        tally->invalid += read_run(texture, normals, image, x, y, false);
        load_line(decoded, component_line + 3 * x, vectors);
        decode_texels(texture, decoded, vectors);
        for (uint32_t i = 0; i < vectors; i++) {
            const uint32_t at = (x + i * LANES) % SUMMED, left = image->width - x - i * LANES;
            const vf angle = vf_select(vf_less(vf_load(column_numbers), vf_splat((float)left)),
                                       degrees_between(normals[i], decoded[i]), vf_splat(0));
            vf_store(sums + at, vf_load(sums + at) + angle);
            vf_store(squares + at, vf_load(squares + at) + angle * angle);
            vf_store(largest + at, vf_max(vf_load(largest + at), angle));
            const vm outside = is_outside(texture, normals[i], DOMAIN_MARGIN);
            const vf height = along_axis(normals[i], texture->axis) * texture->facing;
            tally->out_of_domain += lanes_set(outside, left);
            if (texture->filters_only_front)
                tally->behind += lanes_set(
                    vm_and(vf_less(height, vf_splat(-DOMAIN_MARGIN)), vm_not(outside)), left);
        }
    }
    tally->count += image->width;
    for (int i = 0; i < SUMMED; i++) {
        tally->sum += sums[i];
        tally->sum_of_squares += squares[i];
        tally->largest = largest[i] > tally->largest ? largest[i] : tally->largest;
    }
}

#endif
