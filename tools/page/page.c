/* The page is page/page.html with a report in JSON, from which its scripts build what is shown. */
#include "page.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/catalog.h>
#include <tools/measure/timing.h>

#include "atlas.h"
#include "gallery.h"
#include "snippets.h"
#include <tools/advice/advice.h>

enum { MOST_BYTES = 7800000, TIMED_NORMALS = 2048, LONGEST_DESCRIPTION = 400 };
#define JSON_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(9))

static const unsigned char page_template[] = {
#include <tools/page/web/page.inc>
    0};

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static int size_of(const json_t *form) {
    return (int)json_integer_value(json_object_get(form, "stored_bits"));
}

/* Every member of the arrays that each of `objects` has under `key`. Releases `objects`. */
static json_t *all_under(json_t *objects, const char *key) {
    json_t *members = json_array();
    for (size_t i = 0; i < json_array_size(objects); i++)
        json_array_extend(members, json_object_get(json_array_get(objects, i), key));
    json_decref(objects);
    return members;
}

static char *shader_label(const json_t *answer) {
    return text_of("%s %d", text_at(answer, "name"), !text_at(answer, "shader_target"));
}

/* Widths of the same bytes run the same code. */
static char *speed_label(const json_t *form) {
    char bytes[24];
    snprintf(bytes, sizeof bytes, "%d", (size_of(form) + 7) / 8);
    return spec_with(text_at(form, "name"), "bits", bytes);
}

/* The last of each label. Each of `forms` gets the index of its own under `key`. Releases them. */
static json_t *distinct(json_t *forms, char *(*label_of)(const json_t *), const char *key) {
    json_t *found = json_array(), *places = json_object();
    for (size_t i = json_array_size(forms); i--;) {
        json_t *form = json_array_get(forms, i);
        char *label = label_of(form);
        if (!json_object_get(places, label)) {
            json_object_set_new(places, label, json_integer((json_int_t)json_array_size(found)));
            json_array_append(found, form);
        }
        json_object_set(form, key, json_object_get(places, label));
        free(label);
    }
    json_decref(places);
    json_decref(forms);
    return found;
}

/* The batch stays in the cache, so that memory does not hide the differences. Releases `forms`. */
static json_t *speeds_json(json_t *forms, const dataset *data) {
    const size_t count = json_array_size(forms);
    dataset sample = sample_of(data, TIMED_NORMALS);
    normal *normals = allocate(TIMED_NORMALS, sizeof *normals);
    for (size_t i = 0; i < TIMED_NORMALS; i++)
        normals[i] = sample.normals[i % sample.typical];
    npk_codec **codecs = allocate(count, sizeof(npk_codec *));
    for (size_t i = 0; i < count; i++)
        codecs[i] = open_codec(text_at(json_array_get(forms, i), "name"));
    speed *speeds = allocate(count, sizeof *speeds);
    show_progress(0, 1, "timing");
    if (count)
        time_codecs(speeds, codecs, count, normals, TIMED_NORMALS, 0.1);
    json_t *timed = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(timed, json_pack("{sf,sf}", "pack_ns", speeds[i].pack_ns, "unpack_ns",
                                               speeds[i].unpack_ns));
        npk_codec_close(codecs[i]);
    }
    free(speeds);
    free(codecs);
    free(normals);
    free_dataset(&sample);
    json_decref(forms);
    return timed;
}

static json_t *bounds_json(void) {
    json_t *curve = json_array();
    for (uint32_t bits = 8; bits <= 32; bits++) {
        const double bound = bound_degrees(bits, WHOLE_SPHERE);
        json_array_append_new(curve, json_pack("{si,sf,sf}", "stored_bits", (int)bits, "mean_deg",
                                               BOUND_MEAN_RATIO * bound, "max_deg", bound));
    }
    return curve;
}

