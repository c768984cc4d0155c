#include "forms.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/catalog.h>
#include <tools/base/support.h>
#include <tools/measure/shipped.h>

#include "trial.h"
#include "tuning.h"

enum { ZONE_SAMPLES = 4096 };

typedef struct {
    form_set *all;
    size_t entry;
    npk_registry *registry;
    char **adapted; /* the entry's spec as it is turned, and as it is tuned */
} opening;

static bool stores_plain_xy(const npk_codec *codec) {
    const float n[3] = {0.36f, -0.48f, 0.8f};
    float components[3] = {0};
    return npk_codec_instance(codec)->components == 2 &&
           same_facing(facing_of(codec), (facing){2, 1}) &&
           npk_encode(codec, components, 0, n, 0, 1, NULL) == NPK_OK &&
           hypotf(components[0] - n[0], components[1] - n[1]) < 1e-5f;
}

/* NULL if the codec refuses it. */
static form *add_form(const opening *job, const char *spec, bool is_adapted) {
    char *known_as = registry_spec(job->registry, spec, &(npk_error){0});
    npk_codec *codec = NULL;
    if (known_as)
        npk_codec_open(&codec, job->registry, known_as, NULL);
    free(known_as);
    if (!codec)
        return NULL;
    form_set *all = job->all;
    form *added = allocate(1, sizeof *added);
    *added = (form){
        .spec = text_of("%s", spec), .codec = codec, .entry = job->entry, .is_adapted = is_adapted};
    added->is_plain_xy = stores_plain_xy(codec);
    all->forms = grow(all->forms, all->count, sizeof(form *));
    return all->forms[all->count++] = added;
}

/* Blocks take only a codec's formula, so one form stands for all: the one most like their texels.
 */
static bool stands_for_blocks(const npk_codec *codec) {
    const npk_request *own = npk_codec_request(codec);
    const bool has_unorm = npk_codec_scheme(codec)->storages & NPK_STORAGE_UNORM;
    return own->bits == 16 && (own->storage == NPK_STORAGE_UNORM || !has_unorm) &&
           fits_in_blocks(codec);
}

static void add_with_variants(const opening *job, const char *spec, bool is_adapted) {
    form *plain = add_form(job, spec, is_adapted);
    if (!plain)
        return;
    /* In blocks, an engine's format would no longer be that engine's. */
    if (is_maps(job->all->data) &&
        !is_unasked_engine_format(&job->all->codecs->entries[job->entry]) &&
        stands_for_blocks(plain->codec)) {
        form *in_blocks = add_form(job, spec, is_adapted);
        if (in_blocks)
            in_blocks->is_in_blocks = true;
    }
    if (npk_codec_request(plain->codec)->precise || has_option(spec, "precise"))
        return;
    char *precise_spec = spec_with(spec, "precise", "true");
    form *precise = add_form(job, precise_spec, is_adapted);
    if (precise)
        precise->imprecise = plain;
    free(precise_spec);
}

/* What the spec or its section has chosen stays. A name gives the width, and what else differs. */
static void add_widths(const opening *job, const char *spec, bool is_adapted) {
    const npk_codec *given = job->all->codecs->entries[job->entry].codec;
    const npk_scheme *scheme = npk_codec_scheme(given);
    const npk_request *own = npk_codec_request(given);
    const bool keeps_width = has_option(spec, "bits");
    const bool keeps_storage =
        has_option(spec, "storage") || own->storage != (scheme->storages & -scheme->storages);
    const uint32_t other_storages = keeps_storage ? 0 : scheme->storages & ~own->storage;
    for (uint32_t bits = 32; bits >= 8; bits--) {
        if (keeps_width ? bits != own->bits : !(scheme->widths & NPK_WIDTH(bits)))
            continue;
        char *sized = keeps_width ? text_of("%s", spec) : spec_at_width(spec, bits);
        add_with_variants(job, sized, is_adapted);
        for (uint32_t storage = 1; storage <= other_storages; storage *= 2) {
            char *stored = spec_with(sized, "storage", storage_name(storage));
            if (storage & other_storages)
                add_with_variants(job, stored, is_adapted);
            free(stored);
        }
        free(sized);
    }
}

