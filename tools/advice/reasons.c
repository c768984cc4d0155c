#include "reasons.h"

#include <stdlib.h>

#include <tools/base/support.h>

figure promised_figure(double degrees) {
    const double scale = degrees > 1e-4 ? pow(10, 2 - floor(log10(degrees))) : 1e6;
    return rounded_figure(ceil(degrees * scale) / scale);
}

static char *accuracy_reason(const ranking *steps, const choice *answer) {
    const data_origin origin = steps->all->data->origin;
    return text_of(
        "It takes %u bits, and is within %s degrees %s.", answer->place.bits,
        promised_figure(largest_error_of(steps, answer)).text,
        steps->ground == ON_DATA ? "on every one of these normals"
        : origin == DATA_SCENE   ? "on every view-space normal that this field of view can show"
        : origin == DATA_FILE    ? "in every direction: a G-buffer holds more than these normals"
                                 : "in every direction");
}

/* A fit to one file is no promise for the next. */
static void add_fit(char ***reasons, const ranking *steps, const choice *answer) {
    const double claimed = npk_codec_instance(answer->form->codec)->max_error_deg;
    if (steps->ground == ON_DATA && claimed > 1.5 * largest_error_of(steps, answer))
        append_text(reasons, text_of("These normals happen to suit it: others in its domain can be "
                                     "%s degrees off.",
                                     promised_figure(claimed).text));
}

static char *target_reason(purpose wanted, const choice *answer) {
    const slot *place = &answer->place;
    const size_t size = npk_codec_code_size(answer->form->codec);
    const char *sharing = place->shares_texel ? " The code is in R and G; B and A are yours." : "";
    if (!place->target)
        return text_of("A code is written as %zu byte%s.", size, size > 1 ? "s" : "");
    if (place->is_integer)
        return text_of("Draw the result of npk_pack to %s, and read it with npk_unpack.",
                       place->target);
    if (wanted.use == USE_GBUFFER)
        return text_of(
            "Draw to %s, as OpenGL ES 3.0, WebGPU and Vulkan all can, with npk_to_target "
            "and no dithering.%s",
            place->target, sharing);
    return text_of("Upload the codes as %s %s%s, and decode with npk_from_target.%s",
                   wanted.use == USE_VERTEX ? "a normalized attribute of" : "a linear texture of",
                   place->target, size == 3 ? ", padded from 3 bytes to 4" : "", sharing);
}

static char *mixing_reason(purpose wanted, const npk_codec *codec) {
    if (!mixes(wanted))
        return text_of("%s", wanted.use == USE_GBUFFER
                                 ? "Decode before you mix. If decals, an MSAA resolve or filtering "
                                   "will mix the codes, ask with --blend."
                             : wanted.use == USE_VERTEX
                                 ? "Decode in the vertex shader. If the codes will be interpolated "
                                   "or morphed, ask with --blend."
                                 : "Decode before you mix. If the codes will be filtered or "
                                   "blended, ask with --blend.");
    static const char result[] =
        "Neighbouring codes mix within the same error, and far ones to a normal between them";
    if (npk_codec_instance(codec)->claims & NPK_CLAIM_FILTERABLE)
        return text_of("It has no seam. %s.", result);
    return text_of("Its seams are behind the %s hemisphere, which holds all these normals. %s.",
                   facing_name(facing_of(codec)), result);
}

static void add_domain(char ***reasons, const ranking *steps, const npk_codec *codec) {
    const zone domain = domain_of(codec);
    if (domain.z_min == -1 && domain.z_max == 1)
        return;
    const extent reach = reach_of(steps->all, steps->ground);
    const double outside = degrees_outside(&reach, codec);
    char *rest = outside > 0 ? text_of("; the normals reach %s degrees outside, which counts in "
                                       "its error",
                                       rounded_figure(outside).text)
                             : text_of(", where all the normals lie");
    append_text(reasons, text_of("It covers only %.3g <= %c <= %.3g%s.", domain.z_min + 0.0,
                                 "xyz"[npk_codec_axis(codec)], domain.z_max + 0.0, rest));
    free(rest);
}

static void add_options(char ***reasons, const ranking *steps, const form *one) {
    const entry *given = &steps->all->field->entries[one->entry];
    if (npk_codec_request(one->codec)->precise)
        append_text(reasons, text_of("With precise, packing searches for the nearest code. That is "
                                     "slower, but costs the decoder nothing%s.",
                                     packs_offline(steps->purpose) && steps->purpose.use != USE_ANY
                                         ? ""
                                         : ": leave it out if you pack every frame"));
    if (!same_facing(facing_of(one->codec), facing_of(given->codec)))
        append_text(reasons, text_of("It is turned to face %s, where the normals lie.",
                                     facing_name(facing_of(one->codec))));
}

static void add_flaws(char ***reasons, const npk_codec *codec) {
    const npk_instance *instance = npk_codec_instance(codec);
    if (!(instance->claims & NPK_CLAIM_EXACT_AXES))
        append_text(reasons, text_of("Normals along the axes may not come back exactly."));
    if (instance->flaws & NPK_FLAW_DRIFTS)
        append_text(reasons, text_of("It drifts if it is unpacked and packed again."));
}

static void add_caveat(char ***reasons, const ranking *steps, const choice *answer) {
    const choice *winners[MOST_WINNERS];
    const size_t count = winners_at(steps, answer->place.bits, winners);
    const choice *best = answer;
    for (size_t i = 0; i < count && !best->place.caveat; i++)
        best = winners[i];
    if (answer->place.caveat)
        append_text(reasons, text_of("Beware that %s.", answer->place.caveat));
    else if (best->place.caveat &&
             largest_error_of(steps, best) < 0.9 * largest_error_of(steps, answer))
        append_text(reasons,
                    text_of("%s is within %s degrees in the same room, but %s.", best->form->spec,
                            promised_figure(largest_error_of(steps, best)).text,
                            best->place.caveat));
}

char **reasons_for(const ranking *steps, const choice *answer) {
    const npk_codec *codec = answer->form->codec;
    char **reasons = NULL;
    append_text(&reasons, accuracy_reason(steps, answer));
    add_fit(&reasons, steps, answer);
    append_text(&reasons, target_reason(steps->purpose, answer));
    add_caveat(&reasons, steps, answer);
    append_text(&reasons, mixing_reason(steps->purpose, codec));
    if (mixes(steps->purpose) && steps->purpose.use != USE_VERTEX)
        append_text(&reasons,
                    text_of("A mix that is stored, as %s, is rounded again, which can add as much "
                            "error once more.",
                            steps->purpose.use == USE_GBUFFER ? "by each blend" : "in a mipmap"));
    add_options(&reasons, steps, answer->form);
    add_domain(&reasons, steps, codec);
    add_flaws(&reasons, codec);
    return reasons;
}
