#include "examine.h"

#include <dlfcn.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/frame.h>

#include "blame.h"
#include <tools/base/child.h>
#include <tools/base/target.h>
#include <tools/conformance/checks/checks.h>
#include <tools/conformance/support/forms.h>
#include <tools/conformance/support/paths.h>

enum { MOST_ISAS = 8 };

static size_t place_in_hand;

bool names_check(const char *name, const char *check_name) {
    const size_t length = strcspn(name, ",");
    return strncmp(check_name, name, length) == 0 &&
           (!check_name[length] || check_name[length] == '-');
}

const char *next_name(const char *name) {
    const char *comma = strchr(name, ',');
    return comma ? comma + 1 : NULL;
}

bool is_selected(const suite_settings *settings, const char *check_name) {
    const char *name = settings->only;
    while (name && !names_check(name, check_name))
        name = next_name(name);
    return name || !settings->only;
}

static void tell(unsigned kind, const char *spec, const char *check_name, verdict found) {
    report message = {kind, {.verdict = found}, place_in_hand};
    snprintf(message.result.spec, sizeof message.result.spec, "%s", spec);
    snprintf(message.result.check, sizeof message.result.check, "%s", check_name);
    send_to_parent(&message, sizeof message);
}

static void tell_place(const char *where) { tell(MOVED, "", "", verdict_of(PASSED, "%s", where)); }

static void begin(const char *spec, const char *check_name) {
    tell_whereabouts = tell_place;
    tell(STARTED, spec, check_name, (verdict){0});
}

static void tell_error(const errand *job, const char *check_name, const npk_error *error,
                       bool could_be_mistyped) {
    const bool mistyped =
        job->named_by_user && could_be_mistyped && error->status == NPK_ERROR_SPEC;
    tell(mistyped ? MISTYPED : JUDGED, job->spec, check_name,
         verdict_of(FAILED, "%s", error->message));
}

/* ---- Finding the codecs -----------------------------------------------------------------------
 */

/* The host API lists names but not versions, so this reads the list that the core has vetted. */
static void report_codecs_in(const errand *job, const char *path, size_t names) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const npk_plugin *(*entry)(void);
    *(void **)&entry = dlsym(library, "npk_plugin_entry");
    const npk_scheme *const *schemes = entry()->schemes;
    char *picked = spec_option(job->spec, "codec"), *pinned = spec_option(job->spec, "version");
    size_t count = 0;
    while (schemes[count])
        count++;
    for (size_t i = 0; i < count; i++) {
        char version[12];
        snprintf(version, sizeof version, "%u", schemes[i]->version);
        char *named = spec_with(job->spec, "codec", names > 1 ? schemes[i]->name : NULL);
        char *spec = spec_with(named, "version", count > names ? version : NULL);
        if ((!picked || strcasecmp(picked, schemes[i]->name) == 0) &&
            (!pinned || strtod(pinned, NULL) == schemes[i]->version))
            tell(FOUND, spec, "", verdict_of(PASSED, "%s", path));
        free(spec);
        free(named);
    }
    free(pinned);
    free(picked);
    dlclose(library);
}

/* The entry's file; or, for a canonical spec that names no entry, the one that was loaded. */
static const char *plugin_of(npk_registry *registry, const char *spec, const npk_scheme *scheme) {
    const size_t count = npk_registry_count(registry), length = strcspn(spec, ": ");
    for (size_t i = 0; i < count; i++) {
        const char *name = npk_registry_name(registry, i);
        if (strncasecmp(name, spec, length) == 0 && !name[length])
            return npk_registry_plugin(registry, i);
    }
    Dl_info found;
    return dladdr(scheme, &found) ? found.dli_fname : "";
}

void find_codecs(const errand *job) {
    npk_registry *registry;
    npk_error error;
    const npk_scheme *scheme = NULL;
    begin(job->spec, "load");
    npk_status status =
        open_target_registry(&registry, job->settings->config, job->spec, 0, &error);
    if (status == NPK_ERROR_CONFIG) {
        tell(MISTYPED, job->spec, "load", verdict_of(FAILED, "%s", error.message));
        return;
    }
    char *spec = status == NPK_OK ? registry_spec(registry, job->spec, &error) : NULL;
    if (spec)
        status = npk_registry_describe(&scheme, registry, spec, &error);
    else if (status == NPK_OK && !strchr(job->spec, '/'))
        status = error.status;
    if (status != NPK_OK)
        tell_error(job, "load", &error, true);
    else if (strchr(job->spec, '/'))
        report_codecs_in(job, npk_registry_plugin(registry, 0), npk_registry_count(registry));
    else if (scheme)
        tell(FOUND, job->spec, "",
             verdict_of(PASSED, "%s", plugin_of(registry, job->spec, scheme)));
    free(spec);
    npk_registry_close(registry);
}

