#include "peer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

char *after_in_engines_page(const char *text, const char *heading) {
    char *page = read_file(scratch_text("%s/docs/reference/engines.md", source_dir), NULL);
    char *section = strstr(page, heading), *found = section ? strstr(section, text) : NULL;
    ck_assert_msg(found, "engines.md has no %s under %s", text, heading);
    return found + strlen(text);
}

void assert_errors_stated(char **cell, double mean, double largest) {
    const double stated_mean = strtod(*cell, cell), stated_largest = strtod(*cell + 1, cell);
    *cell += strlen(" |");
    ck_assert_msg(fabs(stated_mean / mean - 1) < 0.01 && fabs(stated_largest / largest - 1) < 0.02,
                  "engines.md says %g/%g, but they are %g/%g", stated_mean, stated_largest, mean,
                  largest);
}

double largest_gap(const normal *a, const normal *b, size_t count) {
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        const float gaps[] = {a[i].x - b[i].x, a[i].y - b[i].y, a[i].z - b[i].z};
        for (size_t c = 0; c < COUNT_OF(gaps); c++)
            if (!(fabsf(gaps[c]) <= largest))
                largest = isnan(gaps[c]) ? INFINITY : fabsf(gaps[c]);
    }
    return largest;
}

static void assert_same_codes(const npk_codec *codec, inputs given, const uint32_t *ours,
                              const uint32_t *theirs) {
    size_t differing = 0, last = 0;
    for (size_t i = 0; i < given.count; i++)
        if (ours[i] != theirs[i])
            differing++, last = i;
    const normal n = given.normals[last];
    ck_assert_msg(!differing, "%s on %s: %zu of %zu codes differ; (%a, %a, %a) gives %#x, not %#x",
                  npk_codec_spec(codec), npk_isa_name(npk_codec_instance(codec)->isa), differing,
                  given.count, n.x, n.y, n.z, ours[last], theirs[last]);
}

static void assert_matches_on(inputs given, peer engine, uint32_t width, double tolerance) {
    const size_t count = given.count;
    uint32_t *our_codes = scratch(count, sizeof(uint32_t)), *codes = scratch(count, sizeof *codes);
    normal *our_decoded = scratch(count, sizeof(normal)),
           *decoded = scratch(count, sizeof *decoded);
    for (size_t i = 0; i < count; i++) {
        codes[i] = engine.pack(given.normals[i], width);
        decoded[i] = engine.unpack(codes[i], width);
    }
    FOR_EACH_ISA(isa) {
        const npk_codec *codec = open_spec_on(isa, "%s:bits=%u", engine.codec, 2 * width);
        pack_codes(codec, our_codes, given.normals, count);
        assert_same_codes(codec, given, our_codes, codes);
        unpack_codes(codec, our_decoded, codes, count);
        const double gap = largest_gap(our_decoded, decoded, count);
        ck_assert_msg(gap <= tolerance, "%s on %s: decoded vectors differ by %g, over %g",
                      npk_codec_spec(codec), npk_isa_name(isa), gap, tolerance);
    }
}

void assert_matches(peer engine, uint32_t width, size_t random_count, uint32_t divisions,
                    double tolerance) {
    inputs given = unit_inputs(random_count, divisions);
    assert_matches_on(given, engine, width, tolerance);
    given.count -= random_count;
    stretch_inputs(given);
    assert_matches_on(given, engine, width, tolerance);
    free(given.normals);
}
