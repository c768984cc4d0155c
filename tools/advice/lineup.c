#include "lineup.h"

#include <stdio.h>
#include <stdlib.h>

#include <tools/base/catalog.h>
#include <tools/base/support.h>

#include "trial.h"

static char *spec_at_width(const char *spec, uint32_t bits) {
    char number[16];
    snprintf(number, sizeof number, "%u", bits);
    return spec_with(spec, "bits", number);
}

static char *spec_facing(const char *spec, facing towards) {
    return spec_with(spec, "facing", facing_name(towards));
}

/* Frees `spec`. NULL if it does not open. */
static npk_codec *try_spec(char *spec) {
    npk_codec *codec;
    open_target(&codec, config_path, spec, 0, NULL);
    free(spec);
    return codec;
}

npk_codec *open_at_width(const char *spec, uint32_t bits) {
    return try_spec(spec_at_width(spec, bits));
}

npk_codec *open_facing(const char *spec, int side) {
    return try_spec(spec_facing(spec, (facing){2, side}));
}

static void drop(contender dropped) {
    free(dropped.spec);
    npk_codec_close(dropped.codec);
}

/* Takes over both. */
static void set_form(contender *one, char *spec, npk_codec *codec) {
    drop(*one);
    one->spec = spec;
    one->codec = codec;
    one->stored_bits = stored_bits(codec);
}

void change_form(contender *one, const char *spec) {
    set_form(one, text_of("%s", spec), open_codec(spec));
}

/* Leaves `chosen` as it is, and returns false, if no form fits. */
static bool fit_to_budget(contender *chosen, uint32_t budget) {
    for (uint32_t bits = budget; bits >= 8; bits--) {
        if (!(npk_codec_scheme(chosen->codec)->widths & NPK_WIDTH(bits)))
            continue;
        npk_codec *tried = open_at_width(chosen->spec, bits);
        if (tried && stored_bits(tried) <= budget) {
            set_form(chosen, spec_at_width(chosen->spec, bits), tried);
            return true;
        }
        npk_codec_close(tried);
    }
    return false;
}

static void exercise(void *codec) { measure_accuracy(codec, WHOLE_SPHERE, 1024, 1); }

static void note_too_wide(lineup *field, const char *name) {
    char *longer = field->too_wide ? text_of("%s, %s", field->too_wide, name) : text_of("%s", name);
    free(field->too_wide);
    field->too_wide = longer;
}

static void append(lineup *field, contender chosen) {
    field->contenders = grow(field->contenders, field->count, sizeof chosen);
    field->contenders[field->count++] = chosen;
}

void add_contender(lineup *field, size_t entry_index, const char *spec) {
    contender chosen = {.entry = entry_index};
    change_form(&chosen, spec);
    append(field, chosen);
}

static void add(lineup *field, const char *spec, contender chosen, bool fits) {
    chosen.entry = field->entry_count;
    field->entries = grow(field->entries, field->entry_count, sizeof *field->entries);
    field->entries[field->entry_count++] =
        (entry){.spec = text_of("%s", spec), .codec = open_codec(spec), .may_turn = chosen.picked};
    if (!fits) {
        note_too_wide(field, spec);
        drop(chosen);
        return;
    }
    append(field, chosen);
}

void add_named(lineup *field, const char *spec) {
    contender chosen = {0};
    change_form(&chosen, spec);
    const bool fits =
        !field->budget || has_option(spec, "bits") || fit_to_budget(&chosen, field->budget);
    if (!fits && !field->forgives)
        stop("%s has no form that stores at most %u bits; `normpack info` lists its widths", spec,
             field->budget);
    const child_end end = trial_run(exercise, chosen.codec);
    if (*end.death)
        stop("%s %s; `normpack check` tells more", spec, end.death);
    add(field, spec, chosen, fits);
}

void add_picked(lineup *field, const char *spec) {
    contender chosen = {0};
    npk_codec *own = open_codec(spec);
    set_form(&chosen, spec_at_width(spec, npk_codec_request(own)->bits), own);
    chosen.picked = !(npk_codec_instance(own)->claims & NPK_CLAIM_FOREIGN_FORMAT);
    const bool fits = !field->budget || fit_to_budget(&chosen, field->budget);
    char *named = spec_facing(chosen.spec, facing_of(chosen.codec));
    free(chosen.spec);
    chosen.spec = named;
    const child_end end = trial_run(exercise, chosen.codec);
    if (*end.death) {
        warning("leaving out %s: it %s", spec, end.death);
        drop(chosen);
        return;
    }
    add(field, spec, chosen, fits);
}

void add_config(lineup *field) {
    char **entries = usable_entries();
    for (char **name = entries; *name; name++)
        add_picked(field, *name);
    free_texts(entries);
}

/* Each normal is moved by a few codes, so that landing on one by luck is no gain. */
static dataset shaken(const dataset *sample, uint32_t bits) {
    enum { COUNT = 4096 };
    const double reach = 3 * bound_degrees(bits, WHOLE_SPHERE);
    normal *normals = allocate(COUNT, sizeof *normals);
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT; i++) {
        const normal n = sample->normals[i % sample->count];
        normals[i] = normal_near(unit_normal(n.x, n.y, n.z), reach, WHOLE_SPHERE, &seed);
    }
    return dataset_of(DATA_FILE, NULL, normals, COUNT);
}

static bool clearly_gains(const npk_codec *own, const npk_codec *turned, const dataset *sample) {
    dataset trial = shaken(sample, npk_codec_request(own)->bits);
    const error_figures before = measure_errors(own, &trial),
                        after = measure_errors(turned, &trial);
    free_dataset(&trial);
    return after.mean_deg <= 0.75 * before.mean_deg && after.max_deg <= 1.05 * before.max_deg;
}

void turn_lineup(lineup *field, const dataset *data) {
    field->leaning = leaning_of(data);
    if (!field->leaning.sign)
        return;
    dataset sample = sample_of(data, 4096);
    for (contender *one = field->contenders; one < field->contenders + field->count; one++) {
        if (!one->picked || same_facing(facing_of(one->codec), field->leaning))
            continue;
        npk_codec *turned = try_spec(spec_facing(one->spec, field->leaning));
        field->entries[one->entry].is_turned = turned && clearly_gains(one->codec, turned, &sample);
        if (field->entries[one->entry].is_turned)
            set_form(one, spec_facing(one->spec, field->leaning), turned);
        else
            npk_codec_close(turned);
    }
    free_dataset(&sample);
}

void free_lineup(lineup *field) {
    for (size_t i = 0; i < field->count; i++)
        drop(field->contenders[i]);
    for (size_t i = 0; i < field->entry_count; i++) {
        free(field->entries[i].spec);
        npk_codec_close(field->entries[i].codec);
    }
    free(field->contenders);
    free(field->entries);
    free(field->too_wide);
}
