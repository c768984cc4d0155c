/* The page is page/page.html with a report in JSON, from which its scripts build what is shown. */
#include "page.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/support.h>
#include <tools/measure/timing.h>

#include "advice.h"
#include "gallery.h"

enum { PLOTTED_NORMALS = 1 << 15, TIMED_NORMALS = 4096 };

static const unsigned char page_template[] = {
#include <tools/report/page/page.inc>
    0};

static json_t *point_json(uint32_t bits, double mean_deg, double max_deg) {
    return json_pack("{si,sf,sf}", "bits", (int)bits, "mean_deg", mean_deg, "max_deg", max_deg);
}

static json_t *bound_curve(void) {
    json_t *curve = json_array();
    for (uint32_t bits = 8; bits <= 32; bits++) {
        const double bound = bound_degrees(bits, WHOLE_SPHERE);
        json_array_append_new(curve, point_json(bits, BOUND_MEAN_RATIO * bound, bound));
    }
    return curve;
}

/* The widest form of each stored size. */
static json_t *error_curve(const contender *one, const dataset *sample) {
    json_t *curve = json_array();
    for (uint32_t bits = 32, last_size = 0; bits >= 8; bits--) {
        const bool offered = npk_codec_scheme(one->codec)->widths & NPK_WIDTH(bits);
        npk_codec *codec = offered ? open_at_width(one->spec, bits) : NULL;
        if (codec && stored_bits(codec) != last_size) {
            const error_figures errors = measure_errors(codec, sample);
            last_size = stored_bits(codec);
            json_array_insert_new(curve, 0, point_json(last_size, errors.mean_deg, errors.max_deg));
        }
        npk_codec_close(codec);
    }
    return curve;
}

static json_t *traits_json(const comparison *all, const contender *one) {
    const npk_instance *instance = npk_codec_instance(one->codec);
    const zone domain = domain_of(one->codec);
    return json_pack("{so,si,si,sf,s[ff],sb,sb,sb,sb}",                                   //
                     "description", json_text(npk_codec_scheme(one->codec)->description), //
                     "class_bits", (int)class_bits(&all->field, one),                     //
                     "forms", form_count(one),                                            //
                     "worst_deg", worst_degrees(one),                                     //
                     "domain", (double)domain.z_min, (double)domain.z_max,                //
                     "picked", one->picked,                                               //
                     "filters", survives_filtering(one, &all->data),                      //
                     "exact_axes", (instance->claims & NPK_CLAIM_EXACT_AXES) != 0,        //
                     "drifts", (instance->flaws & NPK_FLAW_DRIFTS) != 0);
}

/* To free. The batch stays in the cache, so that memory does not hide the differences. */
static speed *speeds_on(const comparison *all) {
    const lineup *field = &all->field;
    dataset sample = sample_of(&all->data, TIMED_NORMALS);
    normal *normals = allocate(TIMED_NORMALS, sizeof *normals);
    for (size_t i = 0; i < TIMED_NORMALS; i++)
        normals[i] = sample.normals[i % sample.typical];
    npk_codec **codecs = allocate(field->count, sizeof(npk_codec *));
    for (size_t i = 0; i < field->count; i++)
        codecs[i] = field->contenders[i].codec;
    speed *speeds = allocate(field->count, sizeof *speeds);
    time_codecs(speeds, codecs, field->count, normals, TIMED_NORMALS, 0.02 * (double)field->count);
    free(codecs);
    free(normals);
    free_dataset(&sample);
    return speeds;
}

static void add_to_rows(json_t *report, const comparison *all) {
    speed *speeds = speeds_on(all);
    dataset sample = sample_of(&all->data, PLOTTED_NORMALS);
    json_object_set_new(report, "plotted_count", json_integer((json_int_t)sample.count));
    for (size_t i = 0; i < all->field.count; i++) {
        const contender *one = &all->field.contenders[i];
        json_t *row = json_array_get(json_object_get(report, "codecs"), i);
        show_progress(i, all->field.count, "measuring each width");
        json_object_update_new(row, traits_json(all, one));
        json_object_set_new(row, "pack_ns", json_real(speeds[i].pack_ns));
        json_object_set_new(row, "unpack_ns", json_real(speeds[i].unpack_ns));
        json_object_set_new(row, "curve", error_curve(one, &sample));
    }
    free_dataset(&sample);
    free(speeds);
}

static json_t *context_json(const comparison *all) {
    static const char *const origins[] = {
        [DATA_SPHERE] = "sphere", [DATA_SCENE] = "scene", [DATA_FILE] = "file"};
    const contender *best = recommended(all);
    char *ini = ini_section(best);
    json_t *context = json_pack("{ss,ss,ss,sb,si,so,si,so,so}",                            //
                                "version", npk_version(),                                  //
                                "isa", npk_isa_name(npk_codec_instance(best->codec)->isa), //
                                "origin", origins[all->data.origin],                       //
                                "is_image", all->data.width != 0,                          //
                                "budget", (int)all->field.budget,                          //
                                "too_wide", json_text(all->field.too_wide),                //
                                "recommended", (int)(best - all->field.contenders),        //
                                "ini", json_text(ini),                                     //
                                "bound", bound_curve());
    free(ini);
    return context;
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

void write_page(const comparison *all, FILE *file) {
    json_t *report = comparison_json(all);
    add_pictures(report, all);
    add_to_rows(report, all);
    json_object_update_new(report, context_json(all));
    clear_progress();

    static const char marker[] = "{{report}}";
    const char *text = (const char *)page_template, *gap = strstr(text, marker);
    fwrite(text, 1, (size_t)(gap - text), file);
    json_dump_callback(report, put_script_text, file, JSON_COMPACT | JSON_REAL_PRECISION(9));
    fputs(gap + strlen(marker), file);
    json_decref(report);
}
