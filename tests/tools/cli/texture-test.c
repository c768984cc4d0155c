#include <jansson.h>

#include <normpack/texture.h>
#include <tests/tools/formats/texture/maps.h>

/* Several bands in each of the first levels, and one that is a single row. */
static const struct {
    uint32_t width, height;
    const char *flags;
    npk_texture_options options;
} chains[] = {
    {1, 1, "", {.format = NPK_FORMAT_BC5}},
    {1, 13, "--format eac --wrap", {.format = NPK_FORMAT_EAC, .flags = NPK_TEXTURE_WRAP}},
    {4099,
     161,
     "--effort fast --wrap --threads 5",
     {.format = NPK_FORMAT_BC5, .flags = NPK_TEXTURE_WRAP, .effort = NPK_EFFORT_FAST}},
    {16384,
     37,
     "--format rg16 --wrap --threads 1",
     {.format = NPK_FORMAT_RG16, .flags = NPK_TEXTURE_WRAP}},
    {2048,
     258,
     "--format rg8 --signed --threads 3",
     {.format = NPK_FORMAT_RG8, .flags = NPK_TEXTURE_SIGNED}},
    {90,
     50,
     "--rdo 1.5 --effort best",
     {.format = NPK_FORMAT_BC5, .effort = NPK_EFFORT_BEST, .rdo = 1.5f}},
};

START_TEST(threads_give_the_librarys_own_bytes) {
    const uint32_t width = chains[_i].width, height = chains[_i].height;
    const npk_image map = {sizeof map, width,
                           height,     NPK_SAMPLE_FLOAT,
                           3,          .samples = write_hills("map.f32", width, height)};
    npk_texture_options options = chains[_i].options;
    options.size = sizeof options;
    npk_texture *texture;
    ck_assert_int_eq(npk_texture_open(&texture, NULL, &options, NULL), NPK_OK);
    const uint32_t levels = npk_texture_levels(width, height);
    const size_t size = npk_texture_size(texture, width, height, levels);
    char *blocks = scratch(size, 1);
    ck_assert_int_eq(npk_texture_compress(texture, blocks, size, &map, levels, NULL, NULL), NPK_OK);
    npk_texture_close(texture);

    shell_ok("normpack texture map.f32 --width %u -o a.ktx2 %s", width, chains[_i].flags);
    const char *ktx2 = read_file("a.ktx2", NULL);
    ck_assert_uint_eq(word_at(ktx2, 40), levels);
    for (size_t i = 0; i < levels; blocks += level_size(ktx2, i++))
        ck_assert_msg(memcmp(ktx2 + level_offset(ktx2, i), blocks, level_size(ktx2, i)) == 0,
                      "level %zu differs", i);
}

enum { SIDE = 32, COUNT = SIDE * SIDE };

#define TEXTURE "texture map.f32 --width 32 "

START_TEST(the_figures_are_those_of_the_file) {
    normal *normals = write_hills("map.f32", SIDE, SIDE);
    json_t *result = json_loads(shell_ok("normpack " TEXTURE "-o a.dds --flip-y --json"), 0, NULL);
    const normal *found = unpacked("a.dds --flip-y", COUNT);
    double sum = 0, squares = 0, mean, rms, largest;
    for (size_t i = 0; i < COUNT; i++) {
        sum += degrees_between(normals[i], found[i]);
        squares += pow(degrees_between(normals[i], found[i]), 2);
    }
    int bytes, levels;
    ck_assert(!json_unpack(result, "{sf,sf,sf,si,si,s[!]}", "mean_deg", &mean, "rms_deg", &rms,
                           "max_deg", &largest, "bytes", &bytes, "levels", &levels, "warnings"));
    json_decref(result);
    ck_assert_double_eq_tol(mean, sum / COUNT, 0.001);
    ck_assert_double_eq_tol(rms, sqrt(squares / COUNT), 0.001);
    ck_assert_double_eq_tol(largest, largest_angle(normals, found, COUNT), 0.001);
    ck_assert(largest < 4 && levels == 6);
    ck_assert_str_eq(shell_ok("wc -c <a.dds"), scratch_text("%d\n", bytes));
    ck_assert_str_eq(shell_ok("normpack " TEXTURE "-o a.dds --flip-y 2>&1"),
                     scratch_text("a.dds: 32x32 BC5 of plain x and y, 6 levels, %d bytes\n"
                                  "error in degrees: mean %.3f, RMS %.3f, largest %.2f\n",
                                  bytes, mean, rms, largest));
}

