/* A host of version 1, with every call that it has. Never edit it: it must run with every later
 * library. Its argument is plugin.c's library, and $NORMPACK_CONFIG has the codec oct. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <normpack/shader.h>

static npk_error error;

static void expect(int holds, const char *condition) {
    if (holds)
        return;
    fprintf(stderr, "not true: %s\n%s\n", condition, error.message);
    exit(EXIT_FAILURE);
}

#define EXPECT(condition) expect(condition, #condition)

static void use_batches(const npk_codec *codec) {
    const float normals[] = {0, -3, 0, 0, 0, 0, 0, 0, 1};
    float back[9], components[9];
    uint8_t codes[3];
    npk_tally tally = {0};
    EXPECT(npk_pack(codec, codes, 0, normals, 0, 3, &tally) == NPK_OK);
    EXPECT(codes[0] == 23 && codes[1] == 24 && codes[2] == 25);
    EXPECT(tally.count == 3 && tally.invalid == 1 && tally.first_invalid == 1);
    EXPECT(tally.out_of_domain == 1 && tally.first_out_of_domain == 2);
    EXPECT(npk_unpack(codec, back, 0, codes, 0, 3) == NPK_OK && back[1] == -1 && back[5] == -1);
    EXPECT(npk_encode(codec, components, 0, normals, 0, 3, NULL) == NPK_OK && components[8] == -1);
    EXPECT(npk_decode(codec, back, 0, components, 0, 3) == NPK_OK && back[8] == 1);
}

static void use_descriptions(const npk_codec *codec) {
    const npk_golden *golden = npk_codec_extension(codec, NPK_EXTENSION_GOLDEN);
    float z_min, z_max;
    npk_codec_domain(codec, &z_min, &z_max);
    EXPECT(z_min == -1 && z_max == 0.5f && npk_codec_code_size(codec) == 1);
    EXPECT(!strcmp(npk_codec_spec(codec), "axes:version=1,bits=8,precise=false,facing=-z,base=20"));
    EXPECT(npk_codec_scheme(codec)->default_bits == 8 && golden->vectors->code == 14);
    EXPECT(npk_codec_request(codec)->facing == -1 && npk_codec_request(codec)->options[0] == 20);
    EXPECT(npk_codec_instance(codec)->max_error_deg == 60);

    char *text;
    EXPECT(npk_shader_text(&text, codec, NPK_LANGUAGE_GLSL, "old_", &error) == NPK_OK);
    EXPECT(strstr(text, "uint old_pack(") && npk_shader_target(codec) == NPK_TARGET_R8);
    npk_shader_free(text);
}

static void use_a_shipped_codec(void) {
    npk_registry *registry;
    npk_codec *codec;
    uint8_t code[2];
    EXPECT(npk_registry_open(&registry, NULL, &error) == NPK_OK);
    EXPECT(npk_codec_open(&codec, registry, "oct", &error) == NPK_OK);
    EXPECT(npk_pack(codec, code, 0, (const float[]){-1, 0, 0}, 0, 1, NULL) == NPK_OK);
    EXPECT(code[0] == 0x81 && code[1] == 0);
    npk_codec_close(codec);
    npk_registry_close(registry);
}

int main(int argc, char **argv) {
    EXPECT(argc == 2 && *npk_version());
    EXPECT(!strcmp(npk_isa_name(npk_isas() & NPK_ISA_SCALAR), "scalar"));
    const npk_registry_options options = {
        .size = sizeof options, .flags = NPK_REGISTRY_NO_INI, .plugin_path = argv[1]};
    npk_registry *first, *registry;
    EXPECT(npk_registry_open_with(&first, &options, &error) == NPK_OK);
    EXPECT(npk_registry_reload(&registry, first, &error) == NPK_OK);
    npk_registry_close(first);
    EXPECT(npk_registry_count(registry) == 1 && !strcmp(npk_registry_name(registry, 0), "axes"));
    EXPECT(*npk_registry_plugin(registry, 0) == '/');

    const npk_scheme *scheme;
    npk_codec *codec;
    EXPECT(npk_registry_describe(&scheme, registry, "axes", &error) == NPK_OK);
    EXPECT(scheme->options[0]->maximum == 250);
    EXPECT(npk_codec_open(&codec, registry, "axes:precise=true", &error) == NPK_ERROR_SPEC);
    EXPECT(error.status == NPK_ERROR_SPEC && strstr(error.message, "no precise search"));
    EXPECT(npk_codec_open(&codec, registry, "axes:base=20,facing=-z", &error) == NPK_OK);
    npk_registry_close(registry);
    use_batches(codec);
    use_descriptions(codec);
    npk_codec_close(codec);
    use_a_shipped_codec();
    return puts("version 1 runs") < 0;
}
