/* The rules of the batch calls, for frames. */
#include <fenv.h>
#include <pthread.h>

#include <tools/conformance/support/heap.h>

#include "frames.h"
#include <tests/core/pipeline/wall.h>

enum { MOST = 600, TANGENT_SIZE = 4 * sizeof(float) };

static const struct {
    const char *spec;
    uint32_t tangent_bits;
} forms[] = {{"oct:bits=8", 7},
             {"oct", 7},
             {"oct:bits=22", 9},
             {"hexband:bits=20,facing=+y", 11},
             {"cryengine3:precise=true", 5},
             {"xyz:bits=24,facing=-x", 7}};

typedef struct {
    tangent_frame *given, decoded[MOST];
    uint32_t codes[MOST];
} reference;

/* The scalar build, in one batch, says what every other way must give. */
static const reference *reference_for(int form) {
    reference *r = scratch(1, sizeof *r);
    npk_frame *scalar =
        frames_over(open_spec_on(NPK_ISA_SCALAR, "%s", forms[form].spec), forms[form].tangent_bits);
    r->given = random_frames(MOST);
    r->given[1].t = (normal){1e-40f, -1e-41f, 0};
    r->given[3].n = (normal){0, 0, -1};
    r->given[4].n = (normal){0, 1, 0};
    r->given[20].t.y = NAN;
    r->given[40].n.y = NAN;
    r->given[270].t = r->given[270].n;
    pack_frames(scalar, r->codes, r->given, MOST, NULL);
    unpack_frames(scalar, r->decoded, r->codes, MOST);
    npk_frame_close(scalar);
    return r;
}

static void try_layout(const npk_frame *format, const reference *r, size_t count,
                       const size_t gaps[3]) {
    const size_t sizes[] = {npk_frame_code_size(format), sizeof(normal), TANGENT_SIZE};
    size_t strides[3];
    char *in[3], *out[3];
    for (size_t k = 0; k < 3; k++) {
        strides[k] = sizes[k] + gaps[k];
        in[k] = k ? before_a_wall((count - 1) * strides[k] + sizes[k]) : NULL;
        out[k] = before_a_wall((count - 1) * strides[k] + sizes[k]);
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(in[1] + i * strides[1], &r->given[i].n, sizes[1]);
        memcpy(in[2] + i * strides[2], (const char *)&r->given[i] + sizes[1], sizes[2]);
    }
    npk_frame_pack(format, out[0], strides[0], (float *)in[1], strides[1], (float *)in[2],
                   strides[2], count, NULL);
    npk_frame_unpack(format, (float *)out[1], gaps[1] ? strides[1] : 0, (float *)out[2],
                     gaps[2] ? strides[2] : 0, out[0], gaps[0] ? strides[0] : 0, count);
    if (!holds(out[0], strides[0], r->codes, sizeof *r->codes, sizes[0], count) ||
        !holds(out[1], strides[1], &r->decoded->n, sizeof *r->decoded, sizes[1], count) ||
        !holds(out[2], strides[2], &r->decoded->t, sizeof *r->decoded, sizes[2], count))
        ck_abort_msg("%zu frames at strides %zu, %zu and %zu", count, strides[0], strides[1],
                     strides[2]);
}

START_TEST(strides_counts_and_instruction_sets_change_nothing) {
    static const size_t counts[] = {1, 15, 16, 17, 256, 257, MOST};
    static const size_t gaps[][3] = {{0, 0, 0}, {1, 4, 0}, {0, 0, 4}, {5, 20, 16}};
    const reference *r = reference_for(_i);
    for (int isa = 0; nth_isa(isa); isa++) {
        npk_frame *format =
            frames_over(open_spec_on(nth_isa(isa), "%s", forms[_i].spec), forms[_i].tangent_bits);
        for (size_t c = 0; c < COUNT_OF(counts); c++)
            for (size_t g = 0; g < COUNT_OF(gaps); g++)
                try_layout(format, r, counts[c], gaps[g]);
        npk_frame_close(format);
    }
}
END_TEST

