/* Threads share a codec from its first call on. A race shows only by luck, but its cause, a write
 * by a block function, can be seen without one. */
#include "checks.h"

#include <pthread.h>
#include <stdlib.h>

#include <tools/conformance/support/answers.h>
#include <tools/conformance/support/loaded.h>
#include <tools/conformance/support/paths.h>
#include <tools/conformance/support/writes.h>

enum { THREADS = 3 };

typedef struct {
    const subject *form;
    const normal *normals;
    pthread_barrier_t *start;
    int rounds; /* 0 for the first use, which has nothing to compare with yet */
    answer first[PART];
    verdict result;
} worker;

static void *work(void *context) {
    worker *me = context;
    answer got[PART];
    pthread_barrier_wait(me->start);
    if (!me->rounds)
        answer_all(me->form->codec, me->first, me->normals, PART, PART);
    for (int round = 0; round < me->rounds && me->result.outcome == PASSED; round++) {
        npk_codec *own =
            round % 25 == 3 && !me->form->opens_slowly ? open_sibling(me->form, "", NULL) : NULL;
        answer_all(own ? own : me->form->codec, got, me->normals, PART, PART);
        me->result = compare_answers(got, me->first, me->normals, PART, "beside other threads");
        npk_codec_close(own);
    }
    return NULL;
}

static void run_together(worker *workers, int rounds) {
    pthread_barrier_t start;
    pthread_t threads[THREADS];
    pthread_barrier_init(&start, NULL, THREADS);
    for (size_t i = 0; i < THREADS; i++) {
        workers[i].start = &start;
        workers[i].rounds = rounds;
        if (pthread_create(&threads[i], NULL, work, &workers[i]) != 0)
            stop("cannot start a thread");
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    pthread_barrier_destroy(&start);
}

static bool can_initialize_once(const char *plugin_path) {
    return imports_symbol(plugin_path, "pthread_once") ||
           imports_symbol(plugin_path, "call_once") ||
           imports_symbol(plugin_path, "__cxa_guard_acquire");
}

typedef struct {
    const void *in_plugin;
    const heap_list *state;
    verdict result;
} path_vigil;

static bool writes_nothing(const path *next, void *context) {
    path_vigil *over = context;
    watch_for_writes(over->in_plugin, over->state);
    next->call(next->arguments);
    const char *written = what_was_written().what;
    if (written)
        over->result = verdict_of(FAILED, "%s writes to %s; use the stack, or do it in open",
                                  next->name.text, written);
    return !written;
}

/* A watch over all of them is quicker. One over each then names the culprit, if it writes again. */
static verdict try_paths(const subject *form, const void *in_plugin, const heap_list *state) {
    watch_for_writes(in_plugin, state);
    take_paths(form, form->codec, ALL_PATHS, NULL, NULL);
    const char *written = what_was_written().what;
    if (!written)
        return (verdict){.outcome = PASSED};
    path_vigil over = {in_plugin, state,
                       verdict_of(FAILED,
                                  "a block function or kernel writes to %s, once it meets "
                                  "a rare input or run; use the stack, or do it in open",
                                  written)};
    take_paths(form, form->codec, ALL_PATHS, writes_nothing, &over);
    return over.result;
}

static verdict try_instance(const subject *form, const heap_list *state) {
    static worker workers[THREADS];
    const normal *normals = test_normals(form, WHOLE_SPHERE).normals;
    for (size_t i = 0; i < THREADS; i++)
        workers[i] =
            (worker){form, normals + i * (SAMPLE_RANDOM - PART / 2), .result.outcome = PASSED};
    const void *in_plugin = address_in(npk_codec_scheme(form->codec));
    watch_for_writes(in_plugin, state);
    run_together(workers, 0);
    const char *at_first = what_was_written().what;

    verdict result = {.outcome = PASSED};
    watch_for_writes(in_plugin, state);
    for (size_t i = 0; i < THREADS && result.outcome == PASSED; i++) {
        answer alone[PART];
        answer_all(form->codec, alone, workers[i].normals, PART, PART);
        result = compare_answers(workers[i].first, alone, workers[i].normals, PART,
                                 "beside other threads");
    }
    const char *later = what_was_written().what;
    if (later)
        return verdict_of(FAILED, "a block function or kernel writes to %s; use the stack", later);
    if (at_first)
        return verdict_of(
            result.outcome == PASSED && can_initialize_once(form->plugin_path) ? WARNED : FAILED,
            "a block function writes to %s on first use, as for a lazy table, and threads would "
            "race or wait for it; do that in open",
            at_first);
    const verdict on_paths = try_paths(form, in_plugin, state);
    if (on_paths.outcome != PASSED)
        return on_paths;
    if (form->is_first_form)
        run_together(workers, 50);
    for (size_t i = 0; i < THREADS && result.outcome == PASSED; i++)
        result = workers[i].result;
    return result.outcome == PASSED
               ? result
               : verdict_of(FAILED, "its results depend on the thread, or on what others do: %s",
                            result.message);
}

static verdict try_form(loaded_form *loaded) {
    static heap_list state;
    state.count = 0;
    list_allocations(&state);
    npk_codec *codec = open_loaded(loaded);
    list_allocations(NULL);
    loaded->form.codec = codec;
    const verdict result =
        codec ? try_instance(&loaded->form, &state) : (verdict){.outcome = PASSED};
    npk_codec_close(codec);
    return result;
}

verdict check_threads(subject *tested) {
    return check_each_form(
        tested, try_form, SIZE_MAX,
        "threads agree from the first call on, and write nothing that they share");
}
