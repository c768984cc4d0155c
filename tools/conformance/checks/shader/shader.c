/* The checks of a shader: those named `shader`, and the last few of those named `frame`. */
#include <stdlib.h>

#include <configured.h>
#include <normpack/shader.h>

#include "c-text.h"
#include "shader.h"

/* A plugin without a shader is valid; one whose source breaks the rules is not. */
static verdict get_snippet(char **snippet, const subject *tested, const char *prefix,
                           uint32_t tangent_bits) {
    const npk_shader_options options = {sizeof options, NPK_LANGUAGE_GLSL, .prefix = prefix,
                                        .tangent_bits = tangent_bits};
    npk_error error;
    const npk_status status = npk_shader_text_with(snippet, tested->as_given, &options, &error);
    if (status == NPK_ERROR_ARGUMENT) /* no room for a tangent */
        return verdict_of(SKIPPED, "%s", error.message);
    if (status != NPK_OK)
        return verdict_of(status == NPK_ERROR_NO_SHADER ? SKIPPED : FAILED, "%s", error.message);
    return verdict_of(PASSED, "has a shader");
}

#ifdef HAVE_EGL

#include "trial.h"
#include <tools/conformance/gpu/pass.h>

static verdict get_ready(char **snippet, const subject *tested, uint32_t tangent_bits) {
    const verdict found = get_snippet(snippet, tested, NULL, tangent_bits);
    return found.outcome == PASSED && gpu_problem() ? verdict_of(SKIPPED, "%s", gpu_problem())
                                                    : found;
}

static bool compiles(const char *preamble, const char *one, const char *other, compile_log *log) {
    char *source = text_of("%s%s%svoid main() {}\n", preamble, one, other);
    const GLuint shader = compile_shader(GL_FRAGMENT_SHADER, source, log);
    gl.DeleteShader(shader);
    free(source);
    return shader;
}

static bool gpu_takes_es(void) { return compiles(ES_PREAMBLE, "", "", &(compile_log){""}); }

static verdict check_compiles(subject *tested) {
    char *snippet, *twin = NULL;
    compile_log log;
    verdict result = get_ready(&snippet, tested, 0);
    if (result.outcome == PASSED && tested->is_first_form)
        result = get_snippet(&twin, tested, "twin_", 0);
    if (result.outcome == PASSED) {
        if (!compiles(DESKTOP_PREAMBLE, snippet, "", &log))
            result = verdict_of(FAILED, "as GLSL 3.30: %s", log.text);
        else if (twin && !compiles(DESKTOP_PREAMBLE, snippet, twin, &log))
            result = verdict_of(FAILED, "under two prefixes in one file: %s", log.text);
        else
            result = verdict_of(PASSED, "on %s", gpu_name());
    }
    npk_shader_free(twin);
    npk_shader_free(snippet);
    return result;
}

/* A software renderer takes a twentieth of a second to compile each program. Every form's own code
 * is run, but the library's way to and from a target only at the usual widths, and the widest. */
static bool tries_its_target(const subject *tested) {
    const npk_request *request = npk_codec_request(tested->as_given);
    return tested->settings->thorough || tested->is_first_form ||
           (!request->precise &&
            (request->bits == 16 || request->bits == 24 || is_widest(tested->as_given)));
}

typedef verdict trial_function(trial *run);

/* `second` may be NULL. */
static verdict run_trials(const subject *tested, const char *preamble, trial_function *first,
                          trial_function *second) {
    char *snippet;
    const uint32_t tangent_bits = first == try_frames ? tested->settings->tangent_bits : 0;
    verdict result = get_ready(&snippet, tested, tangent_bits);
    trial run = {tested->as_given, tested->settings, preamble, snippet,
                 .tangent_bits = tangent_bits};
    if (result.outcome == PASSED && first == try_from_target && !tries_its_target(tested))
        result = verdict_of(SKIPPED, "this form is run with --thorough, or if the spec gives it");
    if (result.outcome == PASSED)
        result = first(&run);
    if (result.outcome == PASSED && second) {
        const verdict more = second(&run);
        result = more.outcome == PASSED ? verdict_of(PASSED, "%s; %s", result.message, more.message)
                                        : more;
    }
    npk_shader_free(snippet);
    return result;
}

static verdict check_decode(subject *tested) {
    return run_trials(tested, DESKTOP_PREAMBLE, try_unpack, NULL);
}

static verdict check_encode(subject *tested) {
    return run_trials(tested, DESKTOP_PREAMBLE, try_pack, NULL);
}

static verdict check_target(subject *tested) {
    const verdict found = run_trials(tested, DESKTOP_PREAMBLE, try_from_target, try_to_target);
    const char *format = target_format(npk_shader_target(tested->as_given))->name;
    return found.outcome == SKIPPED ? found
                                    : verdict_of(found.outcome, "in %s: %s", format, found.message);
}

static verdict run_as_es(const subject *tested, trial_function *first, trial_function *second) {
    if (npk_codec_extension(tested->as_given, NPK_EXTENSION_SHADER) && !gpu_problem() &&
        !gpu_takes_es())
        return verdict_of(SKIPPED, "%s does not take GLSL ES 3.00", gpu_name());
    return run_trials(tested, ES_PREAMBLE, first, second);
}

static verdict check_es(subject *tested) { return run_as_es(tested, try_unpack, try_pack); }

/* Up to 16 bits, try_frames has every code already. */
static verdict check_frames(subject *tested) {
    const int width = __builtin_popcount(layout_mask(tested->as_given));
    const bool sweeps =
        width > 16 && (tested->settings->thorough
                           ? tested->is_first_form || !npk_codec_request(tested->as_given)->precise
                           : tested->is_first_form && width <= 24);
    return run_trials(tested, DESKTOP_PREAMBLE, try_frames, sweeps ? try_every_basis : NULL);
}

static verdict check_frames_es(subject *tested) { return run_as_es(tested, try_frames, NULL); }

#define ON_THE_GPU(check) check
#else
static verdict check_without_egl(subject *tested) {
    char *snippet;
    const verdict found = get_snippet(&snippet, tested, NULL, 0);
    npk_shader_free(snippet);
    return found.outcome == PASSED ? verdict_of(SKIPPED, "this normpack was built without EGL")
                                   : found;
}

#define ON_THE_GPU(check) check_without_egl
#endif

const check shader_checks[] = {
    {"shader-compiles", EACH_FORM, false, ON_THE_GPU(check_compiles)},
    {"shader-decode", EACH_FORM, false, ON_THE_GPU(check_decode)},
    {"shader-encode", EACH_FORM, false, ON_THE_GPU(check_encode)},
    {"shader-target", EACH_FORM, false, ON_THE_GPU(check_target)},
    {"shader-es", EACH_CODEC, false, ON_THE_GPU(check_es)},
    {"shader-c", EACH_CODEC, false, check_c_text},
    {0},
};

const check shader_frame_checks[] = {
    {"frame-shader", EACH_FORM, false, ON_THE_GPU(check_frames)},
    {"frame-es", EACH_CODEC, false, ON_THE_GPU(check_frames_es)},
    {"frame-c", EACH_CODEC, false, check_c_frames},
    {0},
};
