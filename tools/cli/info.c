#include <inttypes.h>
#include <stdlib.h>

#include <tools/base/accuracy.h>

#include "cli.h"
#include "source.h"
#include <tools/base/catalog.h>
#include <tools/base/text.h>
#include <tools/formats/formats.h>
#include <tools/formats/texture/texture-read.h>

static void print_layout(const npk_instance *instance, uint32_t bits) {
    static const char *const types[] = {"", "snorm", "unorm", "half", "signed", "unsigned"};
    printf("\nLayout\n  %u byte%s, little-endian\n", instance->code_size,
           instance->code_size > 1 ? "s" : "");
    if (!instance->field_count)
        printf("  bits 0 to %u: opaque\n", bits - 1);
    for (uint32_t i = 0; i < instance->field_count; i++) {
        const npk_field field = instance->fields[i];
        printf("  bits %u to %u: %s\n", field.shift, field.shift + field.width - 1u,
               types[field.type]);
    }
    if (instance->has_spare_code)
        printf("  spare code 0x%0*X, which packing never writes: it can mean \"no normal\"\n",
               2 * (int)instance->code_size, instance->spare_code);
}

static const char *yes_or_no(uint32_t flag_bits) { return flag_bits ? "yes" : "no"; }

static void print_claims(const npk_codec *codec) {
    const npk_instance *instance = npk_codec_instance(codec);
    const zone domain = domain_of(codec);
    printf("\nClaims\n  domain         %g <= %c <= %g\n", domain.z_min + 0.0,
           "xyz"[npk_codec_axis(codec)], domain.z_max + 0.0);
    if (instance->max_error_deg > 0)
        printf("  largest error  %.4g degrees", instance->max_error_deg);
    else
        printf("  largest error  unclaimed");
    printf(" (the bound is %.4g)\n", bound_degrees(npk_codec_request(codec)->bits, domain));
    printf("  exact axes     %s\n", yes_or_no(instance->claims & NPK_CLAIM_EXACT_AXES));
    printf("  same bits      %s\n", yes_or_no(instance->claims & NPK_CLAIM_SAME_BITS));
    printf("  any length     %s\n", yes_or_no(instance->claims & NPK_CLAIM_ANY_LENGTH));
    printf("  filterable     %s\n", instance->claims & NPK_CLAIM_FILTERABLE_FRONT
                                        ? "in the hemisphere that it faces"
                                        : yes_or_no(instance->claims & NPK_CLAIM_FILTERABLE));
    if (instance->claims & NPK_CLAIM_FOREIGN_FORMAT)
        printf("  format         another program's, which cannot read it with another facing\n");
    if (instance->flaws & NPK_FLAW_TRUNCATES)
        printf("  flaw           truncates instead of rounding\n");
    if (instance->flaws & NPK_FLAW_DRIFTS)
        printf("  flaw           drifts when repacked\n");
}

static void print_own_option(const npk_option *option) {
    printf("  %-14s ", option->name);
    if (option->type == NPK_OPTION_BOOL) {
        printf("true false (default %s)", option->default_value != 0 ? "true" : "false");
    } else if (option->type == NPK_OPTION_CHOICE) {
        for (const char *const *choice = option->choices; *choice; choice++)
            printf("%s ", *choice);
        printf("(default %s)", option->choices[(size_t)option->default_value]);
    } else {
        printf("%g to %g (default %g)", option->minimum, option->maximum, option->default_value);
    }
    printf("\n  %-14s ", "");
    put_printable(option->help, stdout);
    putchar('\n');
}

static bool takes_precise(const char *spec) {
    char *precise = spec_with(spec, "precise", "true");
    npk_codec *codec;
    const bool opens = open_target(&codec, config_path, precise, 0, &(npk_error){0}) == NPK_OK;
    npk_codec_close(codec);
    free(precise);
    return opens;
}

static void print_options(const npk_scheme *scheme, bool has_precise) {
    printf("\nOptions\n  bits           ");
    for (uint32_t bits = 8; bits <= 32; bits++)
        if (scheme->widths & NPK_WIDTH(bits))
            printf("%u ", bits);
    printf("(default %u)\n", scheme->default_bits);
    if (scheme->storages) {
        printf("  storage        ");
        for (uint32_t storage = 1; storage <= scheme->storages; storage <<= 1)
            if (scheme->storages & storage)
                printf("%s ", storage_name(storage));
        printf("(default %s)\n", storage_name(scheme->storages & -scheme->storages));
    }
    printf("  precise        %s\n", has_precise ? "true false (default false)" : "false");
    printf("  facing         +x -x +y -y +z -z (default %cz)\n", scheme->facing > 0 ? '+' : '-');
    for (size_t i = 0; scheme->options && scheme->options[i]; i++)
        print_own_option(scheme->options[i]);
}

static void print_texture(const texture_container *container, const char *path) {
    const texture_header header = load_texture_header(container, path);
    print_texture_summary(&header);
    printf("\n  VkFormat %u", header.format->vulkan[0]);
    if (header.format->dxgi[0])
        printf(", DXGI_FORMAT %u", header.format->dxgi[0]);
    printf("; the first row is the %s\n\nLevel  Texels       Offset       Bytes\n",
           header.is_bottom_up ? "bottom" : "top");
    for (uint32_t i = 0; i < header.level_count; i++) {
        const image_size size = size_of_level(header.size, i);
        printf("%5u  %5ux%-5u  %-11" PRIu64 "  %" PRIu64 "\n", i, size.width, size.height,
               header.levels[i].offset, header.levels[i].size);
    }
}

static int run(const arguments *given) {
    const texture_container *container = format_of(given->operands[0])->container;
    if (container) {
        print_texture(container, given->operands[0]);
        return EXIT_SUCCESS;
    }
    coding codes = coding_from(given);
    const npk_codec *codec = codes.codec;
    const npk_instance *instance = npk_codec_instance(codec);
    printf("%s\n  ", npk_codec_spec(codec));
    put_printable(npk_codec_scheme(codec)->description, stdout);
    printf("\n  running on %s\n", npk_isa_name(instance->isa));
    print_options(
        npk_codec_scheme(codec),
        takes_precise(names_file(given->operands[0]) ? npk_codec_spec(codec) : given->operands[0]));
    print_claims(codec);
    print_layout(instance, npk_codec_request(codec)->bits);
    if (codes.frame)
        printf("  in frames of %zu bytes, with --tangent-bits %u\n", code_size_of(&codes),
               codes.tangent_bits);
    if (codes.uses_spare)
        printf("  packed with --spare\n");
    close_coding(&codes);
    return EXIT_SUCCESS;
}

const command info_command = {
    .name = "info",
    .usage = "SPEC|FILE",
    .summary = "Show a codec's canonical spec, options, claims and byte layout",
    .details = "FILE is an index or a baked map, and stands for the codec that it records.\n"
               "For a .dds or .ktx2 texture, its format, codec and levels are shown.",
    .example = "normpack info oct:bits=24",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
