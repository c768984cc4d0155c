/* Many threads may open and close at once. A race shows only by luck, so this looks for its cause,
 * a write with no lock; and where there is a lock, it stops one open halfway to run another. */
#include "checks.h"

#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>

#include <tools/base/child.h>
#include <tools/conformance/support/calls.h>
#include <tools/conformance/support/loaded.h>
#include <tools/conformance/support/paths.h>
#include <tools/conformance/support/trace.h>
#include <tools/conformance/support/writes.h>

#define NO_RACE ((verdict){.outcome = PASSED})

static const heap_list no_state;

static pthread_t start_thread(void *(*work)(void *), void *context) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, context) != 0)
        stop("cannot start a thread");
    return thread;
}

/* ---- Two opens, one inside the other ---- */

typedef struct {
    bool writes_globals, was_interrupted;
    uint64_t hashes[2]; /* of each thread's results; 0 for a refusal */
} race_result;

typedef struct {
    const loaded_form *loaded;
    int steps; /* of the first open, before the second starts; 0 for no race */
    npk_instance instance;
    const char *refusal;
    sem_t go;
    atomic_bool has_finished;
    race_result result;
} race;

static uint64_t use_and_close(const loaded_form *loaded, const npk_instance *instance) {
    const uint64_t hash =
        hash_in_blocks_of(MOST_ITEMS, instance, test_normals(&loaded->form, WHOLE_SPHERE).normals);
    close_instance(loaded, instance);
    return hash;
}

static void open_first(void *context) {
    race *on = context;
    on->refusal = on->loaded->scheme->open(&on->loaded->request, &on->instance);
}

static void *open_second(void *context) {
    race *on = context;
    npk_instance instance = {.size = sizeof instance};
    sem_wait(&on->go);
    if (!on->loaded->scheme->open(&on->loaded->request, &instance))
        on->result.hashes[1] = use_and_close(on->loaded, &instance);
    on->has_finished = true;
    return NULL;
}

/* The second may be waiting for a lock, as it should. Giving up early only hides a race. */
static void let_second_run(void *context) {
    race *on = context;
    sem_post(&on->go);
    for (int waited = 0; waited < 40 && !on->has_finished; waited++)
        poll(NULL, 0, 1);
}

static void run_race(void *context) {
    race *on = context;
    on->instance = (npk_instance){.size = sizeof on->instance};
    sem_init(&on->go, 0, 0);
    const pthread_t second = start_thread(open_second, on);
    if (on->steps) {
        on->result.was_interrupted = interrupt_call(on->steps, let_second_run, open_first, on);
    } else {
        watch_for_writes(address_in(on->loaded->scheme), &no_state);
        open_first(on);
        on->result.writes_globals = what_was_written().what;
    }
    sem_post(&on->go);
    pthread_join(second, NULL);
    on->result.hashes[0] = on->refusal ? 0 : use_and_close(on->loaded, &on->instance);
    send_to_parent(&on->result, sizeof on->result);
}

static void take_result(void *context, const void *message, size_t size) {
    memcpy(&((race *)context)->result, message, size);
}

/* Each in a process that has opened nothing yet. */
static verdict try_races(const loaded_form *loaded) {
    test_normals(&loaded->form, WHOLE_SPHERE);
    race_result alone = {0};
    for (int steps = 0; steps < 5000; steps += steps / 2 + 6) {
        race on = {loaded, .steps = steps};
        const child_end end =
            run_child(&(child_job){run_race, take_result, &on, loaded->form.settings->patience});
        alone = steps ? alone : on.result;
        if (steps && (*end.death || on.result.hashes[0] != alone.hashes[0] ||
                      on.result.hashes[1] != alone.hashes[1]))
            return verdict_of(
                FAILED,
                "two threads that open at once share something that is not ready: if "
                "the second starts %d instructions into the first, the plugin %s. Hold "
                "a lock until it is whole",
                steps, *end.death ? end.death : "gives other results");
        if (!alone.writes_globals || (steps && !on.result.was_interrupted))
            break;
    }
    return NO_RACE;
}

/* ---- Writes with no lock ---- */

/* A word or two, written once, may be an atomic store, which looks like any other. */
static void judge_writes(verdict *worst, const char *who, bool may_fill_a_cache) {
    const writes found = what_was_written();
    const bool may_be_harmless = found.changed_bytes <= (may_fill_a_cache ? 3 * sizeof(void *) : 0);
    const outcome judged = !found.what || found.is_locked ? PASSED
                           : may_be_harmless              ? WARNED
                                                          : FAILED;
    if (judged > worst->outcome)
        *worst =
            verdict_of(judged,
                       "%s writes to %s with no lock, and changes %zu bytes; threads that call "
                       "it at once would race%s",
                       who, found.what, found.changed_bytes,
                       may_be_harmless ? ", unless the store is atomic"
                                       : ". Keep it in the state, or use pthread_once or a mutex");
}

static verdict try_form(loaded_form *loaded) {
    static heap_list state;
    const void *in_plugin = address_in(loaded->scheme);
    const bool is_first =
        loaded->form.is_first_form && loaded->request.isas == allowed_among(npk_isas());
    verdict worst = is_first && can_trace(loaded->form.settings) ? try_races(loaded) : NO_RACE;
    for (int round = 0; round < 2; round++) {
        npk_instance instance = {.size = sizeof instance};
        watch_for_writes(in_plugin, &no_state);
        const bool has_opened = !loaded->scheme->open(&loaded->request, &instance);
        judge_writes(&worst, "open", is_first && !round);
        watch_for_writes(in_plugin, &no_state);
        if (has_opened)
            close_instance(loaded, &instance);
        judge_writes(&worst, "close", false);
    }
    watch_for_writes(in_plugin, &no_state);
    npk_codec_close(open_loaded(loaded));
    judge_writes(&worst, "extension or choose", is_first);
    state.count = 0;
    list_allocations(&state);
    npk_codec *codec = open_loaded(loaded);
    list_allocations(NULL);
    for (int round = 0; codec && round < 2; round++) {
        watch_for_writes(in_plugin, &state);
        ask_extensions(codec);
        judge_writes(&worst, "extension, choose or prepare", is_first && !round);
    }
    npk_codec_close(codec);
    return worst;
}

static void *do_nothing(void *context) { return context; }

verdict check_open_threads(subject *tested) {
    /* Until there has been a second thread, glibc locks without atomic operations. */
    pthread_join(start_thread(do_nothing, NULL), NULL);
    return check_each_form(tested, try_form, 2,
                           "open, close and the extensions write to no global without a lock");
}
