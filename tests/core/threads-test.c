/* Registries and codecs shared between threads. This is the test to run under ThreadSanitizer. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include "fixtures.h"

enum { WORKERS = 3, NORMALS = 300, WARM_UP = 50, RELOADS = 1000 };

static const char *const plugins[] = {"oct", "stereographic"};
static normal normals[NORMALS];
static uint16_t expected[COUNT_OF(plugins)][NORMALS];

static npk_registry *current;
static pthread_rwlock_t current_lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
static npk_codec *first_codec;
static pthread_barrier_t start;
static atomic_bool stopping;
static atomic_size_t rounds, faults;

static void prepare(void) {
    random_normals(normals, NORMALS, WHOLE_SPHERE, &(uint64_t){1});
    for (size_t i = 0; i < COUNT_OF(plugins); i++)
        npk_pack(open_spec("%s", plugins[i]), expected[i], 0, &normals->x, 0, NORMALS, NULL);
    copy_plugin(plugins[0], "live.so");
    write_text("test.ini", "[normpack]\nhot_reload = true\n[live]\nplugin = live.so\n");
}

/* Relaxed, so that the counters order nothing and hide no race. */
static void count(atomic_size_t *counter, bool condition) {
    atomic_fetch_add_explicit(counter, condition, memory_order_relaxed);
}

static bool packs_well(const npk_codec *codec) {
    uint16_t codes[NORMALS];
    return codec && npk_pack(codec, codes, 0, &normals->x, 0, NORMALS, NULL) == NPK_OK &&
           memcmp(codes, expected[strcmp(npk_codec_scheme(codec)->name, plugins[0]) != 0],
                  sizeof codes) == 0;
}

static npk_codec *open_live(void) {
    npk_codec *codec;
    pthread_rwlock_rdlock(&current_lock);
    npk_codec_open(&codec, current, "live", NULL);
    pthread_rwlock_unlock(&current_lock);
    return codec;
}

/* Its codec often outlives the registry, so that this thread is the one to unload the plugin. */
static void *keep_packing(void *unused) {
    while (!atomic_load_explicit(&stopping, memory_order_relaxed)) {
        npk_codec *codec = open_live();
        usleep(100);
        count(&faults, !packs_well(codec) || !packs_well(first_codec));
        npk_codec_close(codec);
        count(&rounds, true);
    }
    return unused;
}

static void start_workers(pthread_t *workers, void *(*work)(void *)) {
    for (size_t i = 0; i < WORKERS; i++)
        if (pthread_create(&workers[i], NULL, work, NULL) != 0)
            ck_abort_msg("cannot start a thread");
}

static void join_workers(const pthread_t *workers) {
    for (size_t i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
}

static void reload_as(const char *plugin, const char *bytes, size_t size) {
    FILE *file = fopen("live.so", "r+");
    count(&faults, !file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0);
    npk_registry *fresh, *old = current;
    npk_error error;
    if (npk_registry_reload(&fresh, old, &error) != NPK_OK)
        ck_abort_msg("%s", error.message);
    pthread_rwlock_wrlock(&current_lock);
    current = fresh;
    pthread_rwlock_unlock(&current_lock);
    npk_registry_close(old);
    npk_codec *codec = open_live();
    count(&faults, !codec || strcmp(npk_codec_scheme(codec)->name, plugin) != 0);
    npk_codec_close(codec);
}

/* Each reload finds the loaded file overwritten in place by the other plugin. */
static void reload_while_packing(size_t reloads, char *const *bytes, const size_t *sizes) {
    pthread_t workers[WORKERS];
    stopping = false;
    start_workers(workers, keep_packing);
    for (size_t i = 1; i <= reloads; i++)
        reload_as(plugins[i % 2], bytes[i % 2], sizes[i % 2]);
    stopping = true;
    join_workers(workers);
}

START_TEST(a_thousand_reloads_while_threads_pack) {
    prepare();
    char *bytes[2];
    size_t sizes[2];
    for (size_t i = 0; i < 2; i++)
        bytes[i] =
            read_file(scratch_text("%s/lib/normpack/%s.so", build_dir, plugins[i]), &sizes[i]);
    ck_assert_int_eq(npk_registry_open(&current, "test.ini", NULL), NPK_OK);
    first_codec = codec_of(current, "live");

    reload_while_packing(WARM_UP, bytes, sizes);
    const size_t descriptors = open_descriptors();
    const long heap = heap_bytes();
    reload_while_packing(RELOADS, bytes, sizes);
    ck_assert_int_lt(heap_bytes() - heap, 16 * RELOADS); /* under one least block a reload */
    ck_assert_uint_eq(open_descriptors(), descriptors);
    ck_assert_uint_eq(faults, 0);
    ck_assert_uint_gt(rounds, RELOADS / 10);
    npk_codec_close(first_codec);
    npk_registry_close(current);
    ck_assert_int_eq(shell("grep -q normpack-plugin /proc/%d/maps", getpid()).status, 1);
}
END_TEST

static void *open_once(void *unused) {
    pthread_barrier_wait(&start);
    npk_codec *codec;
    npk_codec_open(&codec, current, "live", NULL);
    count(&faults, !packs_well(codec));
    npk_codec_close(codec);
    return unused;
}

START_TEST(threads_race_to_load_one_entry) {
    prepare();
    const size_t descriptors = open_descriptors();
    pthread_barrier_init(&start, NULL, WORKERS);
    for (int round = 0; round < 100; round++) {
        pthread_t workers[WORKERS];
        count(&faults, npk_registry_open(&current, "test.ini", NULL) != NPK_OK);
        start_workers(workers, open_once);
        join_workers(workers);
        npk_registry_close(current);
    }
    ck_assert_uint_eq(faults, 0);
    ck_assert_uint_eq(open_descriptors(), descriptors);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_thousand_reloads_while_threads_pack);
    tcase_add_test(tests, threads_race_to_load_one_entry);
}
