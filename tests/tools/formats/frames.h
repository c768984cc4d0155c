/* What the tests of frames in files share. */
#ifndef NORMPACK_TESTS_FILES_FRAMES_H
#define NORMPACK_TESTS_FILES_FRAMES_H

#include <tools/base/tangents.h>

#include <tests/tools/formats/mesh/meshes.h>

#define FRAMES "--codec oct:bits=22 --tangent-bits 9"

static const tangent_frame three_frames[] = {{{0.6f, 0, 0.8f}, {0, 1, 0}, 1},
                                             {{0, -1, 0}, {0.6f, 0, 0.8f}, -1},
                                             {{-0.48f, 0.64f, -0.6f}, {0.8f, 0.6f, 0}, -1}};

/* `input`, a file and any options, comes back as these frames. Returns what went to stderr. */
static inline char *assert_frames(const char *input, const tangent_frame *frames, size_t count,
                                  double degrees) {
    const shell_result result = shell("normpack pack " FRAMES " %s -o near.bin --index near.json &&"
                                      "normpack unpack --index near.json near.bin -o near.f32",
                                      input);
    ck_assert_msg(result.status == 0, "%s: exit %d: %s", input, result.status, result.err);
    size_t size;
    const tangent_frame *back = (const tangent_frame *)read_file("near.f32", &size);
    ck_assert_uint_eq(size, count * sizeof *back);
    for (size_t i = 0; i < count; i++)
        if (!(degrees_between(frames[i].n, back[i].n) < degrees &&
              degrees_between(frames[i].t, back[i].t) < degrees && frames[i].w == back[i].w))
            ck_abort_msg("%s: frame %zu differs", input, i);
    return result.err;
}

#endif
