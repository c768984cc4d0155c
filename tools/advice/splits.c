#include "splits.h"

#include <stdlib.h>
#include <string.h>

uint32_t frame_bits(const split *row) { return stored_bits(row->codec) + row->tangent_bits + 1; }

static int rank(const void *first, const void *second) {
    const frame_figures *a = &((const split *)first)->errors, *b = &((const split *)second)->errors;
    if (worst_of(a) != worst_of(b))
        return worst_of(a) < worst_of(b) ? -1 : 1;
    const double more =
        (a->normal.mean_deg + a->tangent.mean_deg) - (b->normal.mean_deg + b->tangent.mean_deg);
    return more != 0 ? (more > 0) - (more < 0)
                     : strcmp(((const split *)first)->spec, ((const split *)second)->spec);
}

static void drop(split row) {
    free(row.spec);
    npk_codec_close(row.codec);
}

static void try_width(split *best, const frame_comparison *all, const char *spec, uint32_t bits) {
    split tried = {.spec = spec_at_width(spec, bits)};
    tried.codec = try_codec(tried.spec);
    const bool fits = tried.codec && stored_bits(tried.codec) + NPK_TANGENT_BITS_MIN < all->budget;
    if (fits)
        tried.tangent_bits =
            all->tangent_bits ? all->tangent_bits : all->budget - 1 - stored_bits(tried.codec);
    const bool wins = fits &&
                      measure_frames(&tried.errors, tried.codec, tried.tangent_bits, &all->data,
                                     best->codec ? worst_of(&best->errors) : INFINITY) &&
                      (!best->codec || rank(&tried, best) < 0);
    drop(wins ? *best : tried);
    if (wins)
        *best = tried;
}

void add_split(frame_comparison *all, const entry *one, bool keeps_width) {
    split best = {0};
    if (keeps_width || all->tangent_bits) {
        try_width(&best, all, one->fitted_spec, npk_codec_request(one->fitted)->bits);
    } else {
        /* The normal has two of a frame's three angles. Starting there lets the other widths be
         * given up after a few frames. */
        const uint32_t likeliest = 2 * (all->budget - 1) / 3;
        for (uint32_t step = 0; step < 2 * 32; step++) {
            const uint32_t bits = step % 2 ? likeliest + (step + 1) / 2 : likeliest - step / 2;
            if (bits >= 8 && bits < 32 && npk_codec_scheme(one->fitted)->widths & NPK_WIDTH(bits))
                try_width(&best, all, one->fitted_spec, bits);
        }
    }
    if (!best.codec)
        stop("%s no longer opens at the width that it had", one->fitted_spec);
    all->rows = grow(all->rows, all->count, sizeof *all->rows);
    all->rows[all->count++] = best;
    qsort(all->rows, all->count, sizeof *all->rows, rank);
}

void free_frame_comparison(frame_comparison *all) {
    for (size_t i = 0; i < all->count; i++)
        drop(all->rows[i]);
    free(all->rows);
    free(all->too_wide);
    free(all->name);
    free(all->data.frames);
}
