#include "chain.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "container.h"

typedef struct band band;
typedef struct level level;

/* It is queued once the bands that it averages are filled, and its texels are freed once it is
 * compressed and every band that averages it is filled. */
struct band {
    level *level;
    uint32_t first_row, row_count;
    void *texels;
    uint32_t missing_sources, users;
    band **dependents; /* in the next level */
    size_t dependent_count;
    band *next_queued;
    npk_texture_tally tally;
};

struct level {
    npk_image image; /* by rows, of which only those of its filled bands are valid */
    const void **rows;
    uint8_t *blocks;
    band *bands;
    uint32_t band_rows, band_count;
};

struct mip_chain {
    const npk_texture *texture;
    level levels[MOST_LEVELS];
    uint32_t level_count;
    band *filling;
    size_t filled; /* of its bytes */
    pthread_t *workers;
    unsigned worker_count;

    pthread_mutex_t lock; /* of what follows, and of each band's counts */
    pthread_cond_t changed;
    band *first_queued, **queue_end;
    size_t queued, unfinished;
};

/* Calls `visit` once for each band of the level above that a band's tent reaches. The edges count
 * as wrapped, which at worst keeps a band for longer. */
static void for_sources(band *mip, void (*visit)(band *source, band *mip)) {
    level *above = mip->level - 1;
    const uint32_t height = above->image.height, end = 2 * (mip->first_row + mip->row_count) + 2;
    const uint32_t first = (mip->first_row ? 2 * mip->first_row - 1 : 0) / above->band_rows;
    const uint32_t last = ((end < height ? end : height) - 1) / above->band_rows;
    for (uint32_t i = first; i <= last; i++)
        visit(&above->bands[i], mip);
    if (!mip->first_row && last + 1 < above->band_count)
        visit(&above->bands[above->band_count - 1], mip);
    if (end > height && first)
        visit(above->bands, mip);
}

static void link_bands(band *source, band *mip) {
    source->dependents = grow(source->dependents, source->dependent_count, sizeof(band *));
    source->dependents[source->dependent_count++] = mip;
    source->users++;
    mip->missing_sources++;
}

static void release(band *source, band *user) {
    (void)user;
    if (--source->users == 0)
        free(source->texels);
}

static void enqueue(mip_chain *chain, band *ready) {
    *chain->queue_end = ready;
    chain->queue_end = &ready->next_queued;
    chain->queued++;
    pthread_cond_signal(&chain->changed);
}

static void offer_to_dependents(mip_chain *chain, const band *filled) {
    for (size_t i = 0; i < filled->dependent_count; i++)
        if (--filled->dependents[i]->missing_sources == 0)
            enqueue(chain, filled->dependents[i]);
}

static size_t texel_bytes(const level *of) {
    return of->image.type == NPK_SAMPLE_U8 ? 4 : sizeof(normal);
}

static void give_room(band *empty) {
    const size_t row_size = empty->level->image.width * texel_bytes(empty->level);
    empty->texels = resize(NULL, empty->row_count, row_size);
    for (size_t y = 0; y < empty->row_count; y++)
        empty->level->rows[empty->first_row + y] = (char *)empty->texels + y * row_size;
}

static void average(mip_chain *chain, band *mip) {
    npk_error error;
    give_room(mip);
    if (npk_texture_mip_rows(chain->texture, mip->texels, &mip->level[-1].image, mip->first_row,
                             mip->row_count, &error) != NPK_OK)
        stop("%s", error.message);
    pthread_mutex_lock(&chain->lock);
    for_sources(mip, release);
    offer_to_dependents(chain, mip);
    pthread_mutex_unlock(&chain->lock);
}

static void compress(const mip_chain *chain, band *full) {
    npk_error error;
    npk_image image = full->level->image;
    image.rows += full->first_row;
    image.height = full->row_count;
    uint8_t *blocks =
        full->level->blocks + npk_texture_size(chain->texture, image.width, full->first_row, 1);
    const size_t size = npk_texture_size(chain->texture, image.width, image.height, 1);
    if (npk_texture_compress_rows(chain->texture, blocks, size, &image, &error) != NPK_OK ||
        (full->level == chain->levels &&
         npk_texture_measure(chain->texture, &full->tally, blocks, size, &image, &error) != NPK_OK))
        stop("%s", error.message);
}

/* The lock is held before and after. */
static void do_next_band(mip_chain *chain) {
    band *next = chain->first_queued;
    chain->first_queued = next->next_queued;
    if (--chain->queued == 0)
        chain->queue_end = &chain->first_queued;
    pthread_mutex_unlock(&chain->lock);
    if (next->level != chain->levels)
        average(chain, next);
    compress(chain, next);
    pthread_mutex_lock(&chain->lock);
    release(next, NULL);
    if (--chain->unfinished == 0)
        pthread_cond_broadcast(&chain->changed);
}

