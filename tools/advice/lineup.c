#include "lineup.h"

#include <stdlib.h>

#include <tools/base/catalog.h>
#include <tools/base/support.h>

#include "figure.h"
#include "trial.h"

static bool is_engine_format(const entry *one) {
    return npk_codec_instance(one->codec)->claims & NPK_CLAIM_FOREIGN_FORMAT;
}

bool is_unasked_engine_format(const entry *one) {
    return one->source == FROM_CONFIG && is_engine_format(one);
}

bool may_turn(const entry *one) { return one->source != FROM_CODEC && !is_engine_format(one); }

char *spec_at_width(const char *spec, uint32_t bits) {
    char number[16];
    snprintf(number, sizeof number, "%u", bits);
    return spec_with(spec, "bits", number);
}

char *spec_facing(const char *spec, facing towards) {
    return spec_with(spec, "facing", facing_name(towards));
}

npk_codec *try_codec(const char *spec) {
    npk_codec *codec;
    open_target(&codec, config_path, spec, 0, NULL);
    return codec;
}

/* Takes over `spec`, which may be NULL. False if it does not open. */
static bool set_fitted(entry *one, char *spec) {
    free(one->fitted_spec);
    npk_codec_close(one->fitted);
    one->fitted_spec = spec;
    one->fitted = spec ? try_codec(spec) : NULL;
    return one->fitted;
}

static void fit_to_budget(entry *one, uint32_t budget) {
    for (uint32_t bits = budget; bits >= 8; bits--)
        if (npk_codec_scheme(one->codec)->widths & NPK_WIDTH(bits) &&
            set_fitted(one, spec_at_width(one->spec, bits)) && stored_bits(one->fitted) <= budget)
            return;
    set_fitted(one, NULL);
}

static void free_entry(entry *one) {
    set_fitted(one, NULL);
    free(one->spec);
    npk_codec_close(one->codec);
}

static void exercise(void *codec) { measure_accuracy(codec, WHOLE_SPHERE, 1024, 1); }

void add_entry(lineup *all, const char *spec, entry_source source) {
    entry one = {.spec = text_of("%s", spec), .codec = open_codec(spec), .source = source};
    const bool is_named = source == FROM_CODEC;
    if (all->budget && !(is_named && has_option(spec, "bits")))
        fit_to_budget(&one, all->budget);
    else
        set_fitted(&one, is_named ? text_of("%s", spec)
                                  : spec_at_width(spec, npk_codec_request(one.codec)->bits));
    if (one.fitted && !is_named)
        set_fitted(&one, spec_facing(one.fitted_spec, facing_of(one.codec)));
    const child_end end = trial_run(exercise, NULL, one.fitted ? one.fitted : one.codec);
    if (*end.death && is_named)
        stop("%s %s; `normpack check` tells more", spec, end.death);
    if (*end.death) {
        warning("leaving out %s: it %s", spec, end.death);
        free_entry(&one);
        return;
    }
    all->entries = grow(all->entries, all->count, sizeof one);
    all->entries[all->count++] = one;
}

void add_config(lineup *all) {
    char **names = usable_entries();
    for (char **name = names; *name; name++)
        add_entry(all, *name, FROM_CONFIG);
    free_texts(names);
}

static bool clearly_gains(const npk_codec *own, const npk_codec *turned, const dataset *data) {
    dataset trial = shaken_sample(data, npk_codec_request(own)->bits);
    const error_figures before = measure_errors(own, &trial),
                        after = measure_errors(turned, &trial);
    free_dataset(&trial);
    return after.mean_deg <= 0.75 * before.mean_deg && after.max_deg <= 1.05 * before.max_deg;
}

void turn_lineup(lineup *all, const dataset *data) {
    all->leaning = leaning_of(data);
    if (!all->leaning.sign)
        return;
    dataset sample = sample_of(data, SHAKEN_NORMALS);
    for (entry *one = all->entries; one < all->entries + all->count; one++) {
        if (!one->fitted || !may_turn(one) || same_facing(facing_of(one->codec), all->leaning))
            continue;
        char *spec = spec_facing(one->fitted_spec, all->leaning);
        npk_codec *turned = try_codec(spec);
        if (turned && clearly_gains(one->fitted, turned, &sample))
            set_fitted(one, spec);
        else
            free(spec);
        npk_codec_close(turned);
    }
    free_dataset(&sample);
}

char *too_wide_names(const lineup *all) {
    char *names = NULL;
    for (size_t i = 0; i < all->count; i++)
        if (!all->entries[i].fitted)
            append_to_list(&names, all->entries[i].spec);
    return names;
}

void free_lineup(lineup *all) {
    for (size_t i = 0; i < all->count; i++)
        free_entry(&all->entries[i]);
    free(all->entries);
}