START_TEST(signed_flat_comes_back_exactly) {
    write_file("flat.tga", (uint8_t[18]){[2] = 2, [12] = 4, [14] = 4, [16] = 24}, 18);
    for (uint8_t i = 0; i < 16; i++)
        append_bytes("flat.tga", (uint8_t[]){255, 127 + (i > 5), 127 + (i % 3 > 0)}, 3);
    shell_ok("normpack texture flat.tga -o a.ktx2 --signed %s",
             _i ? "--format eac --channels rg" : "");
    ck_assert_str_eq(
        shell_ok("for n in 0 2; do normpack unpack a.ktx2 --level $n -o -; done | sort -u"),
        "0 0 1\n");
}

START_TEST(pixels_are_flipped_and_their_background_made_flat) {
    normal *normals = write_hills_as_tga("map.tga", SIDE, SIDE);
    size_t size;
    char *file = read_file("map.tga", &size);
    memset(file + size - 3, 0, 3);
    write_file("map.tga", file, size);
    normals[COUNT - 1] = (normal){0, 0, 1};
    assert_contains(shell_ok("normpack texture map.tga -o a.dds --format rg16 --flip-y 2>&1"),
                    "1 of 1024 texels is invalid");
    ck_assert_double_lt(largest_angle(unpacked("a.dds --flip-y", COUNT), normals, COUNT), 0.4);
    shell_ok("normpack texture map.tga -o a.dds --background flat --strict");
}

START_TEST(a_map_must_fit_its_codec) {
    normal *normals = write_hills("map.f32", SIDE, SIDE);
    normals[7] = unit_normal(1, 0, -0.2);
    write_file("map.f32", normals, COUNT * sizeof *normals);
    const shell_result strict = shell("normpack " TEXTURE "-o a.ktx2 --strict; echo $?; ls");
    ck_assert_str_eq(strict.out, "1\nmap.f32\n");
    assert_contains(shell_ok("normpack " TEXTURE "-o a.ktx2 --format rg16 2>&1"),
                    "1 of 1024 texels is below the codec's horizon");
    ck_assert_double_lt(degrees_between(unpacked("a.ktx2", COUNT)[7], (normal){1, 0, 0}), 0.5);

    normals = some_normals(COUNT, WHOLE_SPHERE);
    write_file("map.f32", normals, COUNT * sizeof *normals);
    assert_refused(TEXTURE "-o a.ktx2", "object-space");
    assert_refused(TEXTURE "-o a.ktx2 --codec hemioct", "such as --codec oct");
    assert_contains(shell_ok("normpack " TEXTURE "-o a.ktx2 --codec oct --format rg16 2>&1"),
                    "where the codec folds");
    ck_assert_double_lt(largest_angle(unpacked("a.ktx2", COUNT), normals, COUNT), 0.01);
}

START_TEST(a_strangers_codec_travels_in_the_file) {
    const char *path = _i ? "a.dds" : "a.ktx2";
    const normal *normals = write_hills("map.f32", SIDE, SIDE);
    shell_ok("cp \"$BUILD/lib/normpack/stereographic.so\" theirs.so && : >empty.ini &&"
             "normpack " TEXTURE "--codec ./theirs.so:scale=1 --format rg16 -o %s",
             path);
    assert_reads_near(path, normals, COUNT, 0.01);
    const char *without_ini = scratch_text("%s --config empty.ini --codec ./theirs.so", path);
    ck_assert_double_lt(largest_angle(unpacked(without_ini, COUNT), normals, COUNT), 0.01);
    assert_contains(shell_ok("normpack shader %s --lang glsl", without_ini), "scale=1");
    assert_contains(shell_ok("normpack info %s", path), "32x32 RG16 of stereographic:");
    assert_refused(scratch_text("unpack %s --codec oct -o a.f32", path), "contradicts");
}

