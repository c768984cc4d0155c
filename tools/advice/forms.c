#include "forms.h"

#include <stdlib.h>

#include <tools/base/catalog.h>
#include <tools/base/support.h>

#include "trial.h"

enum { CLIMB_SAMPLES = 16384 };

form_set form_set_of(const lineup *field, const dataset *data, camera eye) {
    form_set all = {.field = field,
                    .data = data,
                    .zone = data->origin == DATA_SCENE ? visible_zone(eye) : WHOLE_SPHERE,
                    .lists = allocate(field->entry_count, sizeof *all.lists)};
    all.samples[IN_ZONE] = zone_dataset(all.zone, LARGEST_SAMPLE / 2);
    all.samples[IN_ZONE].origin = DATA_FILE; /* the climbing is done here, and within the zone */
    if (data->origin == DATA_FILE)
        all.samples[ON_DATA] = sample_of(data, LARGEST_SAMPLE);
    return all;
}

static void free_forms(form_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->forms[i].spec);
        npk_codec_close(list->forms[i].codec);
    }
    free(list->forms);
}

void free_form_set(form_set *all) {
    for (size_t i = 0; i < all->field->entry_count; i++)
        for (size_t kind = 0; kind < 4; kind++)
            free_forms(&all->lists[i][kind / 2][kind % 2]);
    free(all->lists);
    for (size_t on = 0; on < GROUNDS; on++)
        free_dataset(&all->samples[on]);
}

/* ---- Opening ---- */

typedef struct {
    const lineup *field;
    size_t entry;
    bool precise, turned;
    npk_registry *registry;
    form_list *list;
} opening;

static void set_option(char **spec, const char *key, const char *value) {
    char *changed = spec_with(*spec, key, value);
    free(*spec);
    *spec = changed;
}

/* Takes over `spec`. False if the codec refuses it. */
static bool add_form(const opening *job, char *spec) {
    char *known_as = registry_spec(job->registry, spec, &(npk_error){0});
    npk_codec *codec = NULL;
    if (known_as)
        npk_codec_open(&codec, job->registry, known_as, NULL);
    free(known_as);
    if (!codec) {
        free(spec);
        return false;
    }
    form_list *list = job->list;
    list->forms = grow(list->forms, list->count, sizeof *list->forms);
    list->forms[list->count++] = (form){.spec = spec, .codec = codec, .entry = job->entry};
    return true;
}

/* Names only what differs from the entry, and the width. */
static char *spec_of_form(const opening *job, uint32_t bits, uint32_t storage, bool precise) {
    const entry *given = &job->field->entries[job->entry];
    char *spec = text_of("%s", given->spec), *width = text_of("%u", bits);
    if (!has_option(spec, "bits"))
        set_option(&spec, "bits", width);
    free(width);
    if (storage != npk_codec_request(given->codec)->storage)
        set_option(&spec, "storage", storage_name(storage));
    if (precise)
        set_option(&spec, "precise", "true");
    if (job->turned)
        set_option(&spec, "facing", facing_name(job->field->leaning));
    return spec;
}

static void open_forms(const opening *job) {
    const entry *given = &job->field->entries[job->entry];
    const npk_scheme *scheme = npk_codec_scheme(given->codec);
    const npk_request *own = npk_codec_request(given->codec);
    const uint64_t widths = has_option(given->spec, "bits") ? NPK_WIDTH(own->bits) : scheme->widths;
    const bool has_chosen_storage = has_option(given->spec, "storage") ||
                                    own->storage != (scheme->storages & -scheme->storages);
    const uint32_t storages = has_chosen_storage ? own->storage : scheme->storages;
    const bool precise = job->precise && !own->precise && !has_option(given->spec, "precise");
    for (uint32_t bits = 32; bits >= 8; bits--) {
        for (uint32_t storage = !!storages; widths & NPK_WIDTH(bits); storage *= 2) {
            const bool is_offered =
                (storage & storages) == storage && (storage != NPK_STORAGE_HALF || bits == 32);
            if (is_offered && !add_form(job, spec_of_form(job, bits, storage, precise)) && precise)
                add_form(job, spec_of_form(job, bits, storage, false));
            if (storage * 2 > storages || !storage)
                break;
        }
    }
}

