#include "facing.h"

static float coordinate_of(normal n, uint32_t axis) {
    return axis == 0 ? n.x : axis == 1 ? n.y : n.z;
}

facing facing_of(const npk_codec *codec) {
    return (facing){npk_codec_axis(codec), npk_codec_request(codec)->facing};
}

const char *facing_name(facing towards) {
    static const char *const names[3][2] = {{"+x", "-x"}, {"+y", "-y"}, {"+z", "-z"}};
    return names[towards.axis][towards.sign < 0];
}

bool lies_in_front(const extent *reach, facing towards) {
    return towards.sign > 0 ? reach->low[towards.axis] >= 0 : reach->high[towards.axis] <= 0;
}

static double latitude(double height) { return asin(fmax(-1, fmin(height, 1))) * (180 / M_PI); }

double degrees_outside(const extent *reach, const npk_codec *codec) {
    const zone domain = domain_of(codec);
    const uint32_t axis = npk_codec_axis(codec);
    return fmax(latitude(domain.z_min) - latitude(reach->low[axis]),
                latitude(reach->high[axis]) - latitude(domain.z_max));
}

double share_behind(const dataset *data, facing towards) {
    dataset sample = sample_of(data, LARGEST_SAMPLE);
    double behind = 0;
    for (size_t i = 0; i < sample.count; i++)
        behind += (float)towards.sign * coordinate_of(sample.normals[i], towards.axis) < 0;
    free_dataset(&sample);
    return behind / (double)sample.count;
}

facing leaning_of(const dataset *data) {
    if (data->origin != DATA_FILE) /* the scene faces its camera, however much floor is in view */
        return (facing){2, data->origin == DATA_SCENE ? -1 : 0};
    dataset sample = sample_of(data, LARGEST_SAMPLE);
    facing best = {2, 0};
    size_t fewest = sample.count / 10 + 1;
    double highest = -INFINITY;
    for (uint32_t i = 0; i < 6; i++) {
        const facing towards = {2 - i / 2, i % 2 ? -1 : 1};
        /* One more, for any that the sample has missed. */
        size_t behind = !lies_in_front(&data->reach, towards);
        double height = 0;
        for (const normal *n = sample.normals; n < sample.normals + sample.count; n++) {
            const double own = towards.sign * (coordinate_of(*n, towards.axis) / length_of(*n));
            behind += own < 0;
            height += own;
        }
        if (behind < fewest || (behind == fewest && height > highest))
            best = towards, fewest = behind, highest = height;
    }
    free_dataset(&sample);
    return best;
}
