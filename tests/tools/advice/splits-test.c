/* compare and bench with --tangent-bits. */
#include <tests/tools/formats/frames.h>

#include <math.h>

#include <jansson.h>

typedef struct {
    int bits, tangent_bits;
    double normal_max, tangent_max, tangent_mean;
} verdict;

static verdict best_of(const char *arguments) {
    json_t *root = json_loads(shell_ok("normpack compare --json %s", arguments), 0, NULL);
    verdict best;
    ck_assert(!json_unpack(root, "{s{si,si,sF,sF,sF}}", "best", "bits", &best.bits, "tangent_bits",
                           &best.tangent_bits, "max_deg", &best.normal_max, "tangent_max_deg",
                           &best.tangent_max, "tangent_mean_deg", &best.tangent_mean));
    json_decref(root);
    return best;
}

START_TEST(all_orientations_want_twenty_bits_and_eleven) {
    const verdict best = best_of("--tangent-bits auto --bits 32 --codec oct --codec hexband");
    ck_assert_int_eq(best.bits, 20);
    ck_assert_int_eq(best.tangent_bits, 11);
    ck_assert_double_eq_tol(best.normal_max, 0.1245, 0.001);
    ck_assert_double_eq_tol(best.tangent_max, 0.152, 0.001);
    ck_assert_double_eq_tol(best.tangent_mean, 0.0705, 0.001);
}

/* Flat ground has the same normal everywhere, and needs its bits for the tangents. */
START_TEST(the_split_follows_the_mesh_and_no_other_beats_it) {
    enum { COUNT = 1000 };
    tangent_frame *frames = scratch(COUNT, sizeof *frames);
    normal *normals = some_normals(COUNT, (zone){_i ? 1 : -1, 1});
    with_random_tangents(frames, normals, COUNT, &(uint64_t){1});
    write_file("a.f32", frames, COUNT * sizeof *frames);
    const verdict best = best_of("a.f32 --tangent-bits auto --bits 24 --codec oct");
    ck_assert_int_eq(best.bits + best.tangent_bits, 23);
    ck_assert(_i ? best.bits == 8 : best.bits >= 14);
    for (int bits = 8; bits <= 20; bits += 2) {
        const verdict one =
            best_of(scratch_text("a.f32 --codec oct:bits=%d --tangent-bits %d", bits, 23 - bits));
        const double margin =
            fmax(one.normal_max, one.tangent_max) - fmax(best.normal_max, best.tangent_max);
        ck_assert(bits == best.bits ? margin == 0 : margin > 0);
    }
}

START_TEST(the_table_counts_frames_and_names_the_flags) {
    write_text("a.txt", "0.6 0 0.8 0 1 0 -1\n0 0 1 0 0 2 1\n0 0 -1 3 4 5 1\n");
    const shell_result result = shell("normpack compare a.txt --tangent-bits 11 --bits 24");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.err, "1 of 3 frames is left out");
    assert_contains(result.out, "on 2 frames (1 mirrored) of a.txt\n");
    assert_contains(result.out, "\n12 + 11 + 1 ");
    assert_contains(result.out, "No form within 24 bits: ");
    assert_contains(result.out, " --tangent-bits 11\n");
}

START_TEST(what_does_not_fit_is_refused) {
    assert_refused("compare --tangent-bits auto --html a.html", "--html is for normals alone");
    assert_refused("compare --tangent-bits auto --max-error 1", "--max-error is for normals");
    assert_refused("compare --tangent-bits 9 --bits 16", "counts the whole frame");
    assert_refused("compare --tangent-bits 9 --codec oct:bits=24", "more than the 22 bits");
    assert_refused("compare --tangent-bits auto --codec cesium --bits 16", "more than the 13 bits");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, all_orientations_want_twenty_bits_and_eleven);
    tcase_add_loop_test(tests, the_split_follows_the_mesh_and_no_other_beats_it, 0, 2);
    tcase_add_test(tests, the_table_counts_frames_and_names_the_flags);
    tcase_add_test(tests, what_does_not_fit_is_refused);
}
