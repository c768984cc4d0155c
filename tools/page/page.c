/* The page is web/page.html with a report in JSON, from which its scripts build what is shown. */
#include "page.h"

#include <stdlib.h>
#include <string.h>

#include "atlas.h"
#include "gallery.h"
#include "snippets.h"

enum { MOST_BYTES = 7800000, LONGEST_DESCRIPTION = 400 };
#define JSON_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(9))

static const unsigned char page_template[] = {
#include <tools/page/web/page.inc>
    0};

static json_t *bounds_json(void) {
    json_t *curve = json_array();
    for (uint32_t bits = 8; bits <= 32; bits++) {
        const double bound = bound_degrees(bits, WHOLE_SPHERE);
        json_array_append_new(curve, json_pack("{si,sf,sf}", "stored_bits", (int)bits, "mean_deg",
                                               BOUND_MEAN_RATIO * bound, "promised_deg", bound));
    }
    return curve;
}

static json_t *codecs_json(const lineup *codecs) {
    json_t *list = json_array();
    for (const entry *one = codecs->entries; one < codecs->entries + codecs->count; one++) {
        const char *whole = npk_codec_scheme(one->codec)->description;
        char *description = text_of("%.*s", LONGEST_DESCRIPTION, whole ? whole : "");
        json_array_append_new(list, json_pack("{so,so}", "name", json_text(one->spec),
                                              "description", own_text_json(description)));
    }
    return list;
}

/* A warning about a file starts with its path. */
static json_t *warnings_json(const dataset *data) {
    char **warnings = warnings_given();
    json_t *list = json_array();
    for (char **text = warnings; text && *text; text++) {
        size_t folder = 0;
        for (size_t i = 0; i < data->file_count; i++) {
            char *path = printable(data->files[i].path);
            const size_t length = (size_t)(file_name(path) - path);
            if (length > folder && strncmp(*text, path, length) == 0)
                folder = length;
            free(path);
        }
        json_array_append_new(list, json_text(*text + folder));
    }
    free_texts(warnings);
    return list;
}

static json_t *context_json(const comparison *all) {
    static const char *const origins[] = {
        [DATA_SPHERE] = "sphere", [DATA_SCENE] = "scene", [DATA_FILE] = "file"};
    const dataset *data = &all->data;
    return json_pack("{so,sI,sI,ss,ss,ss,so,so,sb,sb,so,so}",                                     //
                     "input", json_text(file_name(data->name)), "count", (json_int_t)data->count, //
                     "invalid", (json_int_t)data->invalid, "origin", origins[data->origin],       //
                     "implied_use", use_name(use_of_input(data)), "version", npk_version(),       //
                     "warnings", warnings_json(data), "need", need_json(all),                     //
                     "budget_is_given", all->codecs.budget != 0,                                  //
                     "preference_is_given", all->need.states_preference,                          //
                     "codecs", codecs_json(&all->codecs), "bounds", bounds_json());
}

/* Turning the camera is too slow for every form. */
static void sweep_leading(const comparison *all, const drawn_list *list) {
    form **forms = allocate(list->leading, sizeof(form *));
    for (size_t i = 0; i < list->leading; i++)
        forms[i] = list->forms[i].form;
    examine_forms(&all->forms, forms, list->leading);
    free(forms);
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

static json_t *report_json(comparison *all) {
    json_t *report = context_json(all), *list = json_array();
    plan plans[PLANS];
    make_plans(plans, all);
    drawn_list drawn = leading_forms(all);
    sweep_leading(all, &drawn);
    add_other_forms(&drawn, all, plans);
    for (size_t i = 0; i < PLANS; i++)
        json_array_append_new(list, plan_json(&plans[i], all));
    json_object_set_new(report, "plans", list);
    json_object_set_new(report, "snippets", snippets_json(plans, all, room_after(report) / 4));
    json_object_set_new(report, "atlas", atlas_json(all, &drawn, room_after(report) / 4));
    json_object_set_new(report, "gallery", gallery_json(all, &drawn, room_after(report)));
    clear_progress();
    free(drawn.forms);
    free_plans(plans);
    return report;
}

void write_page(comparison *all, FILE *file) {
    static const char marker[] = "{{report}}";
    const char *text = (const char *)page_template, *gap = strstr(text, marker);
    json_t *report = report_json(all);
    fwrite(text, 1, (size_t)(gap - text), file);
    json_dump_callback(report, put_script_text, file, JSON_FLAGS);
    fputs(gap + strlen(marker), file);
    json_decref(report);
}