START_TEST(the_decoder_comes_in_every_language) {
    write_hills("map.f32", SIDE, SIDE);
    shell_ok("normpack " TEXTURE "-o a.ktx2 --codec hemioct --format rg8");
    assert_contains(shell_ok("normpack shader a.ktx2 --lang hlsl"),
                    "\nfloat3 npk_from_texture(float4 texel) {");
    assert_contains(shell_ok("normpack shader a.ktx2 --lang wgsl --prefix map_"),
                    "\nfn map_from_texture(texel: vec4f) -> vec3f {");
    assert_contains(shell_ok("normpack shader a.ktx2 --lang msl"),
                    " float3 npk_from_texture(float4 texel) {");
    write_text("main.c", "#include <stdio.h>\n#include \"map.h\"\nint main(void) { float n[3];\n"
                         "hemioct_from_texture((float[]){1, 1, 0, 1}, n);\n"
                         "printf(\"%g %g %g\", n[0], n[1], n[2]); }");
    ck_assert_str_eq(shell_ok("normpack shader a.ktx2 --lang c >map.h &&"
                              "cc -Wall -Wextra -Werror main.c -lm && ./a.out"),
                     "1 0 0");
    assert_refused("shader a.ktx2 --lang glsl --tangent-bits 4", "texture");
}

START_TEST(every_command_reads_a_texture) {
    write_hills("map.f32", SIDE, SIDE);
    shell_ok("normpack " TEXTURE "-o a.ktx2 --format rg16 && "
             "normpack texture a.ktx2 --level 1 --format rg16 --no-mips -o b.dds && "
             "normpack compare --codec oct b.dds && "
             "normpack transcode b.dds --to " FINE_CODEC " -o a.bin");
    const normal *level = unpacked("a.ktx2 --level 1", COUNT / 4);
    ck_assert_double_lt(largest_angle(unpacked("b.dds", COUNT / 4), level, COUNT / 4), 0.001);
    assert_reads_near("a.ktx2 --level 1", level, COUNT / 4, 0.01);
    ck_assert_double_lt(
        largest_angle(unpacked("a.bin --codec " FINE_CODEC, COUNT / 4), level, COUNT / 4), 0.01);
#ifdef HAVE_SPNG
    shell_ok("normpack render --codec oct a.ktx2 --level 1 -o a.png && "
             "normpack render --codec oct b.dds -o b.png && cmp a.png b.png");
#endif
}

START_TEST(bad_usage_is_named) {
    static const char *const cases[][2] = {
        {TEXTURE "-o a.png", "a .ktx2 or a .dds"},
        {TEXTURE "-o a.ktx", "a .ktx2 or a .dds"},
        {TEXTURE "-o a.dds --codec hexband", "cannot be filtered"},
        {TEXTURE "-o a.dds --codec xyz", "three components"},
        {TEXTURE "-o a.dds --block 6x6", "only ASTC"},
        {TEXTURE "-o a.dds --block 6", "such as 6x6"},
        {TEXTURE "-o a.ktx2 --format astc --signed", "signed form"},
        {TEXTURE "-o a.dds --rdo 0.5", "from 1 to 100"},
        {"texture map.f32 -o a.dds", "--width"},
        {"texture old.dds -o ./old.dds", "also the input"},
        {"pack --codec oct old.dds -o a.dds", "`normpack texture`"}};
    write_hills("map.f32", SIDE, SIDE);
    shell_ok("normpack " TEXTURE "-o old.dds");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, threads_give_the_librarys_own_bytes, 0, COUNT_OF(chains));
    tcase_add_test(tests, the_figures_are_those_of_the_file);
    tcase_add_loop_test(tests, signed_flat_comes_back_exactly, 0, 2);
    tcase_add_test(tests, pixels_are_flipped_and_their_background_made_flat);
    tcase_add_test(tests, a_map_must_fit_its_codec);
    tcase_add_loop_test(tests, a_strangers_codec_travels_in_the_file, 0, 2);
    tcase_add_test(tests, the_decoder_comes_in_every_language);
    tcase_add_test(tests, every_command_reads_a_texture);
    tcase_add_test(tests, bad_usage_is_named);
}