typedef struct {
    const npk_frame *format;
    const reference *expected;
    int rounding;
    bool is_right;
} job;

static void *work_in_one_buffer(void *context) {
    job *own = context;
    struct {
        tangent_frame frame;
        uint32_t code;
    } vertices[MOST], *const v = vertices;
    fesetround(own->rounding);
    feclearexcept(FE_ALL_EXCEPT);
    const int64_t allocations = heap_so_far().allocations;
    own->is_right = true;
    for (int round = 0; round < 50; round++) {
        for (size_t i = 0; i < MOST; i++)
            v[i].frame = own->expected->given[i];
        npk_frame_pack(own->format, &v->code, sizeof *v, &v->frame.n.x, sizeof *v, &v->frame.t.x,
                       sizeof *v, MOST, NULL);
        npk_frame_unpack(own->format, &v->frame.n.x, sizeof *v, &v->frame.t.x, sizeof *v, &v->code,
                         sizeof *v, MOST);
        for (size_t i = 0; i < MOST; i++)
            own->is_right &= v[i].code == own->expected->codes[i] &&
                             same_bytes(&v[i].frame, &own->expected->decoded[i], sizeof v->frame);
    }
    own->is_right &= fegetround() == own->rounding && !fetestexcept(FE_ALL_EXCEPT) &&
                     heap_so_far().allocations == allocations;
    return NULL;
}

START_TEST(threads_in_any_rounding_mode_share_a_frame_and_allocate_nothing) {
    npk_frame *format = frames_over(open_spec("%s", forms[2].spec), forms[2].tangent_bits);
    job jobs[] = {{format, reference_for(2), FE_UPWARD, false},
                  {format, reference_for(2), FE_TOWARDZERO, false}};
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work_in_one_buffer, &jobs[i]), 0);
    for (size_t i = 0; i < 2; i++)
        ck_assert(pthread_join(threads[i], NULL) == 0 && jobs[i].is_right);
    npk_frame_close(format);
}
END_TEST

START_TEST(bad_arguments_write_nothing) {
    npk_frame *format = frames_over(open_spec("oct"), 7), *none = format;
    float n[8] = {0}, t[8] = {0}, *askew = (float *)((char *)t + 1);
    char codes[8] = {0};
    const npk_status refused[] = {
        npk_frame_open(NULL, open_spec("oct"), 7, NULL),
        npk_frame_open(&none, NULL, 7, NULL),
        npk_frame_pack(NULL, codes, 0, n, 0, t, 0, 1, NULL),
        npk_frame_pack(format, NULL, 0, n, 0, t, 0, 1, NULL),
        npk_frame_pack(format, codes, 2, n, 0, t, 0, 1, NULL),
        npk_frame_pack(format, codes, 0, n, 0, NULL, 0, 1, NULL),
        npk_frame_pack(format, codes, 0, n, 0, t, 12, 1, NULL),
        npk_frame_unpack(format, NULL, 0, t, 0, codes, 0, 1),
        npk_frame_unpack(format, n, 14, t, 0, codes, 0, 1),
        npk_frame_unpack(format, n, 0, askew, 0, codes, 0, 1),
        npk_frame_unpack(format, n, 0, t, 0, codes, 0, SIZE_MAX / 8),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        ck_assert_msg(refused[i] == NPK_ERROR_ARGUMENT, "call %zu", i);
    ck_assert(!none && n[2] == 0 && t[3] == 0 && !codes[0]);
    ck_assert_int_eq(npk_frame_pack(format, NULL, 0, NULL, 0, NULL, 0, 0, NULL), NPK_OK);
    ck_assert_int_eq(npk_frame_unpack(format, NULL, 0, NULL, 0, NULL, 0, 0), NPK_OK);
    npk_frame_close(format);
    npk_frame_close(NULL);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, strides_counts_and_instruction_sets_change_nothing, 0,
                        COUNT_OF(forms));
    tcase_add_test(tests, threads_in_any_rounding_mode_share_a_frame_and_allocate_nothing);
    tcase_add_test(tests, bad_arguments_write_nothing);
}
