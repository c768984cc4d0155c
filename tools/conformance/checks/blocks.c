/* Checks that call the block functions themselves, since the core would hide what they look for. */
#include "checks.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tools/conformance/support/calls.h>
#include <tools/conformance/support/heap.h>

/* A NaN that no arithmetic gives, and no likely code. */
#define MARK 0x7FA5C3E1u

enum { MARGIN = 64 };

typedef union {
    float value;
    uint32_t bits;
} item;

/* Every array, with marks before and after the items in use. */
typedef struct {
    _Alignas(64) item at[ARRAYS][MARGIN + MOST_ITEMS + MARGIN];
} arena;

/* What one call of one function did. */
typedef struct {
    arena before, after;
    const npk_codec *codec;
    function_name function;
    size_t count;
    shown modes_before, modes_after;
    int64_t allocations;
} call;

static item *items_of(arena *all, array_name array) { return all->at[array] + MARGIN; }

static bool is_output(const call *made, array_name array) {
    return is_output_of(made->function, array);
}

static bool is_result(const call *made, array_name array) {
    return is_result_of(made->codec, made->function, array);
}

typedef struct {
    void *at[ARRAYS];
} array_list;

static array_list arrays_in(arena *all) {
    array_list arrays;
    for (array_name array = X; array < ARRAYS; array++)
        arrays.at[array] = items_of(all, array);
    return arrays;
}

static shown input_of(call *made, size_t i) {
    return show_input(made->codec, made->function, arrays_in(&made->before).at, i);
}

static void observe(call *made) {
    for (array_name array = X; array < ARRAYS; array++)
        for (size_t i = 0; is_output(made, array) && i < made->count; i++)
            items_of(&made->after, array)[i].bits = MARK;
    made->before = made->after;
    made->modes_before = floating_point_modes();
    const int64_t allocations = heap_so_far().allocations;
    call_block(npk_codec_instance(made->codec), made->function, made->count,
               arrays_in(&made->after).at);
    made->allocations = heap_so_far().allocations - allocations;
    made->modes_after = floating_point_modes();
    fesetenv(FE_DFL_ENV);
}

static void load_block(call *made, const normal *normals) {
    for (array_name array = X; array < ARRAYS; array++)
        for (size_t i = 0; i < COUNT_OF(made->after.at[array]); i++)
            made->after.at[array][i].bits = MARK;
    load_normals(arrays_in(&made->after).at, normals, made->count);
}

/* Returns false, with the failure, if the call broke its rule. */
typedef bool rule(call *made, verdict *failure);

/* Takes the normals through each function in turn, in blocks of several sizes. With a seed, each
 * function gets rare inputs instead of the last one's results. */
static bool holds_for(rule *holds, const npk_codec *codec, sample all, uint64_t *seed,
                      verdict *failure) {
    static call made;
    made.codec = codec;
    for (size_t done = 0; done < all.count; done += made.count) {
        made.count = done < 96 ? 16 + done / 32 * 16 : done < 512 ? MOST_ITEMS - 16 : MOST_ITEMS;
        load_block(&made,
                   all.normals + (done + made.count < all.count ? done : all.count - made.count));
        for (made.function = ENCODE; made.function < FUNCTIONS; made.function++) {
            if (!has_function(codec, made.function))
                continue;
            if (seed)
                make_inputs_rare(codec, made.function, made.count, arrays_in(&made.after).at, seed);
            observe(&made);
            if (!holds(&made, failure))
                return false;
        }
    }
    return true;
}

static verdict hold_to(rule *holds, const subject *tested, const char *if_passed) {
    const sample all = test_normals(tested, WHOLE_SPHERE);
    /* The precise twin of a standard form has the same block functions to show. */
    const bool is_twin = npk_codec_request(tested->codec)->precise && !tested->is_first_form &&
                         !npk_codec_instance(tested->codec)->quantizer;
    const sample hard = {all.normals + SAMPLE_RANDOM, tested->is_first_form
                                                          ? all.count - SAMPLE_RANDOM
                                                      : is_twin ? 512
                                                                : 1024};
    verdict result = verdict_of(PASSED, "%s", if_passed);
    if (is_twin || holds_for(holds, tested->codec, all, NULL, &result))
        holds_for(holds, tested->codec, hard, &(uint64_t){tested->settings->seed}, &result);
    return result;
}

#define BROKEN(...) (*failure = verdict_of(FAILED, __VA_ARGS__), false)

/* The first item from `start` to `end` that the call changed, or `end`. */
static ptrdiff_t first_change(call *made, array_name array, ptrdiff_t start, ptrdiff_t end) {
    const item *before = items_of(&made->before, array), *after = items_of(&made->after, array);
    if (memcmp(&before[start].bits, &after[start].bits, (size_t)(end - start) * sizeof(item)) == 0)
        return end;
    while (before[start].bits == after[start].bits)
        start++;
    return start;
}

