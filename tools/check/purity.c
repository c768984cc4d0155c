/* Checks that a normal's result depends on that normal alone. */
#include "checks.h"

#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { PART = 1024, THREADS = 3 };

typedef struct {
    uint32_t code;
    normal decoded;
} answer;

/* Answers for up to PART normals, `batch` at a time. */
static void answer_all(const npk_codec *codec, answer *answers, const normal *normals, size_t count,
                       size_t batch) {
    memset(answers, 0, count * sizeof *answers);
    for (size_t done = 0; done < count; done += batch) {
        const size_t part = count - done < batch ? count - done : batch;
        answer *at = answers + done;
        npk_pack(codec, &at->code, sizeof *at, &normals[done].x, 0, part, NULL);
        npk_unpack(codec, &at->decoded.x, sizeof *at, &at->code, sizeof *at, part);
    }
}

static verdict compare(const answer *got, const answer *expected, const normal *normals,
                       size_t count, const char *when) {
    for (size_t i = 0; i < count; i++)
        if (got[i].code != expected[i].code || !same_normal(got[i].decoded, expected[i].decoded))
            return verdict_of(FAILED, "%s, %s gave code 0x%X and %s; expected 0x%X and %s", when,
                              show(normals[i]).text, got[i].code, show(got[i].decoded).text,
                              expected[i].code, show(expected[i].decoded).text);
    return (verdict){.outcome = PASSED};
}

verdict check_independent(subject *tested) {
    static const struct {
        size_t skip, batch;
        const char *when;
    } ways[] = {{0, PART, "asked a second time"},
                {1, PART, "one place earlier in the batch"},
                {16, PART, "16 places earlier in the batch"},
                {0, 48, "in batches of 48"},
                {0, 7, "in batches of 7"},
                {PART - 64, 1, "alone in its batch"}};
    answer expected[PART], got[PART];
    /* Half random, half hard. */
    const normal *normals = test_normals(tested, WHOLE_SPHERE).normals + SAMPLE_RANDOM - PART / 2;
    answer_all(tested->codec, expected, normals, PART, PART);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const size_t skip = ways[i].skip;
        answer_all(tested->codec, got, normals + skip, PART - skip, ways[i].batch);
        const verdict result =
            compare(got, expected + skip, normals + skip, PART - skip, ways[i].when);
        if (result.outcome != PASSED)
            return result;
    }
    return verdict_of(PASSED, "results do not depend on batch size, position or earlier calls");
}

typedef struct {
    uintptr_t inside; /* an address in the plugin */
    uint64_t hash;
} globals;

__attribute__((no_sanitize("address"))) static int hash_globals(struct dl_phdr_info *library,
                                                                size_t size, void *context) {
    (void)size;
    globals *of = context;
    bool found = false;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        found |= of->inside - (library->dlpi_addr + segment->p_vaddr) < segment->p_memsz;
    }
    for (size_t i = 0; found && i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W))
            continue;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers
        const unsigned char *bytes = (const unsigned char *)(library->dlpi_addr + segment->p_vaddr);
        for (size_t at = 0; at < segment->p_memsz; at++)
            of->hash = of->hash * 31 + bytes[at];
    }
    return found;
}

static uint64_t globals_of(const npk_codec *codec) {
    globals of = {(uintptr_t)npk_codec_scheme(codec)->open, 0};
    dl_iterate_phdr(hash_globals, &of);
    return of.hash;
}

typedef struct {
    const subject *tested;
    const normal *normals;
    answer expected[PART];
    verdict result;
} worker;

static void *work(void *context) {
    worker *me = context;
    answer got[PART];
    const bool at_length = me->tested->is_first_form;
    for (int round = 0; round < (at_length ? 400 : 2) && me->result.outcome == PASSED; round++) {
        npk_codec *own = at_length && round % 50 == 1 ? open_sibling(me->tested, "", NULL) : NULL;
        answer_all(own ? own : me->tested->codec, got, me->normals, PART, PART);
        me->result = compare(got, me->expected, me->normals, PART, "beside other threads");
        npk_codec_close(own);
    }
    return NULL;
}

/* A race shows only by luck, but the usual cause, a global, can be seen without one. */
verdict check_threads(subject *tested) {
    const normal *normals = test_normals(tested, WHOLE_SPHERE).normals;
    worker workers[THREADS];
    uint64_t hashes[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){tested, normals + i * PART, .result.outcome = PASSED};
        answer_all(tested->codec, workers[i].expected, workers[i].normals, PART, PART);
        hashes[i] = globals_of(tested->codec);
        if (hashes[i] != hashes[0])
            return verdict_of(FAILED, "a block function writes to a global or static variable, "
                                      "which threads would share; use the stack");
    }
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, work, &workers[i]) != 0)
            stop("cannot start a thread");
    verdict result = verdict_of(PASSED, "%d threads agree, and no global is written", THREADS);
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        if (workers[i].result.outcome != PASSED)
            result = workers[i].result;
    }
    return result;
}

static verdict same_decoding(const subject *tested, const char *when) {
    uint64_t seed = tested->settings->seed;
    uint32_t codes[PART];
    normal got[PART], expected[PART];
    for (int round = 0; round < 16; round++) {
        for (size_t i = 0; i < PART; i++)
            codes[i] = (uint32_t)random_bits(&seed);
        unpack_codes(tested->codec, got, codes, PART);
        unpack_codes(tested->best, expected, codes, PART);
        for (size_t i = 0; i < PART; i++)
            if (!same_normal(got[i], expected[i]))
                return verdict_of(FAILED, "%s, code 0x%X gave %s; expected %s", when,
                                  codes[i] & layout_mask(tested->codec), show(got[i]).text,
                                  show(expected[i]).text);
    }
    return verdict_of(PASSED, "every instruction set gives the same codes and floats");
}

verdict check_same_bits(subject *tested) {
    static const char when[] = "held against the best instruction set";
    if (!(npk_codec_instance(tested->codec)->claims & NPK_CLAIM_SAME_BITS))
        return verdict_of(SKIPPED, "not claimed");
    if (tested->codec == tested->best)
        return verdict_of(SKIPPED, "there is only one instruction set");
    const sample all = test_normals(tested, WHOLE_SPHERE);
    answer expected[PART], got[PART];
    for (size_t done = 0; done < all.count; done += PART) {
        const size_t count = all.count - done < PART ? all.count - done : PART;
        answer_all(tested->best, expected, all.normals + done, count, PART);
        answer_all(tested->codec, got, all.normals + done, count, PART);
        const verdict result = compare(got, expected, all.normals + done, count, when);
        if (result.outcome != PASSED)
            return result;
    }
    return same_decoding(tested, when);
}
