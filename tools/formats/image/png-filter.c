#include "png-filter.h"

static inline int16_t distance(int16_t difference) {
    return (int16_t)(difference > (int16_t)-difference ? difference : -difference);
}

static inline uint8_t paeth(int16_t left, int16_t up, int16_t corner) {
    const int16_t down = (int16_t)(left - corner), across = (int16_t)(up - corner);
    const int16_t to_left = distance(across), to_up = distance(down);
    const int16_t to_corner = distance((int16_t)(down + across));
    const int16_t other = (int16_t)(to_up <= to_corner ? up : corner);
    return (uint8_t)(((to_left <= to_up) & (to_left <= to_corner)) ? left : other);
}

/* In pieces of a fixed length, which compilers vectorize at -O2. */
#define EACH_BYTE(prediction)                                                                      \
    for (size_t piece = 0; piece < size; piece += ROW_GAP)                                         \
        for (size_t k = 0, i = piece; k < ROW_GAP; k++, i++)                                       \
    into[i] = (uint8_t)(row[i] - (prediction))

static void filter_row(uint8_t *restrict into, const uint8_t *restrict row, size_t size,
                       size_t texel_size, png_filter filter) {
    const uint8_t *left = row - texel_size, *up = row - size - ROW_GAP, *corner = up - texel_size;
    if (filter == FILTER_NONE)
        EACH_BYTE(0);
    else if (filter == FILTER_SUB)
        EACH_BYTE(left[i]);
    else if (filter == FILTER_UP)
        EACH_BYTE(up[i]);
    else if (filter == FILTER_AVERAGE)
        EACH_BYTE((left[i] + up[i]) / 2);
    else
        EACH_BYTE(paeth(left[i], up[i], corner[i]));
}

size_t filter_rows(uint8_t *into, png_rows rows, png_filter filter) {
    for (size_t y = 0; y < rows.count; y++, into += 1 + rows.row_size) {
        *into = (uint8_t)filter;
        filter_row(into + 1, rows.first + y * (rows.row_size + ROW_GAP), rows.row_size,
                   rows.texel_size, filter);
    }
    return rows.count * (1 + rows.row_size);
}
