#include "faults.h"

#include <inttypes.h>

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

/* The facing that leaves the fewest normals behind it, if that is far fewer than are lost now. */
static void suggest_facing(const faults *found, const npk_codec *codec) {
    const uint32_t own = npk_codec_axis(codec);
    uint32_t axis = own;
    uint64_t fewest = UINT64_MAX;
    bool is_plus = true;
    for (uint32_t turn = 0; turn < 3; turn++) {
        const uint32_t tried = (own + turn) % 3;
        const uint64_t ahead = found->ahead[tried], behind = found->behind[tried];
        if (ahead + behind > found->tally.count / 2 && (ahead < behind ? ahead : behind) < fewest) {
            axis = tried;
            is_plus = ahead >= behind;
            fewest = is_plus ? behind : ahead;
        }
    }
    const uint64_t lost = found->tally.out_of_domain;
    if (lost <= found->tally.count / 4 + 2 || fewest > lost / 3 ||
        (axis == own && is_plus == faces_plus(codec)))
        return;
    warning("most of them %s; try facing=%c%c",
            axis == own ? "point away from the codec" : "lie on one side of another axis",
            is_plus ? '+' : '-', "xyz"[axis]);
}

void warn_of_faults(const faults *found, const coding *to, const char *path, image_size size) {
    const npk_tally *tally = &found->tally;
    const packed_file file = {path, size, tally->count};
    const char axis = "xyz"[npk_codec_axis(to->codec)];
    char fault[200];
    snprintf(fault, sizeof fault, "invalid (zero, NaN or infinite), and packed as %c%c",
             faces_plus(to->codec) ? '+' : '-', axis);
    warn_of(&file, "normals", tally->invalid, tally->first_invalid, fault);
    warn_of(&file, "tangents", npk_invalid_tangents(tally), npk_first_invalid_tangent(tally),
            "invalid (zero, NaN, infinite or along the normal), and replaced");

    const zone domain = domain_of(to->codec);
    snprintf(fault, sizeof fault,
             "outside the domain of %s, %g <= %c <= %g, and will come back wrong",
             npk_codec_scheme(to->codec)->name, domain.z_min + 0.0, axis, domain.z_max + 0.0);
    warn_of(&file, "normals", tally->out_of_domain, tally->first_out_of_domain, fault);
    suggest_facing(found, to->codec);
}
