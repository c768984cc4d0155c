#include "png-band.h"

#include <stdlib.h>
#include <string.h>

#include <libdeflate.h>

#include "deflate-blocks.h"
#include <tools/base/support.h>

/* The last is about as good as zlib's default, and takes two to six times as long as the first. */
static const int levels[] = {1, 2, 4, 6};

enum {
    LEVELS = COUNT_OF(levels),
    SAMPLE_BYTES = 24 << 10,
    SLACK_PERCENT = 2,
    FLAT_RATIO = 100, /* a sample that shrinks so much says nothing of the rest */
    JOINT_BYTES = 5,
};

struct band_compressor {
    struct libdeflate_compressor *at_level[LEVELS];
    uint8_t *filtered, *deflated;
    size_t room;
};

band_compressor *new_band_compressor(size_t most_bytes) {
    band_compressor *compressor = allocate(1, sizeof *compressor);
    for (size_t i = 0; i < LEVELS; i++)
        if (!(compressor->at_level[i] = libdeflate_alloc_compressor(levels[i])))
            stop("out of memory");
    compressor->room = libdeflate_deflate_compress_bound(NULL, most_bytes);
    compressor->filtered = allocate(most_bytes + ROW_GAP, 1);
    compressor->deflated = allocate(compressor->room + JOINT_BYTES + DEFLATE_OVERREAD, 1);
    return compressor;
}

void free_band_compressor(band_compressor *compressor) {
    for (size_t i = 0; i < LEVELS; i++)
        libdeflate_free_compressor(compressor->at_level[i]);
    free(compressor->filtered);
    free(compressor->deflated);
    free(compressor);
}

typedef struct {
    png_filter filter;
    size_t level; /* its place among the levels */
} method;

static size_t compress_rows(band_compressor *compressor, png_rows rows, method way) {
    const size_t size = filter_rows(compressor->filtered, rows, way.filter);
    return libdeflate_deflate_compress(compressor->at_level[way.level], compressor->filtered, size,
                                       compressor->deflated, compressor->room);
}

static png_rows sample_of(png_rows rows) {
    const size_t wanted = SAMPLE_BYTES / rows.row_size + 1;
    if (wanted < rows.count) {
        rows.first += (rows.count - wanted) / 2 * (rows.row_size + ROW_GAP);
        rows.count = wanted;
    }
    return rows;
}

/* No one filter suits normal maps: unpacked codes have few colours and are best left alone, while
 * smooth slopes need a prediction. The right one usually makes up for a quick level. */
static method quickest_good_method(band_compressor *compressor, png_rows sample) {
    const method thorough = {FILTER_PAETH, LEVELS - 1};
    const size_t usual = compress_rows(compressor, sample, thorough);
    if (usual * FLAT_RATIO < sample.count * sample.row_size)
        return thorough;
    method best = {FILTER_NONE, 0};
    size_t size = SIZE_MAX;
    for (png_filter filter = FILTER_NONE; filter <= FILTER_PAETH; filter++) {
        const size_t tried = compress_rows(compressor, sample, (method){filter, 0});
        best.filter = tried < size ? filter : best.filter;
        size = tried < size ? tried : size;
    }
    while (size > usual + usual * SLACK_PERCENT / 100) {
        if (++best.level == thorough.level)
            return thorough;
        size = compress_rows(compressor, sample, best);
    }
    return best;
}

/* libdeflate always ends its stream. This takes the mark off its last block, and adds an empty
 * stored block to reach a byte's boundary. Returns the new size. */
static size_t reopen_stream(uint8_t *bytes) {
    const bit_span last = last_deflate_block(bytes);
    const size_t start = last.start, end = last.end;
    bytes[start / 8] &= (uint8_t) ~(1u << start % 8);
    bytes[end / 8] &= (uint8_t)((1u << end % 8) - 1);
    bytes[end / 8 + 1] = 0;
    const size_t lengths = (end + 3 + 7) / 8; /* after the three zero bits of the block's header */
    memcpy(bytes + lengths, (uint8_t[]){0, 0, 0xFF, 0xFF}, 4);
    return lengths + 4;
}

deflated_band deflate_band(band_compressor *compressor, png_rows rows, bool is_last) {
    const method way = quickest_good_method(compressor, sample_of(rows));
    const size_t size = compress_rows(compressor, rows, way);
    return (deflated_band){
        compressor->deflated, is_last ? size : reopen_stream(compressor->deflated),
        libdeflate_adler32(1, compressor->filtered, rows.count * (1 + rows.row_size))};
}
