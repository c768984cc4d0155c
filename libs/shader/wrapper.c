#include "wrapper.h"

#include <stdio.h>
#include <string.h>

#include <kit/layout.h>

#include <libs/shader/tree/unit.h>

static const unsigned char wrapper[] = {
#include <libs/shader/wrapper.glsl.inc>
    0};
static const unsigned char frame[] = {
#include <libs/shader/frame.glsl.inc>
    0};

static uint32_t low_bits(uint32_t count) { return (uint32_t)(((uint64_t)1 << count) - 1); }

npks_spare_texel npks_spare_texel_of(const npks_form *form) {
    const npk_instance *instance = npk_codec_instance(form->codec);
    const npks_target target = form->target;
    /* A snorm target reads its two lowest levels alike, and shaders assume finite halves. */
    if (!instance->has_spare_code ||
        (target.holds_fields && instance->fields[0].type != NPK_FIELD_UNORM))
        return (npks_spare_texel){0};
    const uint32_t width = target.holds_fields      ? instance->fields[0].width
                           : target.shared_channels ? 10
                                                    : 8;
    npks_spare_texel texel = {.channels = target.holds_fields      ? instance->field_count
                                          : target.shared_channels ? target.shared_channels
                                                                   : instance->code_size,
                              .top = low_bits(width)};
    for (uint32_t i = 0; i < texel.channels; i++)
        texel.levels[i] = instance->spare_code >> i * width & texel.top;
    return texel;
}

/* Those that hold, with spaces between them. */
typedef struct {
    char words[100];
} conditions;

static conditions conditions_of(const npks_form *form) {
    const npk_codec *codec = form->codec;
    const npks_target target = form->target;
    const npk_instance *instance = npk_codec_instance(codec);
    const bool precise = npk_codec_request(codec)->precise;
    const bool takes_any_length = instance->claims & NPK_CLAIM_ANY_LENGTH &&
                                  instance->z_max - instance->z_min == 2 &&
                                  (instance->quantizer || !precise);
    const uint32_t type = instance->fields[0].type;
    conditions holding;
    snprintf(holding.words, sizeof holding.words, "%s%s%s%s%s%s%s%s%s%s%s", form->is_c ? "c " : "",
             form->texture ? "texture " : "", npk_codec_axis(codec) == 2 ? "" : "turned ",
             (const char *[]){"", "", "shared ", "shared blue "}[target.shared_channels],
             instance->quantizer ? "" : "standard ", precise ? "precise " : "",
             takes_any_length ? "" : "normalizes ", target.holds_fields ? "fields " : "",
             instance->has_spare_code ? "spare " : "",
             npks_spare_texel_of(form).channels ? "spare_texel " : "",
             type == NPK_FIELD_SNORM  ? "snorm"
             : type == NPK_FIELD_HALF ? "half"
                                      : "unorm");
    return holding;
}

static bool all_hold(const char *at, const conditions *holding) {
    while (*at++ == ' ') {
        const bool is_negated = *at == '!';
        const size_t length = strcspn(at, " \n");
        char condition[16];
        snprintf(condition, sizeof condition, "%.*s", (int)(length - is_negated), at + is_negated);
        if (npks_is_among(condition, holding->words) == is_negated)
            return false;
        at += length;
    }
    return true;
}

static bool is_blank(const char *place, const char *name) {
    return strncmp(place, name, strlen(name)) == 0 && place[strlen(name)] == '}';
}

/* These assume two or three fields alike. For any other layout, what uses them gets pruned. */
static void fill_field_blank(npks_buffer *to, const char *blank, const npk_instance *instance) {
    const bool three = instance->field_count == 3;
    const uint32_t width = instance->field_count > 1 ? instance->fields[0].width : 8;
    const uint32_t top = low_bits(width - (instance->fields[0].type == NPK_FIELD_SNORM));
    if (is_blank(blank, "N"))
        npks_add(to, three ? "3" : "2");
    else if (is_blank(blank, "xy"))
        npks_add(to, three ? "xyz" : "xy");
    else if (is_blank(blank, "padding"))
        npks_add(to, three ? "0.0" : "0.0, 0.0");
    else if (is_blank(blank, "indices"))
        npks_add(to, three ? "ivec3(0, 1, 2)" : "ivec2(0, 1)");
    else if (is_blank(blank, "all fields"))
        npks_add(to, "fields.x | fields.y%s", three ? " | fields.z" : "");
    else if (is_blank(blank, "shifts"))
        npks_add(to, three ? "uvec3(0u, %uu, %uu)" : "uvec2(0u, %uu)", width, 2 * width);
    else if (is_blank(blank, "shifts to the top"))
        npks_add(to, three ? "uvec3(%uu, %uu, %uu)" : "uvec2(%uu, %uu)", 32 - width, 32 - 2 * width,
                 32 - 3 * width);
    else if (is_blank(blank, "unused bits"))
        npks_add(to, "%u", 32 - width);
    else if (is_blank(blank, "field mask"))
        npks_add(to, "0x%Xu", low_bits(width));
    else if (is_blank(blank, "top level"))
        npks_add(to, "%u", top);
    else if (is_blank(blank, "scale"))
        npks_add(to, "%u.0", top);
    else if (is_blank(blank, "step"))
        npks_add(to, "(1.0 / %u.0)", top);
}

