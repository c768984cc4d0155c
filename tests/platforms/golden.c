/* golden [INI]: every golden vector and digest of every codec and of frames, on each instruction
 * set, under a host that rounds upward and flushes to zero where the processor can. */
#include "expect.h"

#include <tests/core/frame/golden.h>
#include <tools/base/digest.h>

#ifdef __x86_64__
#include <xmmintrin.h>
enum { HOSTILE = 0x1F80 | _MM_ROUND_UP | _MM_FLUSH_ZERO_ON | 0x40 };
#define BE_HOSTILE() _mm_setcsr(HOSTILE)
#define STILL_HOSTILE() ((_mm_getcsr() & ~0x3Fu) == HOSTILE)
#else
#define BE_HOSTILE()
#define STILL_HOSTILE() 1
#endif

static npk_codec *open_form(npk_registry *registry, const char *name, const char *options) {
    char spec[400];
    snprintf(spec, sizeof spec, "%s:%s", name, options);
    snprintf(error.message, sizeof error.message, "none; the form is %s", spec);
    return codec_of(registry, spec);
}

static size_t check_rows(npk_registry *registry, const char *name, const npk_golden *golden) {
    size_t rows = 0;
    for (const npk_golden_vector *row = golden->vectors; row->options; row++, rows++) {
        npk_codec *codec = open_form(registry, name, row->options);
        uint32_t code = 0, decoded[3], expected[3];
        float normal[3];
        EXPECT_OK(npk_pack(codec, &code, 0, row->normal, 0, 1, NULL));
        EXPECT_OK(npk_unpack(codec, normal, 0, &row->code, 0, 1));
        memcpy(decoded, normal, sizeof decoded);
        memcpy(expected, row->decoded, sizeof expected);
        EXPECT(code == row->code && memcmp(decoded, expected, sizeof decoded) == 0);
        npk_codec_close(codec);
    }
    for (const npk_golden_digest *row = golden->digests; row->options; row++, rows++) {
        npk_codec *codec = open_form(registry, name, row->options);
        EXPECT(digest_of(codec) == row->digest);
        npk_codec_close(codec);
    }
    return rows;
}

/* A vertex buffer's strides take other code than the tight arrays of a digest. */
static void check_strides(const npk_codec *codec) {
    enum { COUNT = 300 };
    static float tight[COUNT][3], spaced[COUNT][8];
    static uint32_t codes[COUNT], from_tight[COUNT], from_spaced[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        codes[i] = i * 2654435761u;
    npk_unpack(codec, *tight, 0, codes, 4, COUNT);
    npk_unpack(codec, *spaced, sizeof *spaced, codes, 4, COUNT);
    npk_pack(codec, from_tight, 4, *tight, 0, COUNT, NULL);
    npk_pack(codec, from_spaced, 4, *spaced, sizeof *spaced, COUNT, NULL);
    for (size_t i = 0; i < COUNT; i++)
        EXPECT(with_bytes(0, tight[i], 12) == with_bytes(0, spaced[i], 12) &&
               from_tight[i] == from_spaced[i]);
}

int main(int argc, char **argv) {
    BE_HOSTILE();
    for (uint32_t isa = 1; isa <= npk_isas(); isa <<= 1) {
        if (!(npk_isas() & isa))
            continue;
        npk_registry *registry = registry_on(isa, argc > 1 ? argv[1] : NULL);
        size_t rows = 0;
        for (size_t i = 0; i < npk_registry_count(registry); i++) {
            npk_codec *codec = codec_of(registry, npk_registry_name(registry, i));
            const npk_golden *golden = npk_codec_extension(codec, NPK_EXTENSION_GOLDEN);
            EXPECT(golden && golden->digests && npk_codec_instance(codec)->isa == isa);
            rows += check_rows(registry, npk_codec_scheme(codec)->name, golden);
            check_strides(codec);
            npk_codec_close(codec);
        }
        EXPECT(golden_frame_failures(registry) == 0);
        printf("%s: %u golden rows of %u entries\n", npk_isa_name(isa), (unsigned)rows,
               (unsigned)npk_registry_count(registry));
        npk_registry_close(registry);
        EXPECT(rows && STILL_HOSTILE());
    }
    return 0;
}
