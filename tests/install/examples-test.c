/* The hosts of docs/examples, built and run. */
#include <tests/core/fixtures.h>

static void build_example(const char *name, const char *flags) {
    build_host(name, scratch_text("-Wall -Wextra -Werror -I\"$SOURCE/include\" "
                                  "\"$SOURCE/docs/examples/%s.c\" %s",
                                  name, flags));
}

START_TEST(the_host_packs_a_vertex_buffer) {
    build_example("host", "");
    ck_assert_str_eq(shell_ok("./host"),
                     "oct:version=1,bits=24,storage=snorm,precise=false,facing=+z, 3 bytes each\n"
                     "normal 2 is not a direction\n"
                     "0.60 0.00 0.80\n0.00 -1.00 0.00\n0.00 0.00 1.00\n");
    assert_contains(shell("./host octt").err, "unknown codec");
}
END_TEST

START_TEST(the_reloader_follows_edits_and_survives_a_bad_one) {
    build_example("reload", "");
    copy_plugin("oct", "oct.so");
    write_text("game.ini", "[normals]\nplugin = oct.so\n");
    const shell_result result =
        shell("mkfifo specs; { for line in 'bits = 24' oops; do read -r spec; echo \"$spec\" >&3; "
              "echo \"$line\" >>game.ini; echo; done; head -n 1 >&3; } 3>seen <specs | "
              "./reload game.ini normals >specs; cut -d , -f 2 seen");
    ck_assert_str_eq(result.out, "bits=16\nbits=24\nbits=24\n");
    assert_contains(result.err, "game.ini:4: expected key = value");
}
END_TEST

START_TEST(linked_plugins_give_the_loaded_ones_codes) {
    build_example("linked", "-I\"$BUILD/linked\" -lnormpack-plugins -lm");
    char *lines = shell_ok("NORMPACK_CONFIG=gone.ini ./linked");
    long codecs = 0;
    for (char *code; *(code = strsep(&lines, "\n")); codecs++) {
        uint32_t loaded;
        pack_codes(open_spec("%s", strsep(&code, " ")), &loaded, &(normal){0.48f, -0.6f, 0.64f}, 1);
        ck_assert_uint_eq(strtoul(code, NULL, 10), loaded);
    }
    ck_assert_int_ge(codecs, strtol(shell_ok("ls \"$BUILD/lib/normpack\" | wc -l"), NULL, 10));
}
END_TEST

START_TEST(linked_plugins_keep_their_extensions) {
    write_text("has.c",
               "#include <stdio.h>\n#include <normpack/linked.h>\n"
               "#include <normpack/shader.h>\n"
               "int main(void) { npk_registry *r; npk_codec *c;\n"
               "const npk_plugin *p[] = {npk_plugin_oct(), NULL};\n"
               "npk_registry_open_with(&r, &(npk_registry_options){.linked = p,\n"
               "  .size = sizeof(npk_registry_options), .flags = NPK_REGISTRY_NO_INI}, 0);\n"
               "npk_codec_open(&c, r, \"oct\", NULL);\n"
               "printf(\"%d %d\", !!npk_codec_extension(c, NPK_EXTENSION_SHADER),\n"
               "  !!npk_codec_extension(c, NPK_EXTENSION_GOLDEN));\n"
               "npk_codec_close(c); npk_registry_close(r); }\n");
    build_host("has", "-I\"$SOURCE/include\" -I\"$BUILD/linked\" has.c -lnormpack-plugins -lm");
    ck_assert_str_eq(shell_ok("./has"), "1 1");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_host_packs_a_vertex_buffer);
    tcase_add_test(tests, the_reloader_follows_edits_and_survives_a_bad_one);
    tcase_add_test(tests, linked_plugins_give_the_loaded_ones_codes);
    tcase_add_test(tests, linked_plugins_keep_their_extensions);
}
