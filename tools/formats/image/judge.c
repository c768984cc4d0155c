/* Real maps are resized, blurred and compressed, so most of their texels may be short, and few need
 * be exact. A reading is doubted only for what filtering cannot do. */
#include "judge.h"

/* What a sample is like under one reading. But for the second, these are sums over the texels that
 * are not background. */
typedef struct {
    double count, background;
    double grey, negative, full_red, empty_blue, clear; /* by colour; clear is not opaque */
    double unit, wild, shorter, longer;                 /* by length */
    double x, y, z;                                     /* z as rebuilt from x and y */
    double blue, blue_z, z_z;                           /* blue without its sign */
    double degrees;                                     /* between the normal and the rebuilt one */
    double sloped, sloped_unit_if_halved, sloped_long_if_halved; /* if blue were z from 0 to 1 */
} survey;

static bool is_grey(map_colour c) {
    const float noise = 0.15f; /* of lossy compression */
    return fabsf(c.red - c.green) < noise && fabsf(c.green - c.blue) < noise;
}

static void count_texel(survey *s, map_colour c, normal n) {
    const float length = sqrtf(squared_length(n)), slope2 = n.x * n.x + n.y * n.y;
    const float z = rebuilt_z(n.x, n.y), halved = (n.z + 1) / 2;
    s->count++;
    s->grey += is_grey(c);
    s->negative += fminf(n.x, fminf(n.y, n.z)) < -0.25f;
    s->full_red += fabsf(c.red) > 0.9f;
    s->empty_blue += c.blue < -0.9f;
    s->clear += c.alpha < 0.9f;
    s->unit += fabsf(length - 1) < 0.05f;
    s->wild += length < 0.4f || length > 1.45f;
    s->shorter += length < 0.7f;
    s->longer += length > 1.1f;
    s->x += n.x;
    s->y += n.y;
    s->z += z;
    s->blue += fabsf(n.z);
    s->blue_z += (double)fabsf(n.z) * z;
    s->z_z += (double)z * z;
    s->degrees += fabsf(atan2f(sqrtf(slope2), n.z) - atan2f(sqrtf(slope2), z)) * (180 / M_PI);
    if (slope2 > 0.1f) {
        const float excess = sqrtf(slope2 + halved * halved) - 1;
        s->sloped++;
        s->sloped_unit_if_halved += fabsf(excess) < 0.015f && length < 0.985f;
        s->sloped_long_if_halved += excess >= 0.015f;
    }
}

static survey survey_of(const map_sample *sample, map_reading reading) {
    survey s = {0};
    for (size_t i = 0; i < sample->count; i++) {
        const map_colour c = colour_without_gamma(
            colour_in_range(sample->colours[i], sample->are_floats ? reading.range : RANGE_SIGNED),
            reading.gamma);
        const normal n = normal_of_colour(c, reading.channels);
        if (is_background(c, n, reading.channels))
            s.background++;
        else if (isfinite(squared_length(n)))
            count_texel(&s, c, n);
    }
    return s;
}

/* How far the mean normal leans. A map in tangent space is level on the whole. */
static double tilt_of(const survey *s) { return hypot(s->x, s->y) / s->count; }

/* Blue that is constant, a mask or a roughness does not fall where the map grows steep. Much
 * shipped art has white there, which engines take as it is, so a small difference passes. So
 * does a larger one where blue is low, since blurred noise is like that. */
static bool blue_ignores_slope(const survey *s) {
    const double covariance = s->blue_z - s->blue * s->z / s->count;
    const double variance = s->z_z - s->z * s->z / s->count;
    return covariance < 0.3 * variance + 1e-6 * s->count &&
           s->degrees > (s->blue > s->z ? 1 : 3) * s->count;
}

/* Blurring shortens texels too, but not by just this much. */
static bool blue_is_halved(const survey *s) {
    return s->sloped_unit_if_halved > 0.5 * s->sloped + 4 &&
           s->sloped_long_if_halved < 0.15 * s->sloped && s->degrees > 0.05 * s->count;
}

