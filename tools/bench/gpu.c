#include "gpu.h"

#include <stdlib.h>

#include <configured.h>

#include <tools/base/text.h>

#ifdef HAVE_EGL
#include <normpack/shader.h>

#include "lighting.h"
#include <tools/conformance/gpu/pass.h>

static void print_heading(void) {
    printf("Decoding and lighting %dx%d pixels on ", FRAME_WIDTH, FRAME_HEIGHT);
    put_printable(gpu_name(), stdout);
    printf("\nMicroseconds a frame, and times the copy, with smooth and with random normals\n\n"
           "%-12s %9s %9s %6s %9s %6s  %s\n",
           "target", "copy", "smooth", "ratio", "random", "ratio", "codec");
}

static void report(json_t *rows, const npk_codec *codec, frame_times times) {
    const char *target = target_format(npk_shader_target(codec))->name;
    if (rows)
        json_array_append_new(rows, json_pack("{ss,ss,sf,sf,sf}", "spec", npk_codec_spec(codec),
                                              "target", target, "copy_us", times.copy, "smooth_us",
                                              times.smooth, "random_us", times.random));
    else
        printf("%-12s %9.1f %9.1f %6.2f %9.1f %6.2f  %s\n", target, times.copy, times.smooth,
               times.smooth / times.copy, times.random, times.random / times.copy,
               npk_codec_spec(codec));
}

int bench_gpu(npk_codec *const *codecs, size_t count, bool as_json) {
    if (gpu_problem())
        stop("%s", gpu_problem());
    json_t *rows = as_json ? json_array() : NULL;
    size_t timed = 0;
    for (size_t i = 0; i < count; i++) {
        char *snippet;
        npk_error error;
        if (npk_shader_text(&snippet, codecs[i], NPK_LANGUAGE_GLSL, NULL, &error) != NPK_OK) {
            warning("%s", error.message);
            continue;
        }
        show_progress(i, count, npk_codec_spec(codecs[i]));
        const frame_times times = time_lighting(codecs[i], snippet);
        clear_progress();
        npk_shader_free(snippet);
        if (!timed++ && !as_json)
            print_heading();
        report(rows, codecs[i], times);
    }
    if (!timed)
        stop("there is no shader to time");
    if (as_json)
        print_json(json_pack("{so,si,si,so}", "gpu", json_text(gpu_name()), "width", FRAME_WIDTH,
                             "height", FRAME_HEIGHT, "codecs", rows));
    return EXIT_SUCCESS;
}
#else
int bench_gpu(npk_codec *const *codecs, size_t count, bool as_json) {
    (void)codecs, (void)count, (void)as_json;
    stop("--gpu needs EGL, and this normpack was built without it (Debian: libegl1-mesa-dev)");
}
#endif