/* ---- Checking one -----------------------------------------------------------------------------
 */

/* The worst over the instruction sets, which are best first. */
static verdict run_check(const check *which, subject *subjects, size_t count) {
    if (which->scope != EACH_ISA)
        return which->run(subjects);
    verdict worst = {0};
    for (size_t i = 0; i < count && worst.outcome < FAILED; i++) {
        char where[32];
        snprintf(where, sizeof where, "on %s", npk_isa_name(subjects[i].isa));
        now_checking(where);
        const verdict found = which->run(&subjects[i]);
        if (!i || found.outcome > worst.outcome)
            worst = found.outcome <= PASSED
                        ? found
                        : verdict_of(found.outcome, "%s: %s", where, found.message);
    }
    return worst;
}

static void run_checks(const char *spec, subject *subjects, size_t count, failures *so_far) {
    const suite_settings *settings = subjects->settings;
    const check *which;
    for (size_t rank = 0; (which = check_at(settings, rank)); rank++) {
        if (!which->run || which->scope == FRESH || !is_selected(settings, which->name) ||
            (which->scope == EACH_CODEC && !subjects->is_first_form))
            continue;
        begin(spec, which->name);
        verdict found = wait_for_mending(so_far, settings, rank);
        if (found.outcome != SKIPPED)
            found = run_check(which, subjects, count);
        note_outcome(so_far, settings, rank, found.outcome);
        if (found.outcome >= WARNED && subjects->as_given != subjects->best &&
            rank < rank_of(settings, "facing"))
            found = verdict_of(found.outcome, "with z as the facing axis: %s", found.message);
        tell(JUDGED, spec, which->name, found);
    }
}

/* The core does the mirroring, so a plugin that ignores `facing` needs no second examination. */
static bool is_mirror_image(const subject *tested, const char *turned) {
    npk_codec *other = open_form(tested, turned);
    if (!other)
        return true;
    const npk_instance *a = npk_codec_instance(tested->codec), *b = npk_codec_instance(other);
    bool same = a->claims == b->claims && a->flaws == b->flaws && a->z_min == b->z_min &&
                a->z_max == b->z_max && a->max_error_deg == b->max_error_deg &&
                has_same_functions(tested->codec, other) && has_same_layout(tested->codec, other) &&
                compare_with_mirror(tested, other).outcome == PASSED;
    npk_codec_close(other);
    return same;
}

/* Between the best and scalar, the same functions again would only test the core. A state may hold
 * a choice of its own. */
static bool is_repeat(const npk_codec *codec, const npk_codec *best) {
    return has_same_functions(codec, best) &&
           npk_codec_instance(codec)->state == npk_codec_instance(best)->state &&
           npk_codec_instance(codec)->claims == npk_codec_instance(best)->claims;
}

/* Returns the form with the other facing, to free, if that differs and so must be examined too. */
static char *examine_form(const errand *job, const char *spec, failures *so_far) {
    subject subjects[MOST_ISAS];
    npk_codec *codecs[MOST_ISAS] = {NULL}, *as_given = NULL;
    char *upright = upright_form(spec);
    const char *own = upright ? upright : spec;
    size_t count = 0;
    const bool is_first = spec == *job->forms;
    bool is_slow = false;
    verdict opened = verdict_of(PASSED, "it opens on each instruction set");
    /* The first is opened on the best, which shows what others there are. */
    for (uint32_t isa = 0, left = 1; left && (is_first || !is_slow); isa = best_of(left)) {
        npk_error error;
        begin(spec, "open");
        const double start = seconds_now();
        if (open_target(&codecs[count], job->settings->config, own, isa, &error) != NPK_OK ||
            (upright && !count &&
             open_target(&as_given, job->settings->config, spec, 0, &error) != NPK_OK)) {
            npk_codec_close(codecs[count]);
            /* A codec may refuse a form, but not an instruction set. */
            opened = count ? verdict_of(FAILED, "on %s: %s", npk_isa_name(isa), error.message)
                           : verdict_of(error.status == NPK_ERROR_SPEC ? SKIPPED : FAILED, "%s",
                                        error.message);
            break;
        }
        is_slow = job->opens_slowly && seconds_now() - start > SLOW_OPEN_SECONDS;
        left = count ? left : npk_codec_request(codecs[0])->isas;
        isa = best_of(left);
        left ^= isa;
        subjects[count] = (subject){job->settings,
                                    own,
                                    job->plugin_path,
                                    is_first,
                                    is_slow,
                                    isa,
                                    codecs[count],
                                    codecs[0],
                                    .forms = job->forms,
                                    .as_given = upright ? as_given : codecs[0],
                                    .best_accuracy = &subjects[0].accuracy};
        if (count && left && is_repeat(codecs[count], codecs[0]))
            npk_codec_close(codecs[count]);
        else
            count++;
    }
    tell(JUDGED, spec, "open", opened);
    char *turned = NULL;
    if (opened.outcome == PASSED && count) {
        run_checks(spec, subjects, count, so_far);
        begin(spec, "quiet"); /* run alone, it too must see the block functions */
        if (!so_far->has_cause && is_selected(job->settings, "quiet"))
            take_paths(subjects, codecs[0], job->settings->only ? ALL_PATHS : SHORT_PATHS, NULL,
                       NULL);
        turned = is_first || is_slow || so_far->has_cause ? NULL : turned_form(spec, codecs[0]);
        if (turned && is_mirror_image(subjects, turned)) {
            free(turned);
            turned = NULL;
        }
    }
    begin(spec, "close");
    while (count)
        npk_codec_close(codecs[--count]);
    npk_codec_close(as_given);
    free(upright);
    return turned;
}

