/* An RGB image of any size, as a PNG. Other threads compress bands of it while this one fills the
 * next, which libspng cannot do. */
#include "png.h"

#include <endian.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include <libdeflate.h>
#include <zlib.h>

#include "png-band.h"

enum { BAND_BYTES = 1 << 20, MOST_BANDS = 5, STACK_BYTES = 1 << 20 };

typedef struct {
    uint8_t *memory; /* a gap, the row above, and then its own */
    png_rows rows;
    bool is_last, has_thread;
    pthread_t thread;
    band_compressor *compressor;
    deflated_band result;
} band;

typedef struct {
    band ring[MOST_BANDS];
    size_t ring_size, started, written; /* bands */
    size_t band_height, row_size, texel_size;
    size_t x, y; /* of the next texel */
    uint32_t adler;
} png_writer;

static void write_chunk(output *out, const char *type, const void *bytes, size_t size) {
    const uint32_t length = htobe32((uint32_t)size);
    const uint32_t crc = htobe32(libdeflate_crc32(libdeflate_crc32(0, type, 4), bytes, size));
    write_output(out, &length, sizeof length);
    write_output(out, type, 4);
    write_output(out, bytes, size);
    write_output(out, &crc, sizeof crc);
}

static void write_head(const writer *file) {
    enum { TRUECOLOUR = 2, HEADER_SIZE = 13 };
    const struct {
        uint32_t width, height;
        uint8_t depth, colour, methods[3];
    } header = {htobe32(file->size.width),
                htobe32(file->size.height),
                (uint8_t)file->depth,
                TRUECOLOUR,
                {0}};
    write_output(file->out, "\x89PNG\r\n\x1a\n", 8);
    write_chunk(file->out, "IHDR", &header, HEADER_SIZE);
    if (file->codec) {
        const char *spec = npk_codec_spec(file->codec);
        char *text = text_of(SPEC_KEYWORD "%c%s", '\0', spec);
        write_chunk(file->out, "tEXt", text, sizeof SPEC_KEYWORD + strlen(spec));
        free(text);
    }
    write_chunk(file->out, "IDAT", "\x78\x5E", 2); /* zlib's header */
}

/* One for each processor, and one to fill meanwhile. */
static size_t bands_at_once(void) {
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
    return count < MOST_BANDS ? (size_t)count + 1 : MOST_BANDS;
}

void begin_png(writer *file) {
    png_writer *png = file->state = allocate(1, sizeof *png);
    png->ring_size = bands_at_once();
    png->texel_size = 3 * file->depth / 8;
    png->row_size = file->size.width * png->texel_size;
    png->band_height = BAND_BYTES / (png->row_size + ROW_GAP);
    png->adler = 1;
    write_head(file);
}

static uint8_t *row_of(const png_writer *png, const band *rows, size_t index) {
    return rows->memory + ROW_GAP + index * (png->row_size + ROW_GAP);
}

static band *band_at(png_writer *png, size_t index) { return &png->ring[index % png->ring_size]; }

static void *compress_band(void *context) {
    band *own = context;
    own->result = deflate_band(own->compressor, own->rows, own->is_last);
    return NULL;
}

static void wait_for(band *busy) {
    if (busy->has_thread)
        pthread_join(busy->thread, NULL);
    busy->has_thread = false;
}

static void write_oldest_band(png_writer *png, output *out) {
    band *oldest = band_at(png, png->written++);
    wait_for(oldest);
    write_chunk(out, "IDAT", oldest->result.bytes, oldest->result.size);
    png->adler = (uint32_t)adler32_combine(png->adler, oldest->result.adler,
                                           (z_off_t)(oldest->rows.count * (1 + png->row_size)));
}

static void open_band(png_writer *png, output *out) {
    band *next = band_at(png, png->started);
    if (next->memory) {
        write_oldest_band(png, out);
    } else {
        next->memory = allocate(ROW_GAP + (png->band_height + 1) * (png->row_size + ROW_GAP), 1);
        next->compressor = new_band_compressor(png->band_height * (1 + png->row_size));
    }
    if (png->started)
        memcpy(row_of(png, next, 0), row_of(png, band_at(png, png->started - 1), png->band_height),
               png->row_size);
}

static void start_band(png_writer *png, bool is_last) {
    band *full = band_at(png, png->started++);
    full->rows = (png_rows){row_of(png, full, 1), (png->y - 1) % png->band_height + 1,
                            png->row_size, png->texel_size};
    full->is_last = is_last;
    pthread_attr_t roomy; /* musl's default stack is too small for deflate's tables */
    pthread_attr_init(&roomy);
    pthread_attr_setstacksize(&roomy, STACK_BYTES);
    full->has_thread = !is_last && pthread_create(&full->thread, &roomy, compress_band, full) == 0;
    pthread_attr_destroy(&roomy);
    if (!full->has_thread)
        compress_band(full);
}

void write_samples(writer *file, const uint8_t *samples, size_t texels) {
    png_writer *png = file->state;
    for (size_t count; texels; texels -= count, samples += count * png->texel_size) {
        const size_t row = png->y % png->band_height, room = file->size.width - png->x;
        if (!row && !png->x)
            open_band(png, file->out);
        count = texels < room ? texels : room;
        memcpy(row_of(png, band_at(png, png->started), row + 1) + png->x * png->texel_size, samples,
               count * png->texel_size);
        png->x = count < room ? png->x + count : 0;
        if (!png->x && (++png->y == file->size.height || row + 1 == png->band_height))
            start_band(png, png->y == file->size.height);
    }
}

void end_png(writer *file, bool keep) {
    png_writer *png = file->state;
    if (keep) {
        while (png->written < png->started)
            write_oldest_band(png, file->out);
        write_chunk(file->out, "IDAT", &(uint32_t){htobe32(png->adler)}, 4);
        write_chunk(file->out, "IEND", "", 0);
    }
    for (band *used = png->ring; used < png->ring + png->ring_size && used->memory; used++) {
        wait_for(used);
        free_band_compressor(used->compressor);
        free(used->memory);
    }
    free(png);
}
