/* Golden vectors: a record of what a format's codes mean, carried by its plugin. */
#include "golden.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "checks.h"
#include <tools/base/digest.h>
#include <tools/base/target.h>
#include <tools/conformance/support/forms.h>

/* ---- Checking ---------------------------------------------------------------------------------
 */

#define ADVICE "If the change is meant, give the codec a new version and keep the old one"

static verdict check_vector(const npk_codec *codec, const void *row) {
    const npk_golden_vector *vector = row;
    const normal input = {vector->normal[0], vector->normal[1], vector->normal[2]};
    const normal expected = {vector->decoded[0], vector->decoded[1], vector->decoded[2]};
    normal decoded;
    uint32_t code;
    unpack_codes(codec, &decoded, &vector->code, 1);
    pack_codes(codec, &code, &input, 1);
    const bool exact = claims_same_bits(codec);
    if (exact ? !same_normal(decoded, expected) : !(degrees_between(decoded, expected) <= 2e-4))
        return verdict_of(FAILED, "with %s, code 0x%X decodes to %s; expected %s. " ADVICE,
                          vector->options, vector->code, show(decoded).text, show(expected).text);
    /* Another compiler may settle a near tie the other way. */
    if (code != vector->code && (exact || degrees_between(input, round_trip_one(codec, input)) >
                                              degrees_between(input, expected) * 1.01 + 2e-4))
        return verdict_of(FAILED, "with %s, %s packs to 0x%X; expected 0x%X. " ADVICE,
                          vector->options, show(input).text, code, vector->code);
    return (verdict){.outcome = PASSED};
}

static verdict check_digest(const npk_codec *codec, const void *row) {
    const npk_golden_digest *golden = row;
    if (!claims_same_bits(codec))
        return verdict_of(FAILED,
                          "the digest for %s pins nothing, since it needs NPK_CLAIM_SAME_BITS",
                          golden->options);
    const uint64_t digest = digest_of(codec);
    if (digest != golden->digest)
        return verdict_of(FAILED,
                          "with %s, the fixed inputs hash to 0x%016" PRIX64
                          "; expected 0x%016" PRIX64 ". " ADVICE,
                          golden->options, digest, golden->digest);
    return (verdict){.outcome = PASSED};
}

static bool has_version(const char *spec) {
    npk_registry *registry;
    npk_error error;
    open_target_registry(&registry, NULL, spec, 0, &error);
    char *known_as = registry ? registry_spec(registry, spec, &error) : NULL;
    const bool found = known_as && npk_registry_describe(&(const npk_scheme *){NULL}, registry,
                                                         known_as, &error) == NPK_OK;
    free(known_as);
    npk_registry_close(registry);
    return found;
}

/* Applies one row on each instruction set. A row of another of the plugin's versions gives a
 * warning, which stands only if no row holds. */
static verdict check_row(const subject *tested, const char *options, const void *row,
                         verdict (*judge)(const npk_codec *, const void *)) {
    const npk_scheme *scheme = npk_codec_scheme(tested->codec);
    char *spec = text_of("%s:codec=%s,%s", tested->plugin_path, scheme->name, options);
    char *version = spec_option(spec, "version");
    const bool applies = !version || strtoul(version, NULL, 10) == scheme->version;
    const uint32_t isas = applies ? npk_codec_request(tested->codec)->isas : 0;
    verdict result =
        applies ? (verdict){.outcome = SKIPPED}
        : has_version(spec)
            ? verdict_of(WARNED, "none is for this version; --write-golden writes them")
            : verdict_of(FAILED,
                         "a row is for version %s, which the plugin lacks, so it pins nothing. "
                         "Keep each version that has been recorded",
                         version);
    for (uint32_t isa = 1; isa <= isas && result.outcome != FAILED; isa <<= 1) {
        npk_codec *codec = NULL;
        npk_error error;
        if (isas & isa)
            result = open_target(&codec, NULL, spec, isa, &error) == NPK_OK
                         ? judge(codec, row)
                         : verdict_of(FAILED, "a recorded form no longer opens: %s", error.message);
        npk_codec_close(codec);
    }
    free(version);
    free(spec);
    return result;
}

