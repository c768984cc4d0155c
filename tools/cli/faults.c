#include "faults.h"

#include <inttypes.h>
#include <stdlib.h>

static bool faces_plus(const npk_codec *codec) { return npk_codec_request(codec)->facing > 0; }

void count_sides(faults *found, const coding *to, const void *items, size_t count, bool wanted) {
    const zone domain = domain_of(to->codec);
    const size_t step = floats_of(to);
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (domain.z_min <= -1 && domain.z_max >= 1 &&
            !(wanted && axis == npk_codec_axis(to->codec)))
            continue;
        const float *values = items;
        uint64_t ahead = 0, behind = 0;
        for (size_t i = axis; i < count * step; i += step) {
            ahead += values[i] > 0;
            behind += values[i] < 0;
        }
        found->ahead[axis] += ahead;
        found->behind[axis] += behind;
    }
}

uint64_t count_behind(const faults *found, const npk_codec *codec) {
    return (faces_plus(codec) ? found->behind : found->ahead)[npk_codec_axis(codec)];
}

typedef struct {
    const char *path;
    image_size size;
    uint64_t total;
} packed_file;

static void warn_of(const packed_file *file, const char *what, uint64_t count, uint64_t first,
                    const char *fault) {
    char place[64] = "";
    if (file->size.width)
        snprintf(place, sizeof place, " (column %" PRIu64 ", row %" PRIu64 ")",
                 first % file->size.width, first / file->size.width);
    if (count)
        warn_about(file->path,
                   "%" PRIu64 " of %" PRIu64 " %s %s %s; the first is at index %" PRIu64 "%s",
                   count, file->total, what, count == 1 ? "is" : "are", fault, first, place);
}

static bool is_too_many(uint64_t count, const npk_tally *tally) {
    return 100 * count > tally->count - tally->invalid;
}

/* The facing that has the fewest normals behind it, if it would do; otherwise another codec. */
static char *what_fits(const faults *found, const npk_codec *codec) {
    uint64_t fewest = UINT64_MAX;
    char sign = '+', name = 'z';
    for (uint32_t turn = 0; turn < 3; turn++) {
        const uint32_t axis = (npk_codec_axis(codec) + turn) % 3;
        const uint64_t ahead = found->ahead[axis], behind = found->behind[axis];
        const uint64_t lost = ahead < behind ? ahead : behind;
        if (ahead + behind > (found->tally.count - found->tally.invalid) / 2 && lost < fewest) {
            fewest = lost;
            sign = ahead >= behind ? '+' : '-';
            name = "xyz"[axis];
        }
    }
    const zone domain = domain_of(codec);
    const bool has_hemisphere = faces_plus(codec) ? domain.z_min <= 0 && domain.z_max >= 1
                                                  : domain.z_min <= -1 && domain.z_max >= 0;
    return has_hemisphere && fewest < UINT64_MAX && !is_too_many(fewest, &found->tally)
               ? text_of("add facing=%c%c to the spec", sign, name)
               : text_of("choose a codec for the whole sphere, such as oct");
}

static void judge_domain(const faults *found, const npk_codec *codec, const packed_file *file,
                         bool allows_outside) {
    const npk_tally *tally = &found->tally;
    const zone domain = domain_of(codec);
    char fault[200];
    snprintf(fault, sizeof fault,
             "outside the domain of %s, %g <= %c <= %g, and will come back wrong",
             npk_codec_scheme(codec)->name, domain.z_min + 0.0, "xyz"[npk_codec_axis(codec)],
             domain.z_max + 0.0);
    if (!allows_outside && is_too_many(tally->out_of_domain, tally)) {
        char *remedy = what_fits(found, codec);
        char *problem =
            text_of("%" PRIu64 " of %" PRIu64 " normals %s %s: %s, or give --allow-outside",
                    tally->out_of_domain, tally->count, tally->out_of_domain == 1 ? "is" : "are",
                    fault, remedy);
        free(remedy);
        reject_for(file->path, problem);
    }
    warn_of(file, "normals", tally->out_of_domain, tally->first_out_of_domain, fault);
}

void judge_faults(const faults *found, const coding *to, const char *path, image_size size,
                  bool allows_outside) {
    const npk_tally *tally = &found->tally;
    const packed_file file = {path, size, tally->count};
    const uint64_t invalid = to->uses_spare ? 0 : tally->invalid;
    if (invalid && invalid == tally->count)
        reject_for(path, text_of("it holds no normal: each is zero, NaN or infinite. If that is "
                                 "meant, give --spare"));
    char fault[200];
    snprintf(fault, sizeof fault, "invalid (zero, NaN or infinite), and packed as %c%c",
             faces_plus(to->codec) ? '+' : '-', "xyz"[npk_codec_axis(to->codec)]);
    warn_of(&file, "normals", invalid, tally->first_invalid, fault);
    warn_of(&file, "tangents", npk_invalid_tangents(tally), npk_first_invalid_tangent(tally),
            "invalid (zero, NaN, infinite or along the normal), and replaced");
    judge_domain(found, to->codec, &file, allows_outside);
}
