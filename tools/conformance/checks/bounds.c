/* Checks of the memory that block functions touch, made with pages that fault. */
#include "checks.h"

#include <fenv.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <tools/conformance/support/calls.h>
#include <tools/conformance/support/fence.h>
#include <tools/conformance/support/paths.h>

typedef struct {
    const npk_codec *codec;
    const normal *normals;
    size_t count;
    size_t offset; /* of the arrays, in bytes from the start of their pages */
    float filler;  /* of outputs, and of a w that is not in use */
    uint64_t seed; /* of rare inputs; 0 for none */
    void *arrays[ARRAYS];
    function_name function; /* the one in hand */
    uint32_t results[FUNCTIONS][ARRAYS][MOST_ITEMS];
} chain;

/* Takes the normals through each function in turn. */
static void run_chain(void *context) {
    chain *run = context;
    for (array_name array = X; array < ARRAYS; array++)
        run->arrays[array] = fenced_area(array) + run->offset;
    load_normals(run->arrays, run->normals, run->count);
    uint64_t seed = run->seed;
    for (run->function = ENCODE; run->function < FUNCTIONS; run->function++) {
        if (!has_function(run->codec, run->function))
            continue;
        for (array_name array = X; array < ARRAYS; array++)
            if (is_output_of(run->function, array) ||
                (array == W && !is_result_of(run->codec, ENCODE, W)))
                for (size_t i = 0; i < run->count; i++)
                    ((float *)run->arrays[array])[i] = run->filler;
        if (run->seed)
            make_inputs_rare(run->codec, run->function, run->count, run->arrays, &seed);
        soil_stack(run->filler > 0 ? 0 : 0xBF);
        call_block(npk_codec_instance(run->codec), run->function, run->count, run->arrays);
        fesetenv(FE_DFL_ENV);
        for (array_name array = X; array < ARRAYS; array++)
            if (is_result_of(run->codec, run->function, array))
                memcpy(run->results[run->function][array], run->arrays[array], 4 * run->count);
    }
}

static verdict run_between_guards(chain *run) {
    const trespass stray = run_between_fences(run_chain, run);
    if (!stray.has_faulted)
        return verdict_of(PASSED, "nothing is read but the block's inputs");
    if (stray.area >= ARRAYS)
        return verdict_of(FAILED,
                          "%s with count %zu crashed, likely on an index that is out of range",
                          functions[run->function].name, run->count);
    return verdict_of(FAILED,
                      "%s reads outside the block: with count %zu it touched %s[%td]; expected "
                      "only items 0 to %zu",
                      functions[run->function].name, run->count, array_names[stray.area],
                      (stray.address - (char *)run->arrays[stray.area]) / 4, run->count - 1);
}

static verdict compare_chains(const chain *one, const chain *other, verdict if_same) {
    for (function_name function = ENCODE; function < FUNCTIONS; function++)
        for (array_name array = X; array < ARRAYS && has_function(one->codec, function); array++)
            for (size_t i = 0; i < one->count && is_result_of(one->codec, function, array); i++)
                if (one->results[function][array][i] != other->results[function][array][i])
                    return verdict_of(FAILED,
                                      "%s reads an output before writing it, a w that is not in "
                                      "use, or a variable that it never set: %s[%zu] changes with "
                                      "what was in them",
                                      functions[function].name, array_names[array], i);
    return if_same;
}

verdict check_reads_in_block(subject *tested) {
    static chain runs[3];
    const sample all = test_normals(tested, WHOLE_SPHERE);
    verdict result = {.outcome = PASSED};
    /* Hard normals come to the ends of blocks too, as a stray read may need a rare branch. */
    const size_t blocks = tested->is_first_form ? 384 : 24;
    for (size_t block = 0; block < blocks && result.outcome == PASSED; block++) {
        for (size_t i = 0; i < COUNT_OF(runs) && result.outcome == PASSED; i++) {
            chain *run = &runs[i];
            run->codec = tested->codec;
            run->count = block < 16 ? 16 * (block + 1) : 16;
            run->normals = all.normals + block * 1777 % (all.count - MOST_ITEMS);
            run->offset = i == 1 ? FENCED_SIZE - 4 * run->count : 0;
            run->filler = i == 2 ? -0.7f : 0.3f;
            run->seed = block % 3 == 2 ? tested->settings->seed + block : 0;
            result = run_between_guards(run);
        }
        /* What differs even between like runs is for `independent` to name. */
        if (result.outcome == PASSED &&
            compare_chains(&runs[0], &runs[1], result).outcome == PASSED) {
            const verdict found = compare_chains(&runs[0], &runs[2], result);
            run_chain(&runs[1]);
            result = compare_chains(&runs[0], &runs[1], result).outcome == PASSED ? found : result;
        }
    }
    return result;
}

enum { STACK = 1 << 24, PAINTED = 1 << 18, PAINT = 0xA7, MOST_STACK = 1 << 16 };

typedef struct {
    void (*call)(void *);
    void *arguments;
    const char *top;
} stack_trial;

static void *run_on_own_stack(void *context) {
    stack_trial *trial = context;
    trial->top = __builtin_frame_address(0);
    trial->call(trial->arguments);
    return NULL;
}

/* Near the top it is painted. Below that, a page is in memory only if it was touched. */
__attribute__((no_sanitize("address"))) static const char *deepest_use(char *stack,
                                                                       const char *top) {
    static unsigned char is_resident[STACK / 4096];
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const char *at = stack + STACK - PAINTED;
    if (mincore(stack, STACK - PAINTED, is_resident) == 0)
        for (size_t i = 0; i < (STACK - PAINTED) / page; i++)
            if (is_resident[i] & 1)
                return stack + (i + 1) * page;
    for (uint64_t word; at < top && (memcpy(&word, at, 8), word == PAINT * (UINT64_MAX / 255));)
        at += 8;
    return at;
}

ptrdiff_t stack_used_by(void (*call)(void *), void *arguments) {
    stack_trial trial = {call, arguments, NULL};
    static char *stack;
    if (!stack) {
        stack = reserve_pages(STACK, PROT_READ | PROT_WRITE);
        madvise(stack, STACK, MADV_NOHUGEPAGE);
    }
    madvise(stack, STACK - PAINTED, MADV_DONTNEED);
    memset(stack + STACK - PAINTED, PAINT, PAINTED);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, STACK);
    if (pthread_create(&thread, &attributes, run_on_own_stack, &trial) != 0)
        stop("cannot start a thread");
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    return trial.top - deepest_use(stack, trial.top);
}

static void take_all_paths(void *context) {
    const subject *tested = context;
    take_paths(tested, tested->codec, ALL_PATHS, NULL, NULL);
}

static bool fits_the_stack(const path *next, void *result) {
    const ptrdiff_t used = stack_used_by(next->call, next->arguments);
    if (used > MOST_STACK)
        *(verdict *)result = verdict_of(WARNED,
                                        "%s uses %td KiB of stack, which a host's job threads may "
                                        "not have; expected 64 at most",
                                        next->name.text, (used + 1023) / 1024);
    return used <= MOST_STACK;
}

/* All paths at once are quicker, and count the checker's frames too. */
verdict check_stack(subject *tested) {
    verdict result = verdict_of(PASSED, "block functions and kernels use at most 64 KiB of stack");
    if (stack_used_by(take_all_paths, tested) > MOST_STACK)
        take_paths(tested, tested->codec, ALL_PATHS, fits_the_stack, &result);
    return result;
}