static void try_forms(void *context) {
    const opening *job = context;
    open_forms(job);
    normal normals[64];
    for (size_t i = 0; i < job->list->count; i++) {
        random_normals(normals, COUNT_OF(normals), WHOLE_SPHERE, &(uint64_t){1});
        round_trip(job->list->forms[i].codec, normals, normals, COUNT_OF(normals), NULL);
    }
}

const form_list *forms_of(form_set *all, size_t entry_index, bool precise, bool turned) {
    form_list *list = &all->lists[entry_index][precise][turned];
    if (list->is_open)
        return list;
    list->is_open = true;
    const lineup *field = all->field;
    const char *spec = field->entries[entry_index].spec;
    opening job = {field, entry_index, precise, turned, NULL, list};
    npk_error error;
    if (open_target_registry(&job.registry, config_path, spec, 0, &error) != NPK_OK)
        stop("%s", error.message);
    const child_end end = trial_run(try_forms, &job);
    if (*end.death)
        warning("the advice leaves out the other forms of %s: in one, it %s", spec, end.death);
    else
        open_forms(&job);
    for (size_t i = 0; *end.death && i < field->count; i++)
        if (field->contenders[i].entry == entry_index)
            add_form(&job, text_of("%s", field->contenders[i].spec));
    npk_registry_close(job.registry);
    return list;
}

/* ---- Measuring ---- */

ground ground_for(const form_set *all, purpose wanted) {
    return all->data->origin == DATA_FILE && wanted.use != USE_GBUFFER ? ON_DATA : IN_ZONE;
}

extent reach_of(const form_set *all, ground on) {
    return on == ON_DATA ? all->data->reach
                         : (extent){{-1, -1, all->zone.z_min}, {1, 1, all->zone.z_max}};
}

/* Up to eight digits, so that an error which is printed and then asked for is met. */
static double rounded_up(double degrees) {
    const double scale = degrees > 1e-12 ? pow(10, 7 - floor(log10(degrees))) : 1e12;
    return ceil(degrees * scale) / scale;
}

/* Steps of a prime visit every batch once, and the first few are from all over the file. */
static void refine_on_data(const dataset *data, const npk_codec *codec, estimate *largest) {
    const uint64_t count = batch_count(data), stride = 2654435761u % count;
    const size_t end = 2 * largest->steps + 1;
    for (; largest->steps < end && largest->steps < count; largest->steps++)
        largest->degrees = largest_error_in(codec, data, (size_t)(largest->steps * stride % count),
                                            largest->degrees);
    largest->is_final = largest->steps == count;
}

/* A search can fall a little short of the largest error, and a claim cannot. But a claim is for the
 * whole domain, and may be loose. */
static void refine_in_zone(const form_set *all, const npk_codec *codec, estimate *largest) {
    if (largest->steps++ == 0) {
        largest->degrees = largest_error_in(codec, &all->samples[IN_ZONE], 0, 0);
        return;
    }
    const double found =
        fmax(largest->degrees, measure_accuracy(codec, all->zone, CLIMB_SAMPLES, 1).max_deg);
    const double claimed = npk_codec_instance(codec)->max_error_deg;
    largest->degrees =
        claimed >= found && claimed <= 1.1 * found ? claimed : fmin(1.02 * found, 180);
    largest->is_final = true;
}

void refine(const form_set *all, form *one, ground on) {
    estimate *largest = &one->largest[on];
    if (on == ON_DATA)
        refine_on_data(all->data, one->codec, largest);
    else
        refine_in_zone(all, one->codec, largest);
    if (largest->is_final)
        largest->degrees = rounded_up(largest->degrees);
}

bool stays_within(const form_set *all, form *one, ground on, double degrees) {
    while (!one->largest[on].is_final && one->largest[on].degrees <= degrees)
        refine(all, one, on);
    return one->largest[on].degrees <= degrees;
}

error_figures sampled_errors(const form_set *all, form *one, ground on) {
    if (!one->is_sampled[on])
        one->sampled[on] = measure_errors(one->codec, &all->samples[on]);
    one->is_sampled[on] = true;
    return one->sampled[on];
}