/* Forms alternate between plain and precise, and each share should have as many of both. */
void examine_forms(const errand *job) {
    failures so_far = {0};
    begin(job->spec, "load");
    void *library =
        dlopen(job->plugin_path, RTLD_NOW | RTLD_LOCAL); /* once, and not for each form */
    fesetenv(FE_DFL_ENV);
    for (size_t i = 0; job->forms[i]; i++) {
        if ((i + (i + 1) / 2) % job->shares != job->share)
            continue;
        place_in_hand = 2 * i;
        char *turned = examine_form(job, job->forms[i], &so_far);
        place_in_hand++;
        if (turned)
            free(examine_form(job, turned, &so_far));
        free(turned);
    }
    begin(job->spec, "close");
    if (library)
        dlclose(library);
    place_in_hand = 0;
}

void examine_afresh(const errand *job) {
    subject whole = {job->settings, job->spec, job->plugin_path, .opens_slowly = job->opens_slowly,
                     .forms = job->forms};
    begin(job->spec, job->fresh->name);
    tell(JUDGED, job->spec, job->fresh->name, job->fresh->run(&whole));
}

static void check_library(const errand *job, const char *name, verdict (*run)(const char *)) {
    if (!is_selected(job->settings, name))
        return;
    begin(job->spec, name);
    tell(JUDGED, job->spec, name, run(job->plugin_path));
}

/* Where the user has left the width open, the forms that are too wide are only skipped. */
static void require_room_for_tangents(const errand *job, const npk_codec *codec) {
    npk_frame *format = NULL;
    npk_error error;
    if (job->settings->tangent_bits && job->named_by_user && has_option(job->spec, "bits") &&
        npk_frame_open(&format, codec, job->settings->tangent_bits, &error) != NPK_OK)
        tell(MISTYPED, job->spec, "open", verdict_of(FAILED, "%s", error.message));
    npk_frame_close(format);
}

void survey_codec(const errand *job) {
    tell(JUDGED, job->spec, "load", verdict_of(PASSED, "%s", job->plugin_path));
    check_library(job, "load-state", check_load_state);
    check_library(job, "exports", check_exports);
    check_library(job, "imports", check_imports);

    npk_codec *codec;
    npk_error error;
    begin(job->spec, "open");
    const double start = seconds_now();
    if (open_target(&codec, job->settings->config, job->spec, 0, &error) != NPK_OK) {
        char *plain = spec_with(job->spec, "codec", NULL),
             *bare = spec_with(plain, "version", NULL);
        const char *slash = strrchr(bare, '/');
        tell_error(job, "open", &error, strchr(slash ? slash : bare, ':') != NULL);
        free(bare);
        free(plain);
        return;
    }
    const bool is_slow = seconds_now() - start > SLOW_OPEN_SECONDS && !job->settings->thorough;
    require_room_for_tangents(job, codec);
    char **forms = list_forms(job->spec, codec, job->settings->seed);
    for (char **form = forms; *form; form++)
        tell(FORM, *form, "", (verdict){.outcome = is_slow ? WARNED : PASSED});
    free_texts(forms);
    begin(job->spec, "close");
    npk_codec_close(codec);
}