static bool three_channels_fit(const survey *s, map_reading reading, bool are_floats) {
    const double all = s->count;
    if (!reading.channels && s->full_red > 0.99 * all && s->clear > 0.5 * all && !are_floats)
        return false; /* DXT5nm, whose filler can pass for +x */
    /* Where nothing is steep, blue that is empty or a mask passes for -z. */
    if (s->unit > 0.99 * all && !blue_is_halved(s) &&
        (s->sloped > 0.5 * all || (are_floats && reading.range != RANGE_UNSIGNED)))
        return true;
    if (s->grey > 0.9 * all || s->longer > 0.5 * all || s->wild > 0.1 * all ||
        (tilt_of(s) > 0.4 && s->unit < 0.5 * all))
        return false;
    return reading.channels ||
           (s->shorter < 0.5 * all && !blue_ignores_slope(s) && !blue_is_halved(s));
}

static bool fits(const map_sample *sample, map_reading reading) {
    const survey s = survey_of(sample, reading);
    if (reading.channels <= CHANNELS_RGB)
        return s.count > 0 && three_channels_fit(&s, reading, sample->are_floats);
    return s.count > 0 && s.longer < 0.02 * s.count && tilt_of(&s) < 0.3 && s.z > 0.7 * s.count;
}

/* A float that is stored from 0 to 1 is seldom far below 0, and leans to +x and +y as it is. */
static bool seems_unsigned(const map_sample *sample, map_reading reading) {
    const survey s = survey_of(sample, reading);
    reading.range = RANGE_UNSIGNED;
    const survey widened = survey_of(sample, reading);
    return s.count > 0 && s.negative < 0.05 * s.count && widened.wild < 0.5 * widened.count;
}

typedef struct {
    map_reading reading;
    bool ag_fits_too;
} advice;

static bool find_channels(advice *found, const map_sample *sample, bool is_grey_map) {
    map_reading as_rg = found->reading, as_ag = as_rg, as_ra = as_rg;
    as_rg.channels = CHANNELS_RG, as_ag.channels = CHANNELS_AG, as_ra.channels = CHANNELS_RA;
    const bool ag = fits(sample, as_ag), other = fits(sample, is_grey_map ? as_ra : as_rg);
    if (ag || other)
        found->reading = !other ? as_ag : is_grey_map ? as_ra : as_rg;
    found->ag_fits_too = ag && other;
    return ag || other;
}

/* The first that fits of the readings that change only what is unstated. */
static bool find_reading(advice *found, const map_sample *sample, bool is_grey_map) {
    const map_reading stated = found->reading;
    const survey plain = survey_of(sample, stated);
    const bool may_have_gamma =
        !stated.gamma && (!sample->are_floats || stated.range == RANGE_UNSIGNED);
    const map_gamma gammas[] = {stated.gamma, GAMMA_SRGB, GAMMA_DARKENED};
    for (size_t i = 0; i < (may_have_gamma ? COUNT_OF(gammas) : 1); i++) {
        found->reading.gamma = gammas[i];
        const survey s = survey_of(sample, found->reading);
        if (i && tilt_of(&s) > tilt_of(&plain) && s.unit < 0.9 * s.count)
            continue;
        if (fits(sample, found->reading) ||
            (!stated.channels && find_channels(found, sample, is_grey_map)))
            return true;
    }
    found->reading = stated;
    return false;
}

/* For one flag: what is amiss, and the values that read the map right and as it is. */
typedef struct {
    const char *cause, *flag, *right, *as_it_is;
} doubt;

static doubt doubt_of_channels(const map_sample *sample, map_reading right) {
    const channels layout = right.channels;
    right.channels = CHANNELS_UNSTATED;
    const survey s = survey_of(sample, right);
    if (layout == CHANNELS_RA)
        return (doubt){"it is grey with alpha, which may be x and y", "channels", "ra", "rgb"};
    if (layout == CHANNELS_AG)
        return (doubt){"x seems to be in its alpha, as in a DXT5nm map", "channels", "ag", "rgb"};
    return (doubt){s.empty_blue == s.count
                       ? "its blue channel is empty, as for BC5 (or it holds codes, for unpack)"
                   : blue_is_halved(&s) ? "its blue channel holds z from 0 to 1, not from -1 to 1"
                                        : "its blue channel is not the z of its red and green",
                   "channels", "rg", "rgb"};
}

