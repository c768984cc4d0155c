/* An engine programmer's questions get the answers that an expert would give. */
#include <stdlib.h>

#include <configured.h>

#include "results.h"
#include "samples.h"

#ifdef HAVE_ZSTD
#include <zstd.h>
#endif

static const json_t *answer_in(const json_t *results) {
    return json_object_get(results, "recommended");
}

static const json_t *other_in(const json_t *results) {
    return json_object_get(results, "alternative");
}

static const char *first_of(const json_t *answer, const char *list) {
    const json_t *first = json_array_get(json_object_get(answer, list), 0);
    ck_assert_msg(first, "no %s", list);
    return json_string_value(first);
}

START_TEST(a_gbuffer_gets_a_cheap_shader_and_the_other_pick_is_named) {
    const json_t *results = compare("--use gbuffer");
    const json_t *quick = answer_in(results), *close = other_in(results);
    assert_contains(text_at(quick, "name"), "oct:bits=16");
    ck_assert_str_eq(text_at(quick, "target"), "RG8");
    ck_assert_str_eq(text_at(close, "name"), "hexband:bits=16");
    ck_assert_double_gt(number_at(close, "decode_ops"), 3 * number_at(quick, "decode_ops"));
    ck_assert_double_gt(number_at(close, "encode_ops"), number_at(quick, "encode_ops"));
    ck_assert_double_le(number_at(quick, "max_deg"), 2 * number_at(close, "max_deg"));

    keep_to("oct hexband");
    results = compare("--use gbuffer --prefer error");
    ck_assert_str_eq(text_at(answer_in(results), "name"), "hexband:bits=16");
    assert_contains(text_at(other_in(results), "name"), "oct:bits=16");
    /* The fewest bits come first, however dear. */
    results = compare("--use gbuffer --max-error 0.6");
    ck_assert_str_eq(text_at(answer_in(results), "name"), "hexband:bits=16");
    ck_assert(json_is_null(other_in(results)));
}
END_TEST

START_TEST(a_gbuffer_keeps_its_spare_bits) {
    const json_t *answer =
        answer_in(compare("--use gbuffer %s", _i ? "--bits 20" : "--max-error 0.25"));
    ck_assert_str_eq(text_at(answer, "name"), "oct:bits=20");
    ck_assert_str_eq(text_at(answer, "target"), "RGB10_A2");
    ck_assert_str_eq(text_at(answer, "shader_target"), "rgb10a2");
    ck_assert_double_eq(number_at(answer, "spare_bits"), 12);
}
END_TEST

START_TEST(precise_must_gain) {
    ck_assert_str_eq(text_at(answer_in(compare("--codec hexband --use vertex")), "name"),
                     "hexband:bits=16");
    ck_assert_str_eq(text_at(answer_in(compare("--codec oct --use vertex")), "name"),
                     "oct:bits=16,precise=true");
}
END_TEST

START_TEST(a_numeric_option_is_searched) {
    const json_t *answer = answer_in(compare("--scene --use gbuffer --blend --bits 16"));
    const char *name = text_at(answer, "name");
    assert_contains(name, "stereographic:facing=-z,scale=");
    assert_near(strtod(strstr(name, "scale=") + strlen("scale="), NULL), 2.75, 0.015);

    /* At 60 degrees and 16:9, a corner's ray is 49.66 degrees off the axis. */
    const npk_codec *codec = open_spec("%s", name);
    const double found = measure_accuracy(codec, (zone){-1, 0.7622f}, 65536, 5).max_deg;
    ck_assert_double_le(found, number_at(answer, "max_deg"));
    ck_assert_double_ge(found, 0.9 * number_at(answer, "max_deg"));
}
END_TEST

START_TEST(a_map_is_judged_in_its_blocks) {
    const sample map = generated(BUMPY);
    const json_t *answer = answer_in(compare("%s", map.path));
    assert_contains(text_at(answer, "name"), "naive:facing=+z");
    ck_assert_str_eq(text_at(answer, "target"), "BC5");
    assert_contains(first_of(answer, "commands"), "normpack texture ");
    const double rms = number_at(answer, "rms_deg"), largest = number_at(answer, "max_deg");
    const json_t *shipped = parsed(shell_ok("%s --json", first_of(answer, "commands")));
    assert_near(number_at(shipped, "rms_deg"), rms, 0.001);
    assert_near(number_at(shipped, "max_deg"), largest, 0.001);

    /* Its own x and y are the best 16 bits too. */
    answer = answer_in(compare("%s --bits 16", map.path));
    assert_contains(text_at(answer, "name"), "naive:facing=+z");
    ck_assert_double_lt(number_at(answer, "rms_deg"), rms);
}
END_TEST

START_TEST(an_object_space_map_gets_three_channels) {
    shell_ok("normpack pack --codec hexband:bits=32 %s -o codes.bin && "
             "normpack unpack --codec hexband:bits=32 codes.bin --width 64 -o object.png",
             generated(MESH).path);
    const json_t *answer = answer_in(compare("object.png --channels rgb"));
    assert_contains(text_at(answer, "name"), "xyz:");
    ck_assert_double_eq(number_at(answer, "stored_bits"), 32);
}
END_TEST

