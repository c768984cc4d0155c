#include "loaded.h"

#include <dlfcn.h>
#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include <tools/base/target.h>

#include "answers.h"
#include "calls.h"
#include "heap.h"

uint32_t allowed_among(uint32_t isas) {
    const char *forced = getenv("NORMPACK_ISA");
    for (uint32_t isa = 1; forced && npk_isa_name(isa); isa <<= 1)
        if (strcasecmp(forced, npk_isa_name(isa)) == 0)
            return isas & (isa | NPK_ISA_SCALAR);
    return isas;
}

static bool says(const char *form, const char *key, const char *value) {
    char *given = spec_option(form, key);
    const bool is_same = given && strcmp(given, value) == 0;
    free(given);
    return is_same;
}

static double number_in(const char *form, const char *key, double fallback) {
    char *given = spec_option(form, key);
    const double value = !given ? fallback : *given == 't' ? 1 : strtod(given, NULL);
    free(given);
    return value;
}

/* A listed form spells out whatever is not the scheme's default, and in one way. */
static void make_request(loaded_form *loaded, uint32_t isas) {
    const char *form = loaded->form.spec;
    char *facing = spec_option(form, "facing");
    loaded->request =
        (npk_request){.size = sizeof loaded->request,
                      .bits = (uint32_t)number_in(form, "bits", 0),
                      .precise = says(form, "precise", "true"),
                      .facing = facing ? (*facing == '-' ? -1 : 1) : loaded->scheme->facing,
                      .isas = isas,
                      .block_size = MOST_ITEMS,
                      .options = loaded->options};
    free(facing);
    for (uint32_t storage = 1; storage <= NPK_STORAGE_ALL; storage <<= 1)
        loaded->request.storage |= says(form, "storage", storage_name(storage)) ? storage : 0;
    for (size_t i = 0; loaded->scheme->options && loaded->scheme->options[i]; i++) {
        const npk_option *option = loaded->scheme->options[i];
        loaded->options[i] = number_in(form, option->name, option->default_value);
        for (size_t k = 0; option->type == NPK_OPTION_CHOICE && option->choices[k]; k++)
            if (says(form, option->name, option->choices[k]))
                loaded->options[i] = (double)k;
    }
}

static verdict check_one(const subject *form, form_check *run, uint32_t isas) {
    loaded_form loaded = {.form = *form};
    npk_error error;
    verdict result = {.outcome = SKIPPED};
    open_target_registry(&loaded.registry, form->settings->config, form->spec, isas, &error);
    loaded.spec = loaded.registry ? registry_spec(loaded.registry, form->spec, &error) : NULL;
    if (loaded.spec &&
        npk_registry_describe(&loaded.scheme, loaded.registry, loaded.spec, &error) == NPK_OK) {
        make_request(&loaded, isas);
        result = run(&loaded);
    }
    free(loaded.spec);
    npk_registry_close(loaded.registry);
    return result;
}

verdict check_each_form(const subject *tested, form_check *run, size_t on_each_isa,
                        const char *if_passed) {
    void *library = dlopen(tested->plugin_path, RTLD_NOW | RTLD_LOCAL); /* once for them all */
    fesetenv(FE_DFL_ENV);
    verdict worst = verdict_of(PASSED, "%s", if_passed);
    const uint32_t allowed = allowed_among(npk_isas());
    for (size_t i = 0; i < forms_to_try(tested, 3) && worst.outcome < FAILED; i++) {
        subject form = *tested;
        form.spec = tested->forms[i];
        form.is_first_form = i == 0;
        for (uint32_t left = allowed; left && worst.outcome < FAILED;
             left = i < on_each_isa && !tested->opens_slowly ? left ^ form.isa : 0) {
            form.isa = best_of(left);
            char *where = text_of("on %s, with %s", npk_isa_name(form.isa), options_in(form.spec));
            now_checking(where);
            const verdict found =
                check_one(&form, run, left == allowed ? allowed : form.isa | NPK_ISA_SCALAR);
            if (found.outcome > worst.outcome)
                worst = verdict_of(found.outcome, "%s: %s", where, found.message);
            free(where);
        }
    }
    if (library)
        dlclose(library);
    return worst;
}

npk_codec *open_loaded(const loaded_form *loaded) {
    npk_codec *codec;
    npk_codec_open(&codec, loaded->registry, loaded->spec, NULL);
    return codec;
}

void close_instance(const loaded_form *loaded, const npk_instance *instance) {
    if (loaded->scheme->close)
        loaded->scheme->close(instance->state);
}

/* Keys are handed out from the lowest that is free. */
holdings holdings_now(void) {
    pthread_key_t key = 0;
    if (pthread_key_create(&key, NULL) == 0)
        pthread_key_delete(key);
    const int64_t files = entries_in("/proc/self/fd");
    const heap_count heap = heap_so_far();
    return (holdings){{heap.allocations - heap.releases, heap.mapped_pages, files, key}};
}

shown taken_since(holdings before) {
    static const char *const names[] = {"allocation", "mapped page", "open file", "pthread key"};
    const holdings now = holdings_now();
    shown result = {""};
    for (size_t i = 0; i < HELD_KINDS && !*result.text; i++) {
        const long long more = now.counts[i] - before.counts[i];
        if (more > 0)
            snprintf(result.text, sizeof result.text, "%lld %s%s", more, names[i],
                     more > 1 ? "s" : "");
    }
    return result;
}

shown taken_by_each(void (*call)(void *), void *arguments) {
    shown taken = {""};
    for (int tries = 0; tries < 4 && (!tries || *taken.text); tries++) {
        const holdings before = holdings_now();
        call(arguments);
        taken = taken_since(before);
    }
    return taken;
}

bool is_in_a_library(const void *address) { return dladdr(address, &(Dl_info){0}) != 0; }