verdict check_golden(subject *tested) {
    const npk_golden *golden = npk_codec_extension(tested->codec, NPK_EXTENSION_GOLDEN);
    if (!golden)
        return verdict_of(SKIPPED, "the plugin carries none; --write-golden writes them");
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the member is a pointer
    if (!NPK_HAS(npk_golden, golden, digests) || !golden->vectors)
        return verdict_of(FAILED, "npk_golden needs its size and its vectors");
    size_t held = 0;
    verdict worst = verdict_of(FAILED, "the table is empty, so it pins nothing");
    const npk_golden_vector *vector = golden->vectors;
    for (const npk_golden_digest *digest = golden->digests;
         vector->options || (digest && digest->options);) {
        const verdict found = vector->options
                                  ? check_row(tested, vector->options, vector, check_vector)
                                  : check_row(tested, digest->options, digest, check_digest);
        vector->options ? (void)vector++ : (void)digest++;
        if (found.outcome == FAILED)
            return found;
        held += found.outcome == PASSED;
        worst = found.outcome == WARNED ? found : worst;
        still_working();
    }
    return held ? verdict_of(PASSED, "%zu recorded results hold", held) : worst;
}

/* ---- Writing ----------------------------------------------------------------------------------
 */

static const char *options_of(const npk_codec *codec) {
    return strchr(npk_codec_spec(codec), ':') + 1;
}

static void write_vectors(FILE *file, const npk_codec *codec, bool is_first_form) {
    if (claims_same_bits(codec) && !is_first_form)
        return; /* the digest pins it */
    normal normals[8] = {facing_normal(codec)};
    random_normals(normals + 1, COUNT_OF(normals) - 1, domain_of(codec), &(uint64_t){1});
    for (size_t i = 1; i < COUNT_OF(normals); i++)
        normals[i] = with_z_on_axis(normals[i], npk_codec_axis(codec));
    for (const normal *n = normals; n < normals + COUNT_OF(normals); n++) {
        uint32_t code;
        pack_codes(codec, &code, n, 1);
        const normal back = round_trip_one(codec, *n);
        fprintf(file,
                "    {\"%s\",\n     {%#.9gf, %#.9gf, %#.9gf}, 0x%X, {%#.9gf, %#.9gf, %#.9gf}},\n",
                options_of(codec), n->x, n->y, n->z, code, back.x, back.y, back.z);
    }
}

static void write_digest(FILE *file, const npk_codec *codec, bool is_first_form) {
    (void)is_first_form;
    if (claims_same_bits(codec))
        fprintf(file, "    {\"%s\", 0x%016" PRIX64 "},\n", options_of(codec), digest_of(codec));
}

static void write_rows(FILE *file, const char *config, char *const *specs,
                       void (*write_form)(FILE *, const npk_codec *, bool)) {
    char *name = NULL;
    for (; *specs; specs++) {
        npk_codec *first, *codec;
        npk_error error;
        if (open_target(&first, config, *specs, 0, &error) != NPK_OK)
            stop("%s", error.message);
        char *picked = spec_option(*specs, "codec");
        if (picked && strcasecmp(picked, name ? name : picked) != 0)
            stop("golden vectors are for one codec; pick it with an option such as codec=%s", name);
        free(name);
        name = picked;
        char **forms = list_forms(*specs, first, 1);
        for (char **form = forms; *form; form++) {
            if (open_target(&codec, config, *form, 0, &error) == NPK_OK)
                write_form(file, codec, form == forms);
            npk_codec_close(codec);
        }
        free_texts(forms);
        npk_codec_close(first);
    }
    free(name);
}

void write_golden(FILE *file, const char *config, char *const *specs) {
    fputs("/* Written by `normpack check --write-golden`. A released version's rows never change. "
          "*/\n"
          "static const npk_golden_vector golden_vectors[] = {\n",
          file);
    write_rows(file, config, specs, write_vectors);
    fputs("    {NULL, {0, 0, 0}, 0, {0, 0, 0}},\n};\n\n"
          "static const npk_golden_digest golden_digests[] = {\n",
          file);
    write_rows(file, config, specs, write_digest);
    fputs(
        "    {NULL, 0},\n};\n\n"
        "static const npk_golden golden = {sizeof(npk_golden), golden_vectors, golden_digests};\n",
        file);
}
