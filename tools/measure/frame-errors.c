#include "frame-errors.h"

#include <stdlib.h>

#include <tools/base/support.h>
#include <tools/formats/io/coding.h>

#include "errors.h"

enum { SPHERE_FRAMES = 1 << 17, RUN = 512 };

/* By the rule of frame.h. */
static bool is_valid(tangent_frame one) {
    return has_direction(one.n) && has_direction(one.t) && isfinite(one.w) &&
           sin(degrees_between(one.n, one.t) * (M_PI / 180)) > 0x1p-16;
}

frame_set frame_set_of(tangent_frame *frames, size_t count) {
    frame_set set = {.frames = frames};
    for (size_t i = 0; i < count; i++) {
        if (is_valid(frames[i])) {
            set.mirrored += frames[i].w < 0;
            frames[set.count++] = frames[i];
        } else if (!set.invalid++) {
            set.first_invalid = i;
        }
    }
    return set;
}

frame_set sphere_frames(void) {
    normal *normals = allocate(SPHERE_FRAMES, sizeof *normals);
    tangent_frame *frames = allocate(SPHERE_FRAMES, sizeof *frames);
    uint64_t seed = 1;
    random_normals(normals, SPHERE_FRAMES, WHOLE_SPHERE, &seed);
    with_random_tangents(frames, normals, SPHERE_FRAMES, &seed);
    free(normals);
    frame_set set = frame_set_of(frames, SPHERE_FRAMES);
    set.is_sphere = true;
    return set;
}

double worst_of(const frame_figures *figures) {
    return fmax(figures->normal.max_deg, figures->tangent.max_deg);
}

static void add_error(angle_figures *figures, double error, size_t count) {
    figures->mean_deg += error / (double)count;
    figures->max_deg = fmax(figures->max_deg, error);
}

static void hunt(frame_figures *figures, const coding *how) {
    const accuracy found = measure_accuracy(how->codec, WHOLE_SPHERE, CLIMB_SAMPLES, 1);
    figures->normal.max_deg = fmax(figures->normal.max_deg, found.max_deg);
    figures->tangent.max_deg = fmax(
        figures->tangent.max_deg, hunt_tangent(how->frame, how->tangent_bits, found.worst).max_deg);
}

bool measure_frames(frame_figures *figures, const npk_codec *codec, uint32_t tangent_bits,
                    const frame_set *set, double limit_deg) {
    const coding how = open_coding((npk_codec *)codec, tangent_bits);
    npk_tally tally = {0};
    *figures = (frame_figures){0};
    for (size_t done = 0; done < set->count && worst_of(figures) <= limit_deg; done += RUN) {
        const size_t count = set->count - done < RUN ? set->count - done : RUN;
        const tangent_frame *given = set->frames + done;
        uint32_t codes[RUN];
        tangent_frame back[RUN];
        pack_items(&how, codes, given, count, &tally);
        unpack_items(&how, back, codes, count);
        for (size_t i = 0; i < count; i++) {
            add_error(&figures->normal, error_degrees(given[i].n, back[i].n), set->count);
            add_error(&figures->tangent,
                      error_degrees(across_normal(given[i].n, given[i].t), back[i].t), set->count);
        }
    }
    figures->out_of_domain = tally.out_of_domain;
    if (set->is_sphere && worst_of(figures) <= limit_deg)
        hunt(figures, &how);
    npk_frame_close(how.frame);
    return worst_of(figures) <= limit_deg;
}