/* What follows a vec3 to change the sign of one coordinate, if `mirrors`. */
static const char *mirror(bool mirrors, uint32_t axis) {
    static const char *const factors[] = {" * vec3(-1.0, 1.0, 1.0)", " * vec3(1.0, -1.0, 1.0)",
                                          " * vec3(1.0, 1.0, -1.0)"};
    return mirrors ? factors[axis] : "";
}

/* There are three sets of axes: the host's, the codec's own, and those of a tangent's basis. The
 * last two have the facing axis last, and in the basis it is always +z. */
static bool fill_axes_blank(npks_buffer *to, const char *blank, const npk_codec *codec) {
    const uint32_t axis = npk_codec_axis(codec);
    const int32_t own = npk_codec_scheme(codec)->facing, asked = npk_codec_request(codec)->facing;
    const char *turn = (const char *[]){".yzx", ".zxy", ""}[axis];
    const char *back = (const char *[]){".zxy", ".yzx", ""}[axis];
    if (is_blank(blank, "turn"))
        npks_add(to, "%s", turn);
    else if (is_blank(blank, "mirror"))
        npks_add(to, "%s", mirror(asked != own, 2));
    else if (is_blank(blank, "to host"))
        npks_add(to, "%s%s", back, mirror(asked != own, axis));
    else if (is_blank(blank, "to basis"))
        npks_add(to, "%s%s", turn, mirror(asked < 0, 2));
    else if (is_blank(blank, "from basis"))
        npks_add(to, "%s%s", back, mirror(asked < 0, axis));
    else if (is_blank(blank, "codec to basis"))
        npks_add(to, "%s", mirror(own < 0, 2));
    else
        return false;
    return true;
}

static bool fill_frame_blank(npks_buffer *to, const char *blank, const npks_form *form) {
    if (is_blank(blank, "span"))
        npks_add(to, "%u",
                 code_span(npk_codec_instance(form->codec), npk_codec_request(form->codec)->bits));
    else if (is_blank(blank, "angles"))
        npks_add(to, "%u", 1u << form->tangent_bits);
    else if (is_blank(blank, "angle mask"))
        npks_add(to, "0x%Xu", low_bits(form->tangent_bits));
    else if (is_blank(blank, "bits below the angle"))
        npks_add(to, "%u", 32 - form->tangent_bits);
    else
        return false;
    return true;
}

static bool fill_spare_blank(npks_buffer *to, const char *blank, const npks_form *form) {
    const npks_spare_texel texel = npks_spare_texel_of(form);
    if (is_blank(blank, "spare code"))
        npks_add(to, "0x%Xu", npk_codec_instance(form->codec)->spare_code);
    else if (is_blank(blank, "spare levels"))
        npks_add(to, "vec4(%u.0, %u.0, %u.0, %u.0)", texel.levels[0], texel.levels[1],
                 texel.levels[2], texel.levels[3]);
    else if (is_blank(blank, "channel top"))
        npks_add(to, "%u.0", texel.top);
    else if (is_blank(blank, "channels"))
        npks_add(to, "%.*s", (int)texel.channels, "xyzw");
    else
        return false;
    return true;
}

static void fill_blank(npks_buffer *to, const char *blank, const npks_form *form) {
    const npk_codec *codec = form->codec;
    if (fill_axes_blank(to, blank, codec) || fill_frame_blank(to, blank, form) ||
        fill_spare_blank(to, blank, form))
        return;
    if (is_blank(blank, "inner")) {
        npks_add(to, "%s", form->is_c ? "std_" : ""); /* C's public functions take arrays */
    } else if (is_blank(blank, "components")) {
        npks_add(to, "%s", form->texture);
    } else if (is_blank(blank, "facing")) {
        npks_add(to, "%d.0", npk_codec_scheme(codec)->facing);
    } else if (is_blank(blank, "code mask")) {
        npks_add(to, "0x%Xu", npks_code_mask(codec));
    } else if (is_blank(blank, "all bytes")) {
        npks_add(to, "bytes.x");
        for (size_t i = 1; i < npk_codec_code_size(codec); i++)
            npks_add(to, " | (bytes.%c << %zu)", "xyzw"[i], 8 * i);
    } else {
        fill_field_blank(to, blank, npk_codec_instance(codec));
    }
}

static void add_line(npks_buffer *to, const char *start, const char *end, const npks_form *form) {
    for (const char *blank; (blank = strstr(start, "{{")) && blank < end;) {
        npks_add_span(to, start, (size_t)(blank - start));
        fill_blank(to, blank + 2, form);
        start = strchr(blank, '}') + 2;
    }
    npks_add_span(to, start, (size_t)(end - start));
}

static void add_template(npks_buffer *to, const unsigned char *text, const npks_form *form) {
    const conditions holding = conditions_of(form);
    bool is_used = true;
    for (const char *line = (const char *)text, *end; *line; line = end) {
        end = strchr(line, '\n') + 1;
        const bool holds = *line == '#' && all_hold(line + strcspn(line, " \n"), &holding);
        if (holds && line[1] == 'e')
            return;
        if (*line == '#')
            is_used = holds || line[1] == 'e';
        else if (is_used)
            add_line(to, line, end, form);
    }
}

void npks_add_wrapper(npks_buffer *to, const npks_form *form) {
    add_template(to, wrapper, form);
    if (form->tangent_bits)
        add_template(to, frame, form);
}
