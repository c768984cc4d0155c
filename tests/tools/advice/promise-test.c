/* Following the advice gives the error that it promised: with its own commands, and with its shader
 * under OpenGL ES 3.0. With $NORMPACK_ADVICE_FILES, every limit is tried on every input. */
#include <stdlib.h>

#include <tests/libs/shader/gpu.h>

#include "es3.h"
#include "results.h"
#include "samples.h"

/* A GPU's floats differ from the library's in their last bits. */
#define GPU_SLACK_DEG 5e-5

static bool can_draw;

typedef struct {
    const char *question;
    sample input;
    double promised;
    const npk_codec *codec;
    gpu_form form;
    /* The input and each normal's neighbour in it, to whole rows of an image. */
    normal *first, *second;
    size_t count;
} trial;

static void assert_within(const trial *run, const char *what, double found, double allowed) {
    if (getenv("NORMPACK_ADVICE_FILES"))
        printf("%s: %s %.5f of %.5f\n", run->question, what, found, allowed);
    ck_assert_msg(found <= allowed, "%s: %s is %g degrees off with %s, not %g", run->question, what,
                  found, npk_codec_spec(run->codec), allowed);
}

static double worse(double known, double degrees) {
    return isnan(degrees) ? 180 : fmax(known, degrees);
}

static double largest_error(const normal *exact, const normal *decoded, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = worse(largest, degrees_between(exact[i], decoded[i]));
    return largest;
}

static const char *output_of(const char *pattern) {
    return strtok(shell_ok("ls %s", pattern), "\n");
}

static void unpack_the_commands_codes(const trial *run, bool is_measured_here) {
    const sample *input = &run->input;
    if (input->path) {
        shell_ok("if [ -e *-codes.json ]; then normpack unpack --index *-codes.json *-codes.bin "
                 "-o back.f32; else normpack unpack *-codes.* -o back.f32; fi");
    } else {
        write_file("sphere.f32", input->normals, input->count * sizeof(normal));
        shell_ok("normpack pack --codec %s sphere.f32 -o sphere-codes.bin --index i.json && "
                 "normpack unpack --index i.json sphere-codes.bin -o back.f32",
                 npk_codec_spec(run->codec));
    }
    size_t size;
    const normal *back = (const void *)read_file("back.f32", &size);
    ck_assert_uint_eq(size, input->count * sizeof *back);
    const double found = largest_error(input->normals, back, input->count);
    assert_within(run, "a round trip", found, run->promised + 1e-5); /* our floats of a map */
    /* Nor is the promise loose. */
    if (is_measured_here)
        ck_assert_double_ge(found + 1e-5, (input->path ? 1 : 0.85) * run->promised);
}

/* Neighbours are normals up to two errors apart, which is as far as a code is from the next. */
static void check_mixes(const trial *run, const normal *mixed, double allowed) {
    double near = 0, astray = 0;
    size_t neighbours = 0;
    for (size_t i = 0; i < run->count; i++) {
        const normal a = run->first[i], b = run->second[i];
        const double apart = degrees_between(a, b), s = SECOND_SHARE;
        astray = worse(worse(astray, degrees_between(mixed[i], a) - apart),
                       degrees_between(mixed[i], b) - apart);
        if (apart > 2 * run->promised)
            continue;
        neighbours++;
        near = worse(near, degrees_between(mixed[i],
                                           unit_normal(a.x + s * (b.x - a.x), a.y + s * (b.y - a.y),
                                                       a.z + s * (b.z - a.z))));
    }
    ck_assert_uint_gt(neighbours, 0);
    assert_within(run, "a mix of neighbours", near, allowed + GPU_SLACK_DEG);
    assert_within(run, "any mix", astray, allowed + GPU_SLACK_DEG);
}

static void draw(const trial *run, bool mixes) {
    const normal *drawn = draw_through(run->form, run->first, NULL, run->count);
    assert_within(run, "the target", largest_error(run->first, drawn, run->count),
                  run->promised + GPU_SLACK_DEG);
    if (mixes) /* which rounds once more */
        check_mixes(run, draw_through(run->form, run->first, run->second, run->count),
                    2 * run->promised);
}