static void add_entry_forms(const opening *job) {
    add_widths(job, job->all->codecs->entries[job->entry].spec, false);
    for (char **spec = job->adapted; spec && *spec; spec++)
        add_widths(job, *spec, true);
}

static void take_spec(void *job, const void *spec, size_t size) {
    append_text(&((opening *)job)->adapted, text_of("%.*s", (int)size, (const char *)spec));
}

/* In a child, which sends the adapted specs and then runs every form. */
static void adapt_and_try(void *context) {
    opening *job = context;
    const form_set *all = job->all;
    const entry *given = &all->codecs->entries[job->entry];
    const facing leaning = all->codecs->leaning;
    if (leaning.sign && may_turn(given) && !same_facing(facing_of(given->codec), leaning))
        append_text(&job->adapted, spec_facing(given->spec, leaning));
    const scope own = all->data->origin == DATA_FILE ? ON_DATA : IN_ZONE;
    dataset sample = sample_of(own == ON_DATA ? all->data : &all->zone_sample, SHAKEN_NORMALS);
    char *tuned = tuned_spec(job->adapted ? *job->adapted : given->spec, &sample, &all->reach[own]);
    free_dataset(&sample);
    if (tuned)
        append_text(&job->adapted, tuned);
    for (char **spec = job->adapted; spec && *spec; spec++)
        send_to_parent(*spec, strlen(*spec));

    const size_t first = all->count;
    add_entry_forms(job);
    normal decoded[64];
    for (size_t i = first; i < all->count; i++)
        round_trip(all->forms[i]->codec, decoded, all->zone_sample.normals, COUNT_OF(decoded),
                   NULL);
}

static void add_entry_safely(form_set *all, size_t index) {
    const entry *given = &all->codecs->entries[index];
    opening job = {.all = all, .entry = index};
    npk_error error;
    if (open_target_registry(&job.registry, config_path, given->spec, 0, &error) != NPK_OK)
        stop("%s", error.message);
    const child_end end = trial_run(adapt_and_try, take_spec, &job);
    if (*end.death) {
        warning("the advice leaves out the other forms of %s: in one, it %s", given->spec,
                end.death);
        add_form(&job, given->fitted ? given->fitted_spec : given->spec, false);
    } else {
        add_entry_forms(&job);
    }
    free_texts(job.adapted);
    npk_registry_close(job.registry);
    all->as_given[index] =
        (form){.spec = given->fitted_spec, .codec = given->fitted, .entry = index};
}

/* Baking and resizing leave a few of a map's texels pointing into the surface. They count in the
 * errors, but do not make it an object-space map. */
static extent reach_of_files(const dataset *data, facing leaning) {
    extent reach = data->reach;
    if (!is_maps(data) || !leaning.sign || share_behind(data, leaning) > 0.005)
        return reach;
    if (leaning.sign > 0)
        reach.low[leaning.axis] = fmax(reach.low[leaning.axis], 0);
    else
        reach.high[leaning.axis] = fmin(reach.high[leaning.axis], 0);
    return reach;
}

form_set open_forms(const lineup *codecs, const dataset *data, camera eye) {
    const zone seen = data->origin == DATA_SCENE ? visible_zone(eye) : WHOLE_SPHERE;
    form_set all = {.codecs = codecs,
                    .data = data,
                    .eye = eye,
                    .zone = seen,
                    .zone_sample = zone_dataset(seen, ZONE_SAMPLES),
                    .reach = {[ON_DATA] = reach_of_files(data, codecs->leaning),
                              [IN_ZONE] = {{-1, -1, seen.z_min}, {1, 1, seen.z_max}}},
                    .as_given = allocate(codecs->count, sizeof(form))};
    for (size_t i = 0; i < codecs->count; i++)
        add_entry_safely(&all, i);
    return all;
}

void free_forms(form_set *all) {
    for (size_t i = 0; i < all->count; i++) {
        free(all->forms[i]->spec);
        npk_codec_close(all->forms[i]->codec);
        free(all->forms[i]);
    }
    free(all->forms);
    free(all->as_given);
    free_dataset(&all->zone_sample);
}