static bool stays_in_block(call *made, verdict *failure) {
    for (array_name array = X; array < ARRAYS; array++) {
        ptrdiff_t at = first_change(made, array, -MARGIN, 0);
        if (at == 0)
            at = first_change(made, array, (ptrdiff_t)made->count, MOST_ITEMS + MARGIN);
        if (at != MOST_ITEMS + MARGIN)
            return BROKEN("%s with count %zu wrote %s[%td]; expected only items 0 to %zu",
                          functions[made->function].name, made->count, array_names[array], at,
                          made->count - 1);
    }
    return true;
}

static bool writes_all(call *made, verdict *failure) {
    for (array_name array = X; array < ARRAYS; array++) {
        const size_t count = is_result(made, array) ? made->count : 0;
        for (size_t i = 0; i < count; i++)
            if (items_of(&made->after, array)[i].bits == MARK)
                return BROKEN("%s with count %zu left %s[%zu] unwritten, for %s; "
                              "expected every item of every output",
                              functions[made->function].name, made->count, array_names[array], i,
                              input_of(made, i).text);
    }
    const item *w = items_of(&made->after, W);
    for (size_t i = 1; is_output(made, W) && !is_result(made, W) && i < made->count; i++)
        if (w[i].bits != w[0].bits)
            return BROKEN("%s gave w = %.9g for %s, but w is lost unless the instance's "
                          "components is 3",
                          functions[made->function].name, w[i].value, input_of(made, i).text);
    return true;
}

static bool keeps_input(call *made, verdict *failure) {
    const ptrdiff_t end = (ptrdiff_t)made->count;
    for (array_name array = X; array < ARRAYS; array++) {
        const ptrdiff_t at = is_output(made, array) ? end : first_change(made, array, 0, end);
        if (at != end)
            return BROKEN("%s changed its input %s[%td] from %.9g to %.9g, for %s",
                          functions[made->function].name, array_names[array], at,
                          items_of(&made->before, array)[at].value,
                          items_of(&made->after, array)[at].value, input_of(made, (size_t)at).text);
    }
    return true;
}

static bool keeps_state(call *made, verdict *failure) {
    return strcmp(made->modes_before.text, made->modes_after.text) == 0 ||
           BROKEN("%s leaves %s; expected %s", functions[made->function].name,
                  made->modes_after.text, made->modes_before.text);
}

static bool does_not_allocate(call *made, verdict *failure) {
    return !made->allocations || BROKEN("%s with count %zu allocates memory; do that in open",
                                        functions[made->function].name, made->count);
}

static bool keeps_layout(call *made, verdict *failure) {
    const uint32_t mask = layout_mask(made->codec);
    for (size_t i = 0; made->function == QUANTIZE && i < made->count; i++) {
        const uint32_t code = items_of(&made->after, CODES)[i].bits;
        if (code & ~mask)
            return BROKEN("quantize gave 0x%08X for %s; expected no bit outside the layout, 0x%08X",
                          code, input_of(made, i).text, mask);
    }
    return true;
}

static bool is_finite(call *made, verdict *failure) {
    for (array_name array = U; array <= W; array++) {
        const size_t count = is_result(made, array) ? made->count : 0;
        for (size_t i = 0; i < count; i++)
            if (!isfinite(items_of(&made->after, array)[i].value))
                return BROKEN("%s gave %s = %g for %s; expected a finite number",
                              functions[made->function].name, array_names[array],
                              items_of(&made->after, array)[i].value, input_of(made, i).text);
    }
    return true;
}

#define CHECK_OF(name, holds, if_passed)                                                           \
    verdict name(subject *tested) { return hold_to(holds, tested, if_passed); }

CHECK_OF(check_stays_in_block, stays_in_block, "no write outside the block")
CHECK_OF(check_writes_all, writes_all, "every output is written")
CHECK_OF(check_keeps_input, keeps_input, "no input is changed")
CHECK_OF(check_call_state, keeps_state, "the floating-point state is left alone")
CHECK_OF(check_no_allocation, does_not_allocate, "block functions do not allocate")

/* Within the domain, `continuity` looks more closely. */
verdict check_finite(subject *tested) {
    verdict result = hold_to(is_finite, tested, "components are finite, at poles and seams too");
    const zone domain = domain_of(tested->codec);
    const zone outside = domain.z_max == 1 ? (zone){-1, domain.z_min} : (zone){domain.z_max, 1};
    const int rounds = outside.z_min == outside.z_max ? 0 : tested->is_first_form ? 64 : 1;
    uint64_t seed = tested->settings->seed;
    for (int round = 0; round < rounds && result.outcome == PASSED; round++) {
        normal normals[2048];
        random_normals(normals, COUNT_OF(normals), outside, &seed);
        holds_for(is_finite, tested->codec, (sample){normals, COUNT_OF(normals)}, NULL, &result);
    }
    return result;
}

verdict check_layout(subject *tested) {
    if (!npk_codec_instance(tested->codec)->quantizer)
        return verdict_of(SKIPPED, "the standard quantizer writes the codes");
    return hold_to(keeps_layout, tested, "no bit is set outside the layout");
}