static char *message_of(const doubt *doubts, size_t count, bool ag_fits_too) {
    char *message;
    FILE *text = open_text(&message);
    for (size_t i = 0; i < count; i++)
        fprintf(text, "%s%s", i ? ", and " : "", doubts[i].cause);
    fputs(". Give", text);
    for (size_t i = 0; i < count; i++)
        fprintf(text, " --%s %s", doubts[i].flag, doubts[i].right);
    fputs(ag_fits_too ? " (or --channels ag, if x is in alpha); or" : "; or", text);
    for (size_t i = 0; i < count; i++)
        fprintf(text, " --%s %s", doubts[i].flag, doubts[i].as_it_is);
    fputs(" to take it as it is", text);
    fclose(text);
    return message;
}

static char *advise(const map_sample *sample, const normal_source *source, const advice *found) {
    const map_reading right = found->reading;
    doubt doubts[4];
    size_t count = 0;
    if (right.range != source->range)
        doubts[count++] = (doubt){"its values run from 0 to 1", "range", "unsigned", "signed"};
    if (right.gamma != source->gamma)
        doubts[count++] = right.gamma == GAMMA_SRGB
                              ? (doubt){"it was saved with sRGB gamma", "gamma", "srgb", "linear"}
                              : (doubt){"it was darkened, as if it had had sRGB gamma", "gamma",
                                        "darkened", "linear"};
    if (right.channels != source->channels)
        doubts[count++] = doubt_of_channels(sample, right);
    if (!source->background && !keeps_background(right, sample->are_floats) &&
        survey_of(sample, right).background > 0.01 * (double)sample->count)
        doubts[count++] = (doubt){"it has a transparent or blank background, which is not normals",
                                  "background", "flat", "keep"};
    return count ? message_of(doubts, count, found->ag_fits_too) : NULL;
}

static double share_of_grey(const map_sample *sample) {
    size_t grey = 0;
    for (size_t i = 0; i < sample->count; i++)
        grey += is_grey(sample->colours[i]);
    return (double)grey / (double)sample->count;
}

char *misreading(const map_sample *sample, const normal_source *source) {
    advice found = {.reading = {source->channels, source->range, source->gamma}};
    if (fits(sample, found.reading))
        return advise(sample, source, &found);
    if (sample->are_floats && !source->range) {
        if (survey_of(sample, found.reading).count == 0)
            return NULL; /* all invalid */
        found.reading.range = seems_unsigned(sample, found.reading) ? RANGE_UNSIGNED : 0;
    }
    const bool is_grey_map = share_of_grey(sample) > 0.995;
    if (find_reading(&found, sample, is_grey_map))
        return advise(sample, source, &found);
    if (source->channels || source->range || source->gamma)
        return found.reading.range != source->range ? advise(sample, source, &found) : NULL;
    return is_grey_map ? text_of(GREYSCALE_PROBLEM)
                       : text_of("its colours are not unit vectors, so it seems to be no normal "
                                 "map; --channels rgb takes it as it is");
}

bool is_surely_unsigned(const map_sample *sample, const normal_source *source) {
    const map_reading as_is = {source->channels, RANGE_UNSTATED, source->gamma};
    return survey_of(sample, as_is).negative == 0 && !fits(sample, as_is) &&
           fits(sample, (map_reading){source->channels, RANGE_UNSIGNED, source->gamma});
}

channels likely_channels(const map_sample *sample, channels usual, map_gamma gamma) {
    advice found = {.reading = {usual, RANGE_UNSTATED, gamma}};
    if (usual == CHANNELS_RG)
        return find_reading(&found, sample, false) ? usual : CHANNELS_UNSTATED;
    bool red_varies = false;
    for (size_t i = 1; i < sample->count; i++)
        red_varies |= sample->colours[i].red != sample->colours->red;
    const bool red_is_spare =
        usual == CHANNELS_AG &&
        (!red_varies || !fits(sample, (map_reading){.channels = CHANNELS_RG, .gamma = gamma}));
    return !fits(sample, (map_reading){.gamma = gamma}) &&
                   (red_is_spare || share_of_grey(sample) > 0.995) &&
                   find_reading(&found, sample, false)
               ? usual
               : CHANNELS_UNSTATED;
}
