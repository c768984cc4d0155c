#include "reasons.h"

#include <stdlib.h>

#include <tools/base/support.h>

static figure promise_of(const ranking *among, const choice *one) {
    return promised_figure(promised_error(among, one));
}

static char *accuracy_reason(const ranking *among, const choice *answer) {
    const data_origin origin = among->all->data->origin;
    const figure promise = promise_of(among, answer);
    if (among->is_by_rms)
        return text_of("It takes %u bits a texel%s. Its error is %s degrees RMS, and at most %s.",
                       answer->place.bits, answer->form->is_in_blocks ? " in BC5" : "",
                       rounded_figure(deciding_error(among, answer)).text, promise.text);
    return text_of(
        "It takes %u bits, and is within %s degrees %s.", answer->place.bits, promise.text,
        among->scope == ON_DATA ? "on every one of these normals"
        : origin == DATA_SCENE  ? "on every view-space normal that this field of view can show"
        : origin == DATA_FILE   ? "in every direction: a G-buffer holds more than these normals"
                                : "in every direction");
}

/* A fit to one file is no promise for the next. */
static void add_fit(char ***reasons, const ranking *among, const choice *answer) {
    const double claimed = npk_codec_instance(answer->form->codec)->max_error_deg;
    if (among->scope == ON_DATA && !answer->form->is_in_blocks &&
        claimed > 1.5 * promised_error(among, answer))
        append_text(reasons, text_of("These normals happen to suit it: others in its domain can be "
                                     "%s degrees off.",
                                     promised_figure(claimed).text));
}

static void add_cost(char ***reasons, const ranking *among, const choice *answer) {
    const op_counts ops = ops_of(answer->form, answer->place.access);
    if (needs_no_shader(among, answer))
        append_text(reasons, text_of("It is plain x and y, which every engine reads as it is."));
    else if (ops.has_shader && packs_offline(among->purpose))
        append_text(reasons, text_of("A shader decodes it in %u operations.", ops.decode));
    else if (ops.has_shader)
        append_text(reasons, text_of("A shader encodes it in %u operations, and decodes it in %u.",
                                     ops.encode, ops.decode));
    if (compresses(among))
        append_text(reasons, text_of("The codes take %s bytes, and %s after zstd.",
                                     whole_figure(among->all->data->count *
                                                  npk_codec_code_size(answer->form->codec))
                                         .text,
                                     whole_figure(zstd_bytes_of(among->all, answer->form)).text));
}

static char *target_reason(purpose wanted, const choice *answer) {
    const slot *place = &answer->place;
    const size_t size = npk_codec_code_size(answer->form->codec);
    if (!place->target)
        return text_of("A code is written as %zu byte%s.", size, size > 1 ? "s" : "");
    if (place->access == AS_INTEGER)
        return text_of("Draw the result of npk_pack to %s, and read it with npk_unpack. Not every "
                       "API can draw to a normalized target of its fields.",
                       place->target);
    if (wanted.use == USE_GBUFFER)
        return text_of("Draw to %s, as OpenGL ES 3.0, WebGPU and Vulkan all can, with "
                       "npk_to_target and no dithering.",
                       place->target);
    if (answer->form->is_in_blocks)
        return text_of(
            "Sample it as linear. For less error at twice the size, ask with --bits 16.");
    return text_of("Upload the codes as %s %s%s, and decode with npk_from_target.",
                   wanted.use == USE_VERTEX ? "a normalized attribute of" : "a linear texture of",
                   place->target, size == 3 ? ", padded from 3 bytes to 4" : "");
}

static void add_room(char ***reasons, purpose wanted, const slot *place) {
    const uint32_t spare = place->spare_bits;
    if (spare)
        append_text(reasons, text_of("That leaves you %u spare bits, in %s.", spare,
                                     place->access == IN_RG_OF_1010 ? "B and A" : "A"));
    if (wanted.use == USE_VERTEX && place->bits < 32)
        append_text(reasons, text_of("glTF and WebGPU want a stride that is a multiple of four "
                                     "bytes. Unless other data fills the other %u, --bits 32 costs "
                                     "no more on the GPU.",
                                     4 - place->bits / 8));
    if (place->caveat)
        append_text(reasons, text_of("Beware that %s.", place->caveat));
}

static char *mixing_reason(purpose wanted, const npk_codec *codec) {
    if (!mixes(wanted))
        return text_of("%s, ask with --blend.",
                       wanted.use == USE_GBUFFER
                           ? "If decals, an MSAA resolve or filtering will mix the codes"
                       : wanted.use == USE_VERTEX
                           ? "Decode in the vertex shader. If the codes will be interpolated"
                           : "If the codes will be filtered or blended");
    const char *rounding = wanted.use == USE_GBUFFER
                               ? " Each blend is rounded again, which can add as much error."
                               : "";
    if (npk_codec_instance(codec)->claims & NPK_CLAIM_FILTERABLE)
        return text_of("It has no seam, so its codes can be mixed.%s", rounding);
    return text_of("Its codes can be mixed in the %s hemisphere, where these normals lie.%s",
                   facing_name(facing_of(codec)), rounding);
}