START_TEST(a_mesh_gets_its_size_its_stride_and_a_gltf) {
    keep_to("oct hexband");
    const sample mesh = generated(MESH);
    const char *text = shell_ok("normpack compare %s --use vertex", mesh.path);
    assert_contains(text, "a multiple of four bytes");
    assert_contains(text, "\n  normpack-gltf mesh.gltf mesh-packed.glb\n");
    const json_t *answer = answer_in(compare("%s --use vertex", mesh.path));
    ck_assert_str_eq(first_of(answer, "gltf_commands"), "normpack-gltf mesh.gltf mesh-packed.glb");
#ifdef HAVE_ZSTD
    assert_contains(text, " after zstd");
    shell_ok("%s", first_of(answer, "commands"));
    size_t size;
    const char *codes = read_file("mesh-codes.bin", &size);
    assert_near(number_at(answer, "zstd_bytes"),
                (double)ZSTD_compress(scratch(2, size), 2 * size, codes, size, 0), 0.01);
#endif
}
END_TEST

START_TEST(several_inputs_get_one_answer) {
    keep_to("oct hemioct");
    shell_ok("mkdir a b && echo 0.36 0.48 0.8 >a/in.txt && echo 0.48 0.6 -0.64 >b/in.txt && "
             "seq 9 | awk '{ l = sqrt($1 * $1 + 73); print $1 / l, 3 / l, 8 / l }' >>a/in.txt");
    assert_contains(text_at(answer_in(compare("a/in.txt --use vertex")), "name"), "hemioct");
    shell_ok("echo -0.48 -0.6 -0.64 >>b/in.txt");
    const json_t *results = compare("a/in.txt b/in.txt --use vertex"), *answer = answer_in(results);
    ck_assert_double_eq(number_at(results, "count"), 12);
    ck_assert_str_eq(npk_codec_scheme(open_spec("%s", text_at(answer, "name")))->name, "oct");
    const json_t *commands = json_object_get(answer, "commands");
    ck_assert_uint_eq(json_array_size(commands), 3);
    for (size_t i = 0; i < 2; i++)
        shell_ok("%s", json_string_value(json_array_get(commands, i)));
    ck_assert_str_eq(shell_ok("cat in-codes.bin in-2-codes.bin | wc -c"), "24\n");

    write_text("bad.txt", "0 0 1\n0 0 0\n");
    assert_contains(shell("normpack compare a/in.txt bad.txt").err,
                    "bad.txt: 1 of 2 normals is zero, NaN or infinite, and left out; the first is "
                    "at index 1");
}
END_TEST

START_TEST(several_maps_are_each_compressed) {
    keep_to("naive");
    const char *flat = generated(FLAT).path, *bumpy = generated(BUMPY).path;
    const double alone = number_at(answer_in(compare("%s", bumpy)), "max_deg");
    ck_assert_double_eq(number_at(answer_in(compare("%s %s", flat, bumpy)), "max_deg"), alone);
}
END_TEST

START_TEST(the_answer_leads_and_the_table_is_short) {
    const char *mesh = generated(MESH).path;
    const char *text = shell_ok("normpack compare %s --use gbuffer | tee short.txt", mesh);
    ck_assert_ptr_eq(strstr(text, "Recommended for a G-buffer in 16 bits: oct:"), text);
    assert_contains(text, "\nWith --prefer error: hexband:bits=16\n");
    ck_assert_int_le(strtol(shell_ok("grep -c '^[a-z0-9]*:bits=' short.txt"), NULL, 10), 5);
    ck_assert(!strstr(text, "stalker"));
    assert_contains(shell_ok("normpack compare %s --use gbuffer --all", mesh), "\nstalker:");
    /* The first run shows the classic schemes. */
    text = shell_ok("normpack compare");
    static const char *const classics[] = {"naive", "stalker", "cryengine3", "stereographic"};
    for (size_t i = 0; i < COUNT_OF(classics); i++)
        assert_contains(text, scratch_text("\n%s:", classics[i]));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_gbuffer_gets_a_cheap_shader_and_the_other_pick_is_named);
    tcase_add_loop_test(tests, a_gbuffer_keeps_its_spare_bits, 0, 2);
    tcase_add_test(tests, precise_must_gain);
    tcase_add_test(tests, a_numeric_option_is_searched);
    tcase_add_test(tests, a_map_is_judged_in_its_blocks);
    tcase_add_test(tests, an_object_space_map_gets_three_channels);
    tcase_add_test(tests, a_mesh_gets_its_size_its_stride_and_a_gltf);
    tcase_add_test(tests, several_inputs_get_one_answer);
    tcase_add_test(tests, several_maps_are_each_compressed);
    tcase_add_test(tests, the_answer_leads_and_the_table_is_short);
}
