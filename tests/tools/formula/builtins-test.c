/* Every built-in codec's GLSL builds as a formula project, and is then the same codec. */
#include <math.h>
#include <string.h>

#include <normpack/shader.h>

#include "project.h"

static void write_table(void *file, const char *type, const char *name, size_t length,
                        const void *values) {
    const size_t size = strcmp(type, "ivec4") == 0 ? 4 : 1;
    const char *cast = *type == 'f' ? "intBitsToFloat" : type;
    fprintf(file, length ? "const %s $%s[] = %s[](" : "const %s $%s = %s(", type, name, type);
    for (size_t i = 0; i < (length ? length : 1) * size; i++) {
        int32_t bits;
        memcpy(&bits, (const char *)values + 4 * i, 4);
        fprintf(file, "%s%s%s%d%s", i ? ", " : "", i % size ? "" : cast, i % size ? "" : "(", bits,
                (i + 1) % size ? "" : ")");
    }
    fputs(");\n", file);
}

/* What its scheme.c says, as far as this form needs it. */
static void write_declarations(FILE *file, const npk_codec *codec) {
    const npk_scheme *scheme = npk_codec_scheme(codec);
    const npk_shader *shader = npk_codec_extension(codec, NPK_EXTENSION_SHADER);
    if (scheme->facing < 0)
        fputs("#pragma facing -z\n", file);
    if (strcmp(scheme->name, "stereographic") == 0)
        fputs("#pragma option float scale = 1 from 0.1 to 100 // widens it\n", file);
    if (npk_codec_instance(codec)->quantizer)
        fprintf(file, "#pragma widths %u\n", npk_codec_request(codec)->bits);
    if (shader->prepare)
        shader->prepare(npk_codec_instance(codec)->state, npk_codec_request(codec), write_table,
                        file);
}

static void assert_alike(const char *name, const char *options) {
    enum { COUNT = 4000 };
    const npk_codec *ours = open_spec("%s%s", name, options),
                    *built = open_spec("./%s/%s.so%s", name, name, options);
    normal *normals = scratch(COUNT, sizeof(normal)), *decoded = scratch(COUNT, sizeof(normal));
    uint32_t *expected = scratch(COUNT, 4), *codes = scratch(COUNT, 4);
    for (int i = 0; i < COUNT; i++) {
        const float z = 1 - (2 * (float)i + 1) / COUNT, r = sqrtf(1 - z * z), a = 2.4f * (float)i;
        normals[i] = (normal){r * cosf(a), r * sinf(a), z};
    }
    pack_codes(ours, expected, normals, COUNT);
    pack_codes(built, codes, normals, COUNT);
    unpack_codes(ours, normals, expected, COUNT);
    unpack_codes(built, decoded, expected, COUNT);
    int other_codes = 0, other_normals = 0;
    for (int i = 0; i < COUNT; i++) {
        const normal a = normals[i], b = decoded[i];
        other_codes += codes[i] != expected[i];
        other_normals += !(fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) < 3e-6f);
    }
    ck_assert_msg(other_codes <= COUNT / 100 && !other_normals, "%s%s: %d codes, %d normals", name,
                  options, other_codes, other_normals);
}

START_TEST(each_is_the_same_codec) {
    int count = 0;
    for (char *names = shell_ok("ls \"$BUILD/lib/normpack\" | sed 's/.so$//'"); *names; count++) {
        const char *name = strsep(&names, "\n");
        const char *source =
            read_file(scratch_text("%s/plugins/%s/%s.glsl", source_dir, name, name), NULL);
        FILE *file = fopen("declared", "w");
        write_declarations(file, open_spec("%s", name));
        fclose(file);
        build_project(name, scratch_text("%s%s", read_file("declared", NULL), source), SCALAR_ONLY);
        assert_alike(name, "");
        if (strstr(source, "$precise") || strstr(source, "$encode"))
            assert_alike(name, ":precise=true");
    }
    assert_alike("stereographic", ":scale=2.5,storage=unorm,bits=20");
    ck_assert_int_ge(count, 17);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, each_is_the_same_codec); }