static void add_context(json_t *report, const comparison *all) {
    static const char *const origins[] = {
        [DATA_SPHERE] = "sphere", [DATA_SCENE] = "scene", [DATA_FILE] = "file"};
    const contender *contenders = all->field.contenders;
    json_object_update_new(
        report, json_pack("{so,ss,ss,ss,sb,so}",                                           //
                          "input", json_text(basename(all->data.name)),                    //
                          "version", npk_version(),                                        //
                          "isa", npk_isa_name(npk_codec_instance(contenders->codec)->isa), //
                          "origin", origins[all->data.origin],                             //
                          "budget_is_given", all->field.budget != 0,                       //
                          "bounds", bounds_json()));
}

static json_t *descriptions_json(const lineup *field) {
    json_t *descriptions = json_array();
    for (size_t i = 0; i < field->entry_count; i++) {
        const char *whole = npk_codec_scheme(field->entries[i].codec)->description;
        char *description = text_of("%.*s", LONGEST_DESCRIPTION, whole ? whole : "");
        json_array_append_new(descriptions, json_text(description));
        free(description);
    }
    return descriptions;
}

/* Of the table's forms as the page opens. */
static json_t *sweeps_json(const comparison *all, const drawn_list *list) {
    json_t *sweeps = json_array();
    sweep *recorded = all->data.origin == DATA_SCENE ? record_sweep(all->eye) : NULL;
    for (size_t i = 0; recorded && i < list->leading; i++) {
        show_progress(i, list->leading, "turning the camera");
        const sweep_figures figures = measure_sweep(list->forms[i].codec, recorded);
        json_t *swept = json_pack("{sf,sf}", "jump_deg", figures.jump_deg, "swing", figures.swing);
        json_object_update_new(swept, drawn_form_json(&list->forms[i]));
        json_array_append_new(sweeps, swept);
    }
    free_sweep(recorded);
    return sweeps;
}

/* Inside a script element, only '<' can end it or change how it is parsed. */
static int put_script_text(const char *text, size_t size, void *file) {
    for (size_t i = 0; i < size; i++)
        if (text[i] == '<')
            fputs("\\u003c", file);
        else
            putc_unlocked(text[i], file);
    return 0;
}

static int count_script_text(const char *text, size_t size, void *total) {
    for (size_t i = 0; i < size; i++)
        *(size_t *)total += text[i] == '<' ? 6 : 1;
    return 0;
}

static size_t room_after(const json_t *report) {
    size_t used = sizeof page_template;
    json_dump_callback(report, count_script_text, &used, JSON_FLAGS);
    return used < MOST_BYTES ? MOST_BYTES - used : 0;
}

static json_t *report_json(const comparison *all) {
    json_t *report = comparison_json(all), *advice = advice_json(all);
    /* These name the input by its path, and the advice has them both. */
    json_t *recommended = json_incref(json_object_get(report, "recommended"));
    json_object_del(report, "recommended");
    json_object_del(report, "nearest_miss");
    json_object_set_new(report, "advice", advice);
    add_context(report, all);

    json_t *plans = json_object_get(advice, "plans");
    json_t *forms =
        distinct(all_under(all_under(json_incref(plans), "codecs"), "forms"), speed_label, "speed");
    json_object_set_new(report, "speeds", speeds_json(forms, &all->data));
    json_t *answers = distinct(all_under(json_incref(plans), "answers"), shader_label, "shader");
    drawn_list drawn = forms_to_draw(all, advice, recommended);
    json_object_set_new(report, "descriptions", descriptions_json(&all->field));
    json_object_set_new(report, "sweeps", sweeps_json(all, &drawn));
    json_object_set_new(report, "snippets", snippets_json(answers, room_after(report) / 8));
    json_object_set_new(report, "atlas", atlas_json(all, &drawn, room_after(report) / 4));
    json_object_set_new(report, "gallery", gallery_json(all, &drawn, room_after(report)));
    clear_progress();
    free_drawn_forms(&drawn);
    json_decref(answers);
    json_decref(recommended);
    return report;
}

void write_page(const comparison *all, FILE *file) {
    static const char marker[] = "{{report}}";
    const char *text = (const char *)page_template, *gap = strstr(text, marker);
    json_t *report = report_json(all);
    fwrite(text, 1, (size_t)(gap - text), file);
    json_dump_callback(report, put_script_text, file, JSON_FLAGS);
    fputs(gap + strlen(marker), file);
    json_decref(report);
}
