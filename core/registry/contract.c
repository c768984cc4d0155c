#include "contract.h"

#include <math.h>

#include <kit/layout.h>

/* Each test names the last member that ABI version 1 has. */
#define TOO_SHORT(type, pointer, member) (!NPK_HAS(type, pointer, member))

static bool is_reserved(const char *key) {
    static const char *const reserved[] = {"plugin",  "codec",   "version", "bits",
                                           "storage", "precise", "facing"};
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++)
        if (npki_same_name(key, reserved[i]))
            return true;
    return false;
}

static const char *option_problem(const npk_option *option) {
    if (TOO_SHORT(npk_option, option, choices))
        return "an option's size is too small; set it to sizeof(npk_option)";
    if (!npki_is_name(option->name) || is_reserved(option->name))
        return "an option's name is not valid, or is one of the core's own";
    if (!option->help)
        return "an option has no help";
    double low = option->minimum, high = option->maximum, value = option->default_value;
    if (option->type == NPK_OPTION_BOOL) {
        low = 0;
        high = 1;
    } else if (option->type == NPK_OPTION_CHOICE) {
        low = 0;
        high = -1;
        for (const char *const *choice = option->choices; choice && *choice; choice++, high++) {
            if (!npki_is_name(*choice))
                return "a choice must be " NPKI_NAME_RULE;
            for (const char *const *earlier = option->choices; earlier < choice; earlier++)
                if (npki_same_name(*earlier, *choice))
                    return "two choices have the same name";
        }
    } else if (option->type != NPK_OPTION_INT && option->type != NPK_OPTION_REAL) {
        return "an option's type is not an NPK_OPTION_*";
    }
    bool whole = option->type == NPK_OPTION_REAL || value == floor(value);
    return isfinite(value) && whole && value >= low && value <= high
               ? NULL
               : "an option's default is out of its range";
}

static const char *scheme_problem(const npk_scheme *scheme) {
    if (TOO_SHORT(npk_scheme, scheme, close))
        return "its size is too small; set it to sizeof(npk_scheme)";
    if (!npki_is_name(scheme->name))
        return "its name must be " NPKI_NAME_RULE;
    if (!scheme->version || !scheme->description || !scheme->open)
        return "it needs a version from 1, a description and an open function";
    if (scheme->widths & ~(NPK_WIDTH(33) - NPK_WIDTH(8)))
        return "its widths must be NPK_WIDTH(bits) of widths from 8 to 32";
    if (scheme->default_bits > 32 || !(scheme->widths & NPK_WIDTH(scheme->default_bits)))
        return "default_bits is not among its widths";
    if (scheme->storages & ~NPK_STORAGE_ALL)
        return "its storages are not NPK_STORAGE_* bits";
    if (scheme->storages & NPK_STORAGE_HALF && !(scheme->widths & NPK_WIDTH(32)))
        return "it offers half storage, so its widths must include 32";
    if (scheme->facing != 1 && scheme->facing != -1)
        return "facing must be +1 or -1";
    for (size_t i = 0; scheme->options && scheme->options[i]; i++) {
        const char *problem =
            i < NPK_OPTIONS_MAX ? option_problem(scheme->options[i]) : "it has too many options";
        if (problem)
            return problem;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (npki_same_name(scheme->options[earlier]->name, scheme->options[i]->name))
                return "two options have the same name";
    }
    return NULL;
}

npk_status npki_check_plugin(const npk_plugin *plugin, npk_error *error) {
    if (!plugin)
        return npki_fail(error, NPK_ERROR_PLUGIN, "its entry point returned NULL");
    if (plugin->abi_version != NPK_ABI_VERSION)
        return npki_fail(error, NPK_ERROR_PLUGIN,
                         "it has ABI version %u and this library has %u; rebuild it against this "
                         "library's plugin.h",
                         plugin->abi_version, NPK_ABI_VERSION);
    if (TOO_SHORT(npk_plugin, plugin, schemes) || !plugin->schemes || !plugin->schemes[0])
        return npki_fail(error, NPK_ERROR_PLUGIN,
                         "its npk_plugin is too small or lists no codec; use NPK_PLUGIN(...)");
    for (size_t i = 0; plugin->schemes[i]; i++) {
        const npk_scheme *scheme = plugin->schemes[i];
        const char *problem = scheme_problem(scheme);
        for (size_t earlier = 0; !problem && earlier < i; earlier++)
            if (npki_same_name(plugin->schemes[earlier]->name, scheme->name) &&
                plugin->schemes[earlier]->version == scheme->version)
                problem = "it is a duplicate: an earlier codec has the same name and version";
        if (problem)
            return npki_fail(error, NPK_ERROR_PLUGIN, "codec number %zu: %s", i + 1, problem);
    }
    return NPK_OK;
}