static void add_domain(char ***reasons, const ranking *among, const npk_codec *codec) {
    const zone domain = domain_of(codec);
    if (domain.z_min == -1 && domain.z_max == 1)
        return;
    const dataset *data = among->all->data;
    const double outside = degrees_outside(
        among->scope == ON_DATA ? &data->reach : &among->all->reach[IN_ZONE], codec);
    char *rest = outside > 0 ? text_of("; the normals reach %s degrees outside, which counts in "
                                       "its error",
                                       rounded_figure(outside).text)
                             : text_of(", where all the normals lie");
    append_text(reasons, text_of("It covers only %.3g <= %c <= %.3g%s.", domain.z_min + 0.0,
                                 "xyz"[npk_codec_axis(codec)], domain.z_max + 0.0, rest));
    free(rest);
}

static void add_quantizer(char ***reasons, const ranking *among, const form *one) {
    const npk_instance *instance = npk_codec_instance(one->codec);
    if (npk_codec_request(one->codec)->precise)
        append_text(reasons,
                    text_of("With precise, packing is slower and decoding is not%s.",
                            among->purpose.use == USE_ANY || among->purpose.use == USE_GBUFFER
                                ? ": leave it out if you pack every frame"
                                : ""));
    if (!(instance->claims & NPK_CLAIM_EXACT_AXES))
        append_text(reasons, text_of("Normals along the axes may not come back exactly."));
    if (instance->flaws & NPK_FLAW_DRIFTS)
        append_text(reasons, text_of("It drifts if it is unpacked and packed again."));
}

char **reasons_for(const ranking *among, const choice *answer) {
    const npk_codec *codec = answer->form->codec;
    char **reasons = NULL;
    append_text(&reasons, accuracy_reason(among, answer));
    add_fit(&reasons, among, answer);
    add_cost(&reasons, among, answer);
    append_text(&reasons, target_reason(among->purpose, answer));
    add_room(&reasons, among->purpose, &answer->place);
    append_text(&reasons, mixing_reason(among->purpose, codec));
    add_domain(&reasons, among, codec);
    if (!answer->form->is_in_blocks)
        add_quantizer(&reasons, among, answer->form);
    return reasons;
}

static char *use_reason(const comparison *all) {
    const use likely = use_of_input(&all->data);
    if (likely == USE_ANY)
        return text_of("For the sizes and formats of a GPU or a file, give --use.");
    if (likely == all->ranked.purpose.use)
        return text_of("That use goes with this input. For another, give --use.");
    return text_of("It is not for %s, where nothing qualifies; --use %s tells why.",
                   purpose_title((purpose){likely, all->need.purpose.blend}), use_name(likely));
}

char **answer_reasons(const comparison *all) {
    char **reasons = reasons_for(&all->ranked, all->found);
    if (!all->need.states_use)
        append_text(&reasons, use_reason(all));
    return reasons;
}

char *summary_of(const ranking *among, const choice *one) {
    char *text;
    FILE *line = open_text(&text);
    if (among->is_by_rms)
        fprintf(line, "%s degrees RMS, ", rounded_figure(deciding_error(among, one)).text);
    fprintf(line, "within %s degrees", promise_of(among, one).text);
    const op_counts ops = ops_of(one->form, one->place.access);
    if (ops.has_shader)
        fprintf(line, ", %u operations to decode", ops.decode);
    if (compresses(among))
        fprintf(line, ", %s bytes after zstd",
                whole_figure(zstd_bytes_of(among->all, one->form)).text);
    fclose(line);
    return text;
}

char *miss_reason(const comparison *all) {
    const ranking *among = &all->ranked;
    if (all->found->unsuited)
        return text_of("%s", obstacle_text(all->found->unsuited));
    const figure error = promise_of(among, all->found);
    const uint32_t bits = all->found->place.bits;
    if (promised_error(among, all->found) > all->need.max_error)
        return text_of("it is the most accurate that suits, but is up to %s degrees off in %u bits",
                       error.text, bits);
    const choice *fitting = best_within_bits(among, PREFER_ERROR, all->budget);
    if (fitting->place.bits > all->budget)
        return text_of("it is within %s degrees, but takes %u bits", error.text, bits);
    return text_of("it is within %s degrees, but takes %u bits; in %u, %s is up to %s degrees off",
                   error.text, bits, fitting->place.bits, fitting->form->spec,
                   promise_of(among, fitting).text);
}
