/* The next level: averages under a tent, first of rows and then of columns. */
#include <kit/simd/exact.h>

#include <stdlib.h>

#include <core/os/fpstate.h>

#include "plan.h"

/* What texel `at` of the next level takes from a side of `side` texels. Distances are counted in
 * units that make them whole, whether the side is even or odd. */
static npkt_taps taps_for(uint32_t at, uint32_t side, bool wraps) {
    const int64_t next = next_side(side), last = side - 1, centre = (2 * at + 1) * (int64_t)side;
    npkt_taps taps = {0};
    float sum = 0;
    for (int64_t i = 2 * (int64_t)at - 1; i <= 2 * at + 3; i++) {
        const int64_t weight = 2 * (int64_t)side - llabs((2 * i + 1) * next - centre);
        if (weight <= 0)
            continue;
        const bool is_outside = i < 0 || i > last;
        taps.at[taps.count] = (uint32_t)(!is_outside ? i : (i < 0) == wraps ? last : 0);
        sum += taps.weight[taps.count++] = (float)weight;
    }
    for (uint32_t i = 0; i < taps.count; i++)
        taps.weight[i] /= sum;
    return taps;
}

/* Each sum is of a texel and the x of the next. */
static void blend_columns(float *to, const float *line, const npkt_taps *taps, uint32_t count) {
    for (; count; count--, taps++, to += 3) {
        four_floats sum = {0};
#pragma GCC unroll 5
        for (int i = 0; i < TAPS_MAX; i++)
            sum += *(const four_floats *)(line + 3 * taps->at[i]) * taps->weight[i];
        to[0] = sum[0], to[1] = sum[1], to[2] = sum[2];
    }
}

static bool average_rows(const npk_texture *texture, float *averages, const npk_image *level,
                         uint32_t first, uint32_t count) {
    const uint32_t width = next_side(level->width);
    float *line = calloc(level->width + LINE_PADDING, 3 * sizeof(float));
    npkt_taps *columns = malloc(width * sizeof *columns);
    const bool has_memory = line && columns;
    for (uint32_t x = 0; has_memory && x < width; x++)
        columns[x] = taps_for(x, level->width, texture->wraps);
    for (uint32_t y = 0; has_memory && y < count; y++) {
        const npkt_taps rows = taps_for(first + y, level->height, texture->wraps);
        texture->kernels->blend_rows(texture, line, level, &rows);
        blend_columns(averages + (size_t)3 * width * y, line, columns, width);
    }
    free(columns);
    free(line);
    return has_memory;
}

npk_status npk_texture_mip_rows(const npk_texture *texture, float *averages, const npk_image *level,
                                uint32_t first, uint32_t count, npk_error *error) {
    if (!texture || !averages)
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "texture and averages must not be NULL");
    npk_image image;
    if (npkt_take_image(&image, level, error) != NPK_OK)
        return NPK_ERROR_ARGUMENT;
    if ((uint64_t)first + count > next_side(image.height))
        return npkt_fail(error, NPK_ERROR_ARGUMENT,
                         "the next level has %u rows, and so not %u from row %u",
                         next_side(image.height), count, first);
    const npki_fp_state hosts = npki_fp_enter();
    const bool is_done = average_rows(texture, averages, &image, first, count);
    npki_fp_leave(hosts);
    return npkt_enough_memory(is_done, error);
}