enum { HALF_INFINITY = 0x7C00 };

static const char *standard_layout(npk_instance *instance, const npk_request *request) {
    uint32_t width = request->bits / instance->components;
    if (!request->storage)
        return "the scheme lists no storage, so it needs a quantizer of its own";
    if (request->bits % instance->components)
        return "the standard quantizer cannot split these bits evenly among the components";
    instance->code_size = (request->bits + 7) / 8;
    instance->field_count = instance->components;
    uint8_t type = request->storage == NPK_STORAGE_SNORM   ? NPK_FIELD_SNORM
                   : request->storage == NPK_STORAGE_UNORM ? NPK_FIELD_UNORM
                                                           : NPK_FIELD_HALF;
    for (uint32_t i = 0; i < instance->components; i++)
        instance->fields[i] = (npk_field){(uint8_t)(i * width), (uint8_t)width, type};
    if (!instance->has_spare_code && type != NPK_FIELD_UNORM) {
        const uint32_t level = type == NPK_FIELD_HALF ? HALF_INFINITY : 1u << (width - 1);
        instance->has_spare_code = 1;
        instance->spare_code = 0;
        for (uint32_t i = 0; i < instance->components; i++)
            instance->spare_code |= level << i * width;
    }
    return NULL;
}

static const char *own_layout(npk_instance *instance, const npk_request *request) {
    const npk_quantizer *quantizer = instance->quantizer;
    if (TOO_SHORT(npk_quantizer, quantizer, dequantize) || !quantizer->quantize ||
        !quantizer->dequantize)
        return "the quantizer needs its size, quantize and dequantize";
    if (!instance->code_size)
        instance->code_size = (request->bits + 7) / 8;
    if (instance->code_size > 4 || instance->code_size * 8 < request->bits ||
        instance->field_count > 4)
        return "code_size must be at most 4 and hold the bits, and field_count at most 4";
    uint32_t taken = 0;
    for (uint32_t i = 0; i < instance->field_count; i++) {
        npk_field field = instance->fields[i];
        if (!field.width || (uint32_t)field.shift + field.width > instance->code_size * 8 ||
            field.type < NPK_FIELD_SNORM || field.type > NPK_FIELD_UINT ||
            (taken & field_mask(field)))
            return "each field needs a type and bits of its own within the code";
        taken |= field_mask(field);
    }
    return NULL;
}

const char *npki_complete_instance(npk_instance *instance, const npk_scheme *scheme,
                                   const npk_request *request) {
    const npk_encoder *encoder = instance->encoder;
    const npk_decoder *decoder = instance->decoder;
    if (!encoder || TOO_SHORT(npk_encoder, encoder, encode) || !encoder->encode)
        return "the encoder is missing, or lacks its size or its function";
    if (!decoder || TOO_SHORT(npk_decoder, decoder, decode) || !decoder->decode)
        return "the decoder is missing, or lacks its size or its function";

    instance->size = sizeof *instance;
    if (!instance->isa)
        instance->isa = NPK_ISA_SCALAR;
    if (!npk_isa_name(instance->isa) || !(instance->isa & request->isas))
        return "it chose an instruction set that the request does not allow";
    if (!instance->components)
        instance->components = 2;
    if (instance->components != 2 && instance->components != 3)
        return "components must be 2 or 3";
    if (instance->z_min == 0 && instance->z_max == 0) {
        instance->z_min = -1;
        instance->z_max = 1;
    }
    if (!(instance->z_min >= -1 && instance->z_min < instance->z_max && instance->z_max <= 1) ||
        (scheme->facing > 0 ? instance->z_max != 1 : instance->z_min != -1))
        return "the domain must lie within [-1, 1] and include the facing axis";
    if (!(instance->max_error_deg >= 0 && instance->max_error_deg <= 180))
        return "max_error_deg must be from 0 to 180";
    const char *problem =
        instance->quantizer ? own_layout(instance, request) : standard_layout(instance, request);
    if (!problem && instance->has_spare_code &&
        instance->spare_code & ~used_bits(instance, request->bits))
        return "the spare code has a bit set outside the layout";
    return problem;
}
