/* Threads share a codec from its first call on. A race shows only by luck, but its cause, a write
 * by a block function, can be seen without one. */
#include "checks.h"

#include <pthread.h>
#include <stdlib.h>

#include <tools/base/target.h>

#include <tools/conformance/support/answers.h>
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

static verdict try_instance(const subject *form, const heap_list *state) {
    static worker workers[THREADS];
    const normal *normals = test_normals(form, WHOLE_SPHERE).normals;
    for (size_t i = 0; i < THREADS; i++)
        workers[i] =
            (worker){form, normals + i * (SAMPLE_RANDOM - PART / 2), .result.outcome = PASSED};
    const void *in_plugin = *(const void *const *)&npk_codec_scheme(form->codec)->open;
    watch_for_writes(in_plugin, state);
    run_together(workers, 0);
    const char *at_first = what_was_written();

    verdict result = {.outcome = PASSED};
    watch_for_writes(in_plugin, state);
    for (size_t i = 0; i < THREADS && result.outcome == PASSED; i++) {
        answer alone[PART];
        answer_all(form->codec, alone, workers[i].normals, PART, PART);
        result = compare_answers(workers[i].first, alone, workers[i].normals, PART,
                                 "beside other threads");
    }
    const char *later = what_was_written();
    if (later)
        return verdict_of(FAILED,
                          "a block function writes to %s, which threads would share; use the stack",
                          later);
    if (at_first)
        return verdict_of(
            result.outcome == PASSED && can_initialize_once(form->plugin_path) ? WARNED : FAILED,
            "a block function writes to %s on first use, as for a lazy table, and threads would "
            "race or wait for it; do that in open",
            at_first);
    if (form->is_first_form)
        run_together(workers, 100);
    for (size_t i = 0; i < THREADS && result.outcome == PASSED; i++)
        result = workers[i].result;
    return result.outcome == PASSED
               ? result
               : verdict_of(FAILED, "its results depend on the thread, or on what others do: %s",
                            result.message);
}

/* Sets *isas to those that the form may use. The plugin is loaded before the listing starts, as the
 * loader's own memory does change. */
static verdict try_form(subject form, uint32_t *isas) {
    static heap_list state;
    npk_registry *registry;
    npk_codec *codec = NULL;
    npk_error error;
    open_target_registry(&registry, form.settings->config, form.spec, form.isa, &error);
    char *spec = registry ? registry_spec(registry, form.spec, &error) : NULL;
    if (spec &&
        npk_registry_describe(&(const npk_scheme *){NULL}, registry, spec, &error) == NPK_OK) {
        state.count = 0;
        list_allocations(&state);
        npk_codec_open(&codec, registry, spec, &error);
        list_allocations(NULL);
    }
    form.codec = codec;
    *isas = codec ? npk_codec_request(codec)->isas : 0;
    const verdict result = codec ? try_instance(&form, &state) : (verdict){.outcome = PASSED};
    npk_codec_close(codec);
    npk_registry_close(registry);
    free(spec);
    still_working();
    return result;
}

verdict check_threads(subject *tested) {
    verdict worst = verdict_of(
        PASSED, "%d threads agree from the first call on, and write nothing that they share",
        THREADS);
    const size_t count = forms_to_try(tested, 3);
    for (size_t i = 0; i < count && worst.outcome < FAILED; i++) {
        subject form = *tested;
        form.spec = tested->forms[i];
        form.is_first_form = i == 0;
        /* First the best, and then each below it. */
        for (uint32_t left = 0, isas; worst.outcome < FAILED;
             form.isa = left & -left, left &= left - 1) {
            const verdict found = try_form(form, &isas);
            if (found.outcome > worst.outcome)
                worst = verdict_of(found.outcome, "%s (%s)", found.message, options_in(form.spec));
            if (!form.isa && isas && !tested->opens_slowly)
                left = isas ^ 1u << (31 - __builtin_clz(isas));
            if (!left)
                break;
        }
    }
    return worst;
}