static void upload(const trial *run, bool mixes) {
    uint32_t *codes = scratch(run->count + 1, sizeof *codes);
    pack_codes(run->codec, codes, run->first, run->count + 1);
    code_reading *between = strstr(run->question, "--use vertex") ? fetch_between : sample_between;
    const normal *read = between(run->form, codes, codes, run->count);
    assert_within(run, "an upload", largest_error(run->first, read, run->count),
                  run->promised + GPU_SLACK_DEG);
    if (mixes)
        check_mixes(run, between(run->form, codes, codes + 1, run->count), run->promised);
}

/* Returns the recommendation, which lasts until the next. */
static const json_t *follow_advice(sample input, const char *flags) {
    trial run = {.question = scratch_text(
                     "%s %s", input.path ? scratch_text("'%s'", input.path) : "", flags),
                 .input = input};
    const json_t *answer = json_object_get(compare("%s", run.question), "recommended");
    run.promised = number_at(answer, "max_deg");
    run.codec = open_spec("%s", text_at(answer, "spec"));
    const json_t *commands = json_object_get(answer, "commands");
    ck_assert_uint_eq(json_array_size(commands), 2);
    shell_ok("rm -f *-codes.* *.glsl; %s && %s", json_string_value(json_array_get(commands, 0)),
             json_string_value(json_array_get(commands, 1)));
    const bool is_drawn = strstr(flags, "gbuffer");
    const bool mixes = strstr(flags, "--blend") || strstr(flags, "texture");
    ck_assert(!npk_codec_request(run.codec)->precise || !is_drawn);
    unpack_the_commands_codes(&run, !is_drawn || !input.path);
    /* ES 3.0 has no BC5. */
    if (!can_draw || (strstr(flags, "storage") && !mixes) ||
        !strcmp(text_at(answer, "target"), "BC5"))
        return answer;

    run.form = (gpu_form){text_at(answer, "target"), read_file(output_of("*.glsl"), NULL)};
    run.count = (input.count + ES3_ROW - 1) / ES3_ROW * ES3_ROW;
    run.first = scratch(run.count + 1, sizeof(normal));
    run.second = run.first + 1;
    for (size_t i = 0; i <= run.count; i++)
        run.first[i] = input.normals[i < input.count ? i : input.count - 1];
    (is_drawn ? draw : upload)(&run, mixes);
    return answer;
}

static const char *const uses[] = {"gbuffer", "gbuffer --blend", "vertex",         "vertex --blend",
                                   "texture", "storage",         "storage --blend"};

START_TEST(each_use_keeps_its_promise) {
    static const char *const limits[] = {"", "--max-error 0.1", "--bits 32"};
    sample input;
    for (size_t i = 0; sample_at(i, &input); i++)
        for (size_t limit = 0; limit < COUNT_OF(limits); limit++)
            if (getenv("NORMPACK_ADVICE_FILES") || limit == (i + (size_t)_i) % COUNT_OF(limits))
                follow_advice(input, scratch_text("--use %s %s", uses[_i], limits[limit]));
}
END_TEST

static const struct {
    sample_kind sample;
    const char *flags, *target;
} rarer_targets[] = {
    {MESH, "--use gbuffer --bits 8", "R8"},
    {MESH, "--use gbuffer --codec meshopt:bits=16", "R16UI"},
    {MESH, "--use gbuffer --codec godot", "R32UI"},
    {MESH, "--use gbuffer --blend --codec xyz:bits=24", "RGBA8"},
    {SPHERE, "--use gbuffer --max-error 0.25", "RGB10_A2"},
    {STEEP, "--use texture", "BC5"},
    {STEEP, "--use texture --codec hemioct:bits=20", "RGB10_A2"},
};

START_TEST(so_does_each_kind_of_target) {
    for (size_t i = 0; i < COUNT_OF(rarer_targets); i++) {
        const sample input = generated(rarer_targets[i].sample);
        ck_assert_str_eq(text_at(follow_advice(input, rarer_targets[i].flags), "target"),
                         rarer_targets[i].target);
    }
}
END_TEST

void add_tests(TCase *tests) {
    can_draw = has_gpu();
    tcase_add_loop_test(tests, each_use_keeps_its_promise, 0, COUNT_OF(uses));
    tcase_add_test(tests, so_does_each_kind_of_target);
}
