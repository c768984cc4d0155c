#include "lineup.h"

#include <stdio.h>
#include <stdlib.h>

#include <tools/base/catalog.h>
#include <tools/base/child.h>
#include <tools/base/support.h>

uint32_t stored_bits(const npk_codec *codec) {
    const npk_instance *instance = npk_codec_instance(codec);
    uint32_t bits = npk_codec_request(codec)->bits;
    for (uint32_t i = 0; i < instance->field_count; i++) {
        const uint32_t end = (uint32_t)instance->fields[i].shift + instance->fields[i].width;
        bits = end > bits ? end : bits;
    }
    return bits;
}

static char *spec_at_width(const char *spec, uint32_t bits) {
    char number[16];
    snprintf(number, sizeof number, "%u", bits);
    return spec_with(spec, "bits", number);
}

static char *spec_facing(const char *spec, int facing) {
    return spec_with(spec, "facing", facing > 0 ? "+z" : "-z");
}

/* Takes over `spec`. Its codec is NULL if it does not open. */
static contender try_spec(char *spec) {
    contender tried = {.spec = spec};
    open_target(&tried.codec, config_path, spec, 0, NULL);
    return tried;
}

static void drop(contender dropped) {
    free(dropped.spec);
    npk_codec_close(dropped.codec);
}

static npk_codec *codec_alone(contender tried) {
    free(tried.spec);
    return tried.codec;
}

npk_codec *open_at_width(const char *spec, uint32_t bits) {
    return codec_alone(try_spec(spec_at_width(spec, bits)));
}

npk_codec *open_facing(const char *spec, int facing) {
    return codec_alone(try_spec(spec_facing(spec, facing)));
}

/* Leaves `chosen` as it is, and returns false, if no form fits. */
static bool fit_to_budget(contender *chosen, uint32_t budget) {
    for (uint32_t bits = budget; bits >= 8; bits--) {
        if (!(npk_codec_scheme(chosen->codec)->widths & NPK_WIDTH(bits)))
            continue;
        const contender tried = try_spec(spec_at_width(chosen->spec, bits));
        if (tried.codec && stored_bits(tried.codec) <= budget) {
            drop(*chosen);
            *chosen = tried;
            return true;
        }
        drop(tried);
    }
    return false;
}

static void turn_to(contender *chosen, int facing) {
    contender tried = try_spec(spec_facing(chosen->spec, facing));
    drop(tried.codec ? *chosen : tried);
    if (tried.codec)
        *chosen = tried;
}

static void exercise(void *codec) { measure_accuracy(codec, WHOLE_SPHERE, 1024, 1); }

/* A plugin that opens may still crash, hang or print once it is given normals. */
static child_end try_in_child(npk_codec *codec) {
    child_end end = run_child(&(child_job){.work = exercise, .context = codec, .patience = 10});
    if (!*end.death && *end.printed) /* it would end up in the results */
        snprintf(end.death, sizeof end.death, "prints on stdout");
    return end;
}

static void add(lineup *field, contender chosen) {
    field->contenders = resize(field->contenders, field->count + 1, sizeof chosen);
    field->contenders[field->count++] = chosen;
}

void add_named(lineup *field, const char *spec) {
    contender chosen = {.codec = open_codec(spec), .spec = text_of("%s", spec)};
    const bool own_width = has_option(spec, "bits");
    if (field->budget && !own_width && !fit_to_budget(&chosen, field->budget))
        stop("%s has no form that stores at most %u bits; `normpack info` lists its widths", spec,
             field->budget);
    const child_end end = try_in_child(chosen.codec);
    if (*end.death)
        stop("%s %s; `normpack check` tells more", spec, end.death);
    add(field, chosen);
}

static void note_too_wide(lineup *field, const char *name) {
    char *longer = field->too_wide ? text_of("%s, %s", field->too_wide, name) : text_of("%s", name);
    free(field->too_wide);
    field->too_wide = longer;
}

void add_picked(lineup *field, const char *spec, int facing) {
    contender chosen = {.codec = open_codec(spec)};
    const npk_request own = *npk_codec_request(chosen.codec);
    chosen.spec = spec_at_width(spec, own.bits);
    if (field->budget && !fit_to_budget(&chosen, field->budget)) {
        note_too_wide(field, spec);
        drop(chosen);
        return;
    }
    turn_to(&chosen, facing ? facing : own.facing);
    const child_end end = try_in_child(chosen.codec);
    if (*end.death) {
        warning("leaving out %s: it %s", spec, end.death);
        drop(chosen);
        return;
    }
    chosen.picked = true;
    add(field, chosen);
}

void add_config(lineup *field, int facing) {
    char **entries = usable_entries();
    for (char **entry = entries; *entry; entry++)
        add_picked(field, *entry, facing);
    free_texts(entries);
}

void free_lineup(lineup *field) {
    for (size_t i = 0; i < field->count; i++)
        drop(field->contenders[i]);
    free(field->contenders);
    free(field->too_wide);
}
