#include "formula.h"

#include <stdlib.h>

#include "shader.h"

#include <kit/scheme.h>

#include "tables.h"

/* Measured at 32 bits, float32 adds less than this many radians to a table's radius. */
#define ROUNDING 6e-7

static void fill_in_middles(band_starts *starts) {
    for (int i = 0; i < HEXBAND_BANDS / 4; i++)
        starts->mid_four[i] = starts->above[4 * i + 2];
    for (int i = 0; i < HEXBAND_BANDS / 2; i++)
        starts->mid_pair[i] = starts->above[2 * i + 1];
}

static void lay_out(lattice *l, const hexband_table *table) {
    uint32_t points = 0;
    for (int32_t b = 0; b < table->count; b++) {
        const hexband_band band = table->bands[b];
        l->by_depth.above[b] = (int32_t)vf_bits(band.edge);
        l->by_index.above[b] = (int32_t)points - 1;
        points += (uint32_t)(band.rings * band.columns);
        l->origin[b] = (int32_t)(points - (uint32_t)band.columns);
        l->columns[b] = band.columns;
        l->inner_ring[b] = 1 - band.rings;
        l->outer[b] = band.outer;
        l->step[b] = band.step;
        l->aspect[b] = (float)(M_PI * M_SQRT2 / ((double)band.columns * band.step));
    }
    for (int32_t b = table->count; b < HEXBAND_BANDS; b++)
        l->by_depth.above[b] = l->by_index.above[b] = INT32_MAX;
    fill_in_middles(&l->by_depth);
    fill_in_middles(&l->by_index);
    l->last_band = table->count - 1;
    l->half_equator = (uint32_t)l->columns[l->last_band] / 2;
    l->last_index = points - l->half_equator - 1;
}

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    const hexband_table *table = &hexband_tables[(request->bits - HEXBAND_LEAST_BITS) / 2];
    char *allocation =
        malloc(sizeof(lattice) + _Alignof(lattice)); /* Windows has no aligned_alloc */
    if (!allocation)
        return NPK_OUT_OF_MEMORY;
    lattice *l = (lattice *)(allocation + -(uintptr_t)allocation % _Alignof(lattice));
    *l = (lattice){
        .unused_bits = 32 - request->bits, .precise = request->precise, .allocation = allocation};
    lay_out(l, table);

    builtin_open(request, instance);
    instance->state = l;
    instance->field_count = 2;
    instance->fields[0] = (npk_field){0, (uint8_t)(request->bits - 1), NPK_FIELD_UINT};
    instance->fields[1] = (npk_field){(uint8_t)(request->bits - 1), 1, NPK_FIELD_UINT};
    const uint32_t all_ones = UINT32_MAX >> l->unused_bits;
    if (l->last_index < all_ones / 2)
        builtin_spare_code(instance, all_ones);
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_EXACT_AXES;
    instance->max_error_deg = (table->radius + ROUNDING) * (180 / M_PI);
    return NULL;
}

static void close_codec(void *state) { free(((lattice *)state)->allocation); }

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "hexband",
    .description = "hexagonal lattices in bands of latitude: the least error for the bits",
    .widths = NPK_WIDTHS_EVEN & ~(NPK_WIDTH(HEXBAND_LEAST_BITS) - 1),
    .default_bits = 16,
    .facing = +1,
    .open = open_codec,
    .close = close_codec,
};

NPK_PLUGIN(hexband, &scheme);
