#include "shipped.h"

#include <pthread.h>
#include <stdlib.h>

#include <configured.h>
#include <normpack/texture.h>
#include <tools/base/support.h>

#ifdef HAVE_ZSTD
#include <zstd.h>
#endif

enum { BLOCK_ROWS = 4 };

static const npk_texture_options bc5 = {.size = sizeof bc5, .format = NPK_FORMAT_BC5};

bool fits_in_blocks(const npk_codec *codec) {
    npk_texture *texture;
    const bool opens = npk_texture_open(&texture, codec, &bc5, NULL) == NPK_OK;
    npk_texture_close(texture);
    return opens;
}

void round_trip_in_bc5(const npk_codec *codec, normal *decoded, const normal *texels,
                       uint32_t width, uint32_t height) {
    const npk_image image = {.size = sizeof image,
                             .width = width,
                             .height = height,
                             .type = NPK_SAMPLE_FLOAT,
                             .channels = 3,
                             .samples = texels};
    npk_texture *texture;
    npk_error error;
    if (npk_texture_open(&texture, codec, &bc5, &error) != NPK_OK)
        stop("%s", error.message);
    const size_t size = npk_texture_size(texture, width, height, 1);
    void *blocks = allocate(size, 1);
    if (npk_texture_compress_rows(texture, blocks, size, &image, &error) != NPK_OK ||
        npk_texture_decompress(texture, &decoded->x, blocks, size, width, height, &error) != NPK_OK)
        stop("%s", error.message);
    free(blocks);
    npk_texture_close(texture);
}

typedef struct {
    const npk_codec *codec;
    const dataset *data;
    error_figures *figures;
    pthread_t thread;
    bool has_thread;
} block_job;

static void *measure_maps(void *context) {
    enum { BAND_ROWS = 8 * BLOCK_ROWS };
    const block_job *job = context;
    const dataset *data = job->data;
    error_sum *seen = new_error_sum(data);
    for (const input_file *map = data->files; map < data->files + data->file_count; map++) {
        const size_t width = map->width;
        normal *room = allocate(2 * width * BAND_ROWS, sizeof *room);
        normal *decoded = room + width * BAND_ROWS;
        for (uint32_t row = 0; row < map->height; row += BAND_ROWS) {
            const uint32_t rows = map->height - row < BAND_ROWS ? map->height - row : BAND_ROWS;
            const normal *band =
                normals_in_order(data, map->first + row * width, rows * width, room);
            round_trip_in_bc5(job->codec, decoded, band, map->width, rows);
            add_errors(seen, job->codec, band, decoded, rows * width);
        }
        free(room);
    }
    *job->figures = finish_error_sum(seen);
    return NULL;
}

void measure_in_blocks(error_figures *figures, npk_codec *const *codecs, size_t count,
                       const dataset *data) {
    enum { AT_ONCE = 8 };
    block_job *jobs = allocate(count, sizeof *jobs);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 20); /* musl's default is too small */
    for (size_t done = 0, begun = 0; done < count; done++) {
        show_progress(done, count, "compressing");
        for (; begun < count && begun < done + AT_ONCE; begun++) {
            block_job *job = &jobs[begun];
            *job = (block_job){.codec = codecs[begun], .data = data, .figures = &figures[begun]};
            job->has_thread = pthread_create(&job->thread, &attributes, measure_maps, job) == 0;
        }
        if (jobs[done].has_thread)
            pthread_join(jobs[done].thread, NULL);
        else
            measure_maps(&jobs[done]);
    }
    pthread_attr_destroy(&attributes);
    free(jobs);
}

#ifdef HAVE_ZSTD
bool has_zstd(void) { return true; }

size_t size_after_zstd(const npk_codec *codec, const dataset *data) {
    enum { RUN = 4096 };
    normal room[RUN];
    uint32_t codes[RUN], discarded[RUN];
    ZSTD_CCtx *stream = ZSTD_createCCtx();
    if (!stream)
        stop("out of memory");
    ZSTD_CCtx_setPledgedSrcSize(stream, data->count * npk_codec_code_size(codec));
    size_t total = 0;
    for (size_t first = 0; first < data->count; first += RUN) {
        const bool is_last = data->count - first <= RUN;
        const size_t count = is_last ? data->count - first : RUN;
        npk_pack(codec, codes, 0, &normals_in_order(data, first, count, room)->x, 0, count, NULL);
        ZSTD_inBuffer in = {codes, count * npk_codec_code_size(codec), 0};
        for (size_t left = 1; in.pos < in.size || (is_last && left);) {
            ZSTD_outBuffer out = {discarded, sizeof discarded, 0};
            left = ZSTD_compressStream2(stream, &out, &in, is_last ? ZSTD_e_end : ZSTD_e_continue);
            if (ZSTD_isError(left))
                stop("zstd: %s", ZSTD_getErrorName(left));
            total += out.pos;
        }
    }
    ZSTD_freeCCtx(stream);
    return total;
}
#else
bool has_zstd(void) { return false; }

size_t size_after_zstd(const npk_codec *codec, const dataset *data) {
    (void)codec, (void)data;
    return 0;
}
#endif