static void work_to_the_end(mip_chain *chain, bool shows_progress) {
    pthread_mutex_lock(&chain->lock);
    for (const size_t total = chain->unfinished; chain->unfinished;) {
        if (shows_progress)
            note_progress("the last bands", total - chain->unfinished, total);
        if (chain->queued)
            do_next_band(chain);
        else
            pthread_cond_wait(&chain->changed, &chain->lock);
    }
    pthread_mutex_unlock(&chain->lock);
}

static void *work(void *chain) {
    work_to_the_end(chain, false);
    return NULL;
}

static void add_level(mip_chain *chain, npk_image image, uint8_t *blocks) {
    level *added = &chain->levels[chain->level_count++];
    added->image = image;
    added->image.rows = added->rows = allocate(image.height, sizeof *added->rows);
    added->blocks = blocks;
    added->band_rows = npk_texture_band_rows(chain->texture, image.width);
    added->band_count = (image.height - 1) / added->band_rows + 1;
    added->bands = allocate(added->band_count, sizeof(band));
    chain->unfinished += added->band_count;
    for (uint32_t i = 0; i < added->band_count; i++) {
        const uint32_t first = i * added->band_rows, left = image.height - first;
        added->bands[i] = (band){.level = added,
                                 .first_row = first,
                                 .row_count = left < added->band_rows ? left : added->band_rows,
                                 .users = 1};
        if (added != chain->levels)
            for_sources(&added->bands[i], link_bands);
    }
}

/* As many as can be had, since the caller's thread can do it all. */
static void start_workers(mip_chain *chain, size_t wanted) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 2 << 20); /* musl's default is too little for ASTC */
    chain->workers = allocate(wanted, sizeof *chain->workers);
    while (chain->worker_count < wanted &&
           pthread_create(&chain->workers[chain->worker_count], &attributes, work, chain) == 0)
        chain->worker_count++;
    pthread_attr_destroy(&attributes);
}

mip_chain *begin_chain(const npk_texture *texture, npk_image map, uint32_t level_count,
                       uint8_t *const *blocks, unsigned threads) {
    mip_chain *chain = allocate(1, sizeof *chain);
    chain->texture = texture;
    chain->queue_end = &chain->first_queued;
    pthread_mutex_init(&chain->lock, NULL);
    pthread_cond_init(&chain->changed, NULL);
    add_level(chain, map, *blocks);
    for (uint32_t i = 1; i < level_count; i++) {
        const image_size size = size_of_level((image_size){map.width, map.height}, i);
        add_level(
            chain,
            (npk_image){sizeof map, size.width, size.height, NPK_SAMPLE_AVERAGE, .channels = 3},
            blocks[i]);
    }
    chain->filling = chain->levels->bands;
    start_workers(chain, (threads < chain->unfinished ? threads : chain->unfinished) - 1);
    return chain;
}

/* The reader joins in while the workers have a band each to go on with, which bounds the memory. */
static void submit(mip_chain *chain, band *filled) {
    pthread_mutex_lock(&chain->lock);
    enqueue(chain, filled);
    offer_to_dependents(chain, filled);
    while (chain->queued > 2 * (size_t)chain->worker_count)
        do_next_band(chain);
    pthread_mutex_unlock(&chain->lock);
}

void add_to_chain(mip_chain *chain, const void *texels, size_t count) {
    const size_t step = texel_bytes(chain->levels), size = count * step;
    for (size_t done = 0, part; done < size; done += part) {
        band *filling = chain->filling;
        if (!chain->filled)
            give_room(filling);
        const size_t room = step * filling->level->image.width * filling->row_count - chain->filled;
        part = size - done < room ? size - done : room;
        memcpy((char *)filling->texels + chain->filled, (const char *)texels + done, part);
        chain->filled = part < room ? chain->filled + part : 0;
        if (!chain->filled)
            submit(chain, chain->filling++);
    }
}

static npk_texture_tally tally_of(const level *measured) {
    npk_texture_tally sum = {0};
    for (uint32_t i = 0; i < measured->band_count; i++) {
        const npk_texture_tally *part = &measured->bands[i].tally;
        sum.count += part->count;
        sum.invalid += part->invalid;
        sum.out_of_domain += part->out_of_domain;
        sum.behind += part->behind;
        sum.sum += part->sum;
        sum.sum_of_squares += part->sum_of_squares;
        sum.largest = part->largest > sum.largest ? part->largest : sum.largest;
    }
    return sum;
}

npk_texture_tally end_chain(mip_chain *chain) {
    work_to_the_end(chain, true);
    clear_progress();
    while (chain->worker_count)
        pthread_join(chain->workers[--chain->worker_count], NULL);
    const npk_texture_tally tally = tally_of(chain->levels);
    for (level *done = chain->levels; done < chain->levels + chain->level_count; done++) {
        for (uint32_t i = 0; i < done->band_count; i++)
            free(done->bands[i].dependents);
        free(done->bands);
        free(done->rows);
    }
    pthread_cond_destroy(&chain->changed);
    pthread_mutex_destroy(&chain->lock);
    free(chain->workers);
    free(chain);
    return tally;
}
