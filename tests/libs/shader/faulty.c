/* Sound octahedral codecs, each with one fault in its shader. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>
#include <tests/tools/conformance/faulty/sound.h>

#define SOUND_SOURCE                                                                               \
    "vec2 $signs(vec2 p) { return 2.0 * step(0.0, p) - 1.0; }\n"                                   \
    "vec2 $fold(vec3 n) {\n"                                                                       \
    "    vec2 a = abs(n.xy) / (abs(n.x) + abs(n.y) + abs(n.z));\n"                                 \
    "    return $signs(n.xy) * (n.z < 0.0 ? 1.0 - a.yx : a);\n"                                    \
    "}\n"                                                                                          \
    "vec3 $unfold(vec2 p) {\n"                                                                     \
    "    vec2 a = min(abs(p), 1.0);\n"                                                             \
    "    return normalize(vec3($signs(p) * min(a, 1.0 - a.yx), 1.0 - a.x - a.y));\n"               \
    "}\n"

/* `p` and `n` start as the sound results, for the statements to spoil. */
#define SPOILED_SOURCE(in_encode, in_decode)                                                       \
    SOUND_SOURCE "vec2 $encode(vec3 n) {\nvec2 p = $fold(n);\n" in_encode "\nreturn p;\n}\n"       \
                 "vec3 $decode(vec2 p) {\nvec3 n = $unfold(p);\n" in_decode "\nreturn n;\n}\n"

#define WITH_SHADER(id, source, prepare, own_quantizer)                                            \
    static const void *id##_extension(SPARE const void *state, const char *wanted) {               \
        static const npk_shader shader = {sizeof shader, source, prepare};                         \
        return strcmp(wanted, NPK_EXTENSION_SHADER) == 0 ? &shader : NULL;                         \
    }                                                                                              \
    FAULTY_SCHEME(id, .widths = NPK_WIDTHS_EVEN, .storages = NPK_STORAGE_ALL) {                    \
        static const npk_quantizer own = {sizeof own, sound_quantize, sound_dequantize};           \
        instance->extension = id##_extension;                                                      \
        if (own_quantizer)                                                                         \
            use_quantizer(instance, &own);                                                         \
        return NULL;                                                                               \
    }

#define FAULTY_SHADER(id, in_encode, in_decode)                                                    \
    WITH_SHADER(id, SPOILED_SOURCE(in_encode, in_decode), NULL, 0)

static const char *refuse_32_bits(SPARE const void *state, const npk_request *request,
                                  SPARE npk_shader_define *define, SPARE void *context) {
    return request->bits == 32 ? "32 bits need float64" : NULL;
}

SOUND_SCHEME(no_shader, sound_open, PLAIN_FORM);
WITH_SHADER(faithful, SPOILED_SOURCE("", ""), refuse_32_bits, 0)

/* Sound too, and its source uses the whole language. */
static char language_source[1 << 14];
WITH_SHADER(whole_language, language_source, NULL, 0)

__attribute__((constructor)) static void read_language_source(void) {
    char path[4096];
    const char *tree = getenv("SOURCE");
    snprintf(path, sizeof path, "%s/tests/fuzz/seeds/shader-language", tree ? tree : ".");
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    language_source[fread(language_source, 1, sizeof language_source - 1, file)] = '\0';
    fclose(file);
}

FAULTY_SHADER(lower_half, "", "if (n.z < 0.0) n.xy = n.yx;")
FAULTY_SHADER(one_corner, "", "if (max(p.x, p.y) < -0.99999) n = vec3(0.0, 0.0, 1.0);")
FAULTY_SHADER(one_inner_code, "", "if (distance(p * 127.0, vec2(77.0, -19.0)) < 0.5) n.z = -n.z;")
FAULTY_SHADER(nan_at_pole, "", "n.xy = normalize(n.xy) * length(n.xy);")
FAULTY_SHADER(not_unit, "", "n *= 1.00001;")
FAULTY_SHADER(slightly_turned, "", "n.xy += vec2(-n.y, n.x) * 2.5e-6;")
FAULTY_SHADER(turns_the_basis, "", "if (n.z < -0.99) n.x += 1.4e-6;")
FAULTY_SHADER(sign_of_zero, "p *= abs(sign(n.xy));", "")
FAULTY_SHADER(truncates, "p = trunc(p * 127.0) / 127.0;", "")
FAULTY_SHADER(slightly_biased, "p.x += 0.2 / 32767.0;", "")
FAULTY_SHADER(one_width, "", "if ($bits == 20) n.x = -n.x;")
FAULTY_SHADER(typo, "p = mistyped;", "")
FAULTY_SHADER(not_in_hlsl, "p = mod(p, 4.0);", "")
FAULTY_SHADER(desktop_only, "p *= 1;", "")
WITH_SHADER(shared_name, "float spare;\n" SPOILED_SOURCE("", ""), NULL, 0)

WITH_SHADER(stray_bits,
            SOUND_SOURCE "uint $to_code(vec3 n) {\n"
                         "    ivec2 levels = ivec2(roundEven($fold(n) * 127.0));\n"
                         "    return uint((levels.x & 255) | (levels.y << 8));\n"
                         "}\n"
                         "vec3 $from_code(uint code) {\n"
                         "    return $unfold(vec2(ivec2(code << 24, code << 16) >> 24) / 127.0);\n"
                         "}\n",
            NULL, 1)

NPK_PLUGIN(faulty, &no_shader, &faithful, &whole_language, &lower_half, &one_corner,
           &one_inner_code, &nan_at_pole, &not_unit, &slightly_turned, &sign_of_zero, &truncates,
           &slightly_biased, &one_width, &typo, &not_in_hlsl, &desktop_only, &shared_name,
           &stray_bits, &turns_the_basis);
