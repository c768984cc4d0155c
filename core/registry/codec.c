/* Opening, describing and closing a codec. */
#include <core/pipeline/codec.h>

#include <stdlib.h>
#include <string.h>

#include "contract.h"
#include "options.h"
#include "registry.h"
#include <core/os/fpstate.h>

static void close_instance(const npk_codec *codec) {
    if (codec->scheme->close)
        codec->scheme->close(codec->instance.state);
}

static npk_status open_instance(npk_codec *codec, npk_error *error) {
    codec->instance.size = sizeof codec->instance;
    const char *refusal = codec->scheme->open(&codec->request, &codec->instance);
    npki_fenv_enter(); /* the plugin may have changed the state */
    if (refusal && strcmp(refusal, NPK_OUT_OF_MEMORY) == 0)
        return npki_out_of_memory(error);
    if (refusal)
        return npki_fail(error, NPK_ERROR_SPEC, "%s refuses: %s", codec->scheme->name, refusal);
    const char *problem = npki_complete_instance(&codec->instance, codec->scheme, &codec->request);
    if (problem) {
        close_instance(codec);
        return npki_fail(error, NPK_ERROR_PLUGIN, "%s breaks the plugin ABI: %s",
                         codec->scheme->name, problem);
    }
    codec->plan = npki_make_plan(codec);
    codec->pipeline = *npki_pipeline_for(codec->request.isas);
    npki_write_canonical(codec);
    return NPK_OK;
}

static npk_status find(npki_match *match, npki_spec *spec, npk_registry *registry, const char *text,
                       npk_error *error) {
    npk_status status = npki_spec_parse(spec, text, error);
    if (status == NPK_OK)
        return npki_lookup(match, registry, spec, error);
    npki_locate(error, 0, "spec \"%.200s\"", text);
    return status;
}

static bool remember(npki_slot *slot, const char *text) {
    uint64_t hash = 0xCBF29CE484222325; /* FNV-1a */
    for (const char *at = text; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001B3;
    npki_use *added = NULL;
    for (_Atomic(npki_use *) *link = &slot->root;; hash >>= 2) {
        npki_use *use = atomic_load(link);
        if (!use && !added) {
            if ((added = calloc(1, sizeof *added + strlen(text) + 1)) == NULL)
                return false;
            memcpy(added->spec, text, strlen(text) + 1);
        }
        if (!use && atomic_compare_exchange_strong(link, &use, added))
            break;
        if (strcmp(use->spec, text) == 0) {
            free(added);
            return true;
        }
        link = &use->children[hash % 4];
    }
    added->next = atomic_load(&slot->uses);
    while (!atomic_compare_exchange_weak(&slot->uses, &added->next, added))
        continue;
    return true;
}

static npk_status open_codec(npk_codec *codec, npk_registry *registry, const char *text,
                             npk_error *error) {
    npki_spec spec;
    npki_match match;
    npk_status status = find(&match, &spec, registry, text, error);
    if (status != NPK_OK)
        return status;

    const npki_setting *blamed = NULL;
    const npki_spec *section = npki_spec_is_canonical(&spec) ? NULL : &match.section->spec;
    codec->scheme = match.scheme;
    codec->request = (npk_request){
        .size = sizeof codec->request, .isas = registry->isas, .block_size = NPKI_BLOCK};
    status = npki_resolve_options(codec, section, &spec, &blamed, error);
    unsigned line = status != NPK_OK && blamed ? blamed->line : 0;
    if (status == NPK_OK) {
        status = open_instance(codec, error);
        line = spec.count ? 0 : match.section->line;
    }
    if (status == NPK_OK && !remember(match.slot, text)) {
        close_instance(codec);
        return npki_out_of_memory(error);
    }
    if (status == NPK_OK) {
        codec->module = npki_module_retain(atomic_load(&match.slot->module));
    } else if (line) {
        npki_blame(error, registry, match.section, line);
    } else {
        npki_locate(error, 0, "spec \"%.200s\"", text);
    }
    return status;
}

npk_status npk_codec_open(npk_codec **codec, npk_registry *registry, const char *spec,
                          npk_error *error) {
    if (codec)
        *codec = NULL;
    if (!codec || !registry || !spec)
        return npki_fail(error, NPK_ERROR_ARGUMENT, "codec, registry and spec must not be NULL");
    npk_codec *opened = calloc(1, sizeof *opened);
    if (!opened)
        return npki_out_of_memory(error);
    npki_fenv hosts = npki_fenv_enter();
    npk_status status = open_codec(opened, registry, spec, error);
    npki_fenv_leave(hosts);
    if (status == NPK_OK)
        *codec = opened;
    else
        free(opened);
    return status;
}

npk_status npk_registry_describe(const npk_scheme **scheme, npk_registry *registry,
                                 const char *spec, npk_error *error) {
    if (scheme)
        *scheme = NULL;
    if (!scheme || !registry || !spec)
        return npki_fail(error, NPK_ERROR_ARGUMENT, "scheme, registry and spec must not be NULL");
    npki_spec parsed;
    npki_match match;
    npki_fenv hosts = npki_fenv_enter();
    npk_status status = find(&match, &parsed, registry, spec, error);
    npki_fenv_leave(hosts);
    if (status == NPK_OK)
        *scheme = match.scheme;
    return status;
}

void npk_codec_close(npk_codec *codec) {
    if (!codec)
        return;
    npki_fenv hosts = npki_fenv_enter();
    close_instance(codec);
    npki_module_release(codec->module);
    npki_fenv_leave(hosts);
    free(codec);
}

size_t npk_codec_code_size(const npk_codec *codec) { return codec->instance.code_size; }
const char *npk_codec_spec(const npk_codec *codec) { return codec->spec; }
const npk_scheme *npk_codec_scheme(const npk_codec *codec) { return codec->scheme; }
const npk_request *npk_codec_request(const npk_codec *codec) { return &codec->request; }
const npk_instance *npk_codec_instance(const npk_codec *codec) { return &codec->instance; }
uint32_t npk_codec_axis(const npk_codec *codec) { return codec->axis; }

void npk_codec_domain(const npk_codec *codec, float *z_min, float *z_max) {
    const npk_instance *instance = &codec->instance;
    *z_min = codec->plan.mirror ? -instance->z_max : instance->z_min;
    *z_max = codec->plan.mirror ? -instance->z_min : instance->z_max;
}

const void *npk_codec_extension(const npk_codec *codec, const char *id) {
    const npk_instance *instance = &codec->instance;
    return instance->extension ? instance->extension(instance->state, id) : NULL;
}
