#include "tuning.h"

#include <stdlib.h>

#include <tools/base/child.h>
#include <tools/base/support.h>
#include <tools/base/target.h>

#include "lineup.h"

enum { STEPS = 16, ROUNDS = 4, UNCOVERED = 180 };

typedef struct {
    dataset trial;
    const extent *reach;
    char *best;
    double least;
} search;

/* The RMS is smooth, where a sample's largest error is not. A domain that falls short scores worse
 * than any error, by how far, which leads the search towards one that holds. */
static double score_of(const search *state, const char *spec) {
    send_to_parent(NULL, 0);
    npk_codec *codec = try_codec(spec);
    if (!codec)
        return INFINITY;
    const double outside = degrees_outside(state->reach, codec);
    const double score =
        outside > 0 ? UNCOVERED + outside : measure_errors(codec, &state->trial).rms_deg;
    npk_codec_close(codec);
    return score;
}

/* Three digits are enough, and make a spec that can be read. */
static bool improves(search *state, const npk_option *option, double value) {
    char text[32];
    snprintf(text, sizeof text, option->type == NPK_OPTION_INT ? "%.0f" : "%.3g", value);
    char *spec = spec_with(state->best, option->name, text);
    const double score = score_of(state, spec);
    const bool is_better = score < state->least;
    free(is_better ? state->best : spec);
    if (is_better)
        state->best = spec, state->least = score;
    return is_better;
}

/* Each round is a finer grid around the best so far. A positive range is stepped by factors. */
static void tune(search *state, const npk_option *option) {
    const bool by_factors = option->minimum > 0;
    double low = by_factors ? log(option->minimum) : option->minimum;
    double high = by_factors ? log(option->maximum) : option->maximum;
    double best = by_factors ? log(option->default_value) : option->default_value;
    for (int round = 0; round < ROUNDS && isfinite(high - low); round++) {
        const double step = (high - low) / STEPS;
        for (int i = 0; i <= STEPS; i++)
            if (improves(state, option, by_factors ? exp(low + i * step) : low + i * step))
                best = low + i * step;
        low = best - step;
        high = best + step;
    }
}

char *tuned_spec(const char *spec, const dataset *sample, const extent *reach) {
    npk_codec *codec = try_codec(spec);
    const npk_option *const *options = codec ? npk_codec_scheme(codec)->options : NULL;
    if (!options) {
        npk_codec_close(codec);
        return NULL;
    }
    const npk_request *own = npk_codec_request(codec);
    search state = {shaken_sample(sample, own->bits), reach, text_of("%s", spec), 0};
    const double untuned = state.least = score_of(&state, spec);
    for (size_t i = 0; options[i]; i++)
        if ((options[i]->type == NPK_OPTION_REAL || options[i]->type == NPK_OPTION_INT) &&
            own->options[i] == options[i]->default_value && !has_option(spec, options[i]->name))
            tune(&state, options[i]);
    /* A domain can be stretched to hold nearly any normals, and then serves none of them well. */
    const double bearable = 4 * bound_degrees(own->bits, WHOLE_SPHERE);
    free_dataset(&state.trial);
    npk_codec_close(codec);
    if (state.least < bearable && state.least < 0.95 * untuned)
        return state.best;
    free(state.best);
    return NULL;
}
