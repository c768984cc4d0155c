/* No command writes over a file that it needs, or that a slip of the hand has named. */
#include <tests/tools/formats/mesh/meshes.h>

static const char *const clashes[][3] = {
    {"pack --codec oct a.gltf -o 'a b.bin'", "the output", "a buffer of the input"},
    {"pack --codec oct a.gltf -o soft.bin", "the output", "a buffer of the input"},
    {"pack --codec oct a.gltf -o hard.bin", "the output", "a buffer of the input"},
    {"pack --codec oct a.gltf -o here/./absent.img", "the output", "an image of the input"},
    {"pack --codec oct a.gltf -o new.bin --index a.gltf", "the index", "the input"},
    {"pack --codec oct a.gltf -o new.bin --index skin.png", "the index", "an image of the input"},
    {"pack --codec oct a.gltf -o new.bin --index here/new.bin", "the index", "the output"},
    {"pack --codec oct a.gltf -o new.bin --index dangling", "the index", "the output"},
    {"pack --codec oct a.gltf -o - --index -", "the index", "the output"},
    {"pack --codec oct a.obj -o 'my paint.bin'", "the output", "a material library"},
    {"pack --codec oct a.obj -o new.bin --index skin.png", "the index", "a texture"},
    {"pack --codec oct a.ply -o new.bin --index skin.png", "the index", "a texture"},
#ifdef HAVE_ASSIMP
    {"pack --codec oct a.fbx -o new.bin --index skin.png", "the index", "a texture"},
#endif
    {"pack --codec oct - -o up.txt <up.txt", "the output", "the input"},
    {"pack --codec oct up.txt -o - >>up.txt", "the output", "the input"},
    {"--config my.ini pack --codec oct up.txt -o new.bin --index my.ini", "the index",
     "the INI file"},
    {"--config my.ini pack --codec oct up.txt -o new.bin --index mine.so", "the index", "a plugin"},
    {"pack --codec ./mine.so:bits=8 up.txt -o new.bin --index mine.so", "the index", "the plugin"},
    {"transcode --from oct --to xyz hard.bin -o soft.bin", "the output", "the input"},
    {"transcode --index up.json --to xyz up.bin -o new.bin --write-index up.json",
     "the index to write", "the index"},
    {"compare a.obj --codec oct --html skin.page", "--html", "a texture"},
    {"compare --codec ./mine.so --html mine.so", "--html", "the plugin"},
    {"--config my.ini compare up.txt --html my.ini", "--html", "the INI file"},
    {"check ./mine.so --junit mine.so", "--junit", "the plugin"},
    {"--config my.ini check oct --write-golden my.ini", "--write-golden", "the INI file"},
    {"check oct --junit new.xml --write-golden new.xml", "--write-golden", "--junit"},
};

START_TEST(a_clash_names_both_roles_and_changes_nothing) {
    write_file("a b.bin", three, sizeof three);
    write_json("a.gltf",
               GLTF("'uri':'a%20b.bin',", "'images':[{'uri':'%73kin.png'},{'uri':'absent.img'}],"));
    write_text("a.obj", OBJ "mtllib my paint.bin\n");
    write_text("my paint.bin",
               "newmtl m\r\nmap_Bump -bm 2 C:\\art\\skin.png\r\nmap_Kd skin.page\r\n");
    write_text("a.ply", "ply\nformat ascii 1.0\ncomment TextureFile skin.png\nend_header\n");
    write_text("a.fbx", FBX_BY("ByVertice"));
    write_text("skin.png", "");
    write_text("up.txt", "0 0 1\n");
    write_text("my.ini", "[oct]\nplugin = ./mine.so\n");
    shell_ok(
        "ln -s 'a b.bin' soft.bin; ln 'a b.bin' hard.bin; ln -s . here; ln -s new.bin dangling;"
        "cp \"$BUILD/lib/normpack/oct.so\" mine.so;"
        "normpack pack --codec oct up.txt -o up.bin --index up.json");
    const char *message = assert_refused(
        clashes[_i][0],
        scratch_text("it is also %s", *clashes[_i][2] == '-' ? "the --" : clashes[_i][2]));
    assert_contains(message, clashes[_i][1]);
    assert_contains(message, clashes[_i][2]);
}

START_TEST(a_name_that_promises_another_format_is_refused) {
    write_text("up.txt", "0 0 1\n");
    static const char *const names[] = {"a.tga", "a.JPG", "a.blend", "a.usdz",
                                        "a.h",   "a.xyz", "a.ktx"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_refused(scratch_text("pack --codec oct up.txt -o %s", names[i]),
                       "are written to .bin");
    write_text("Makefile", "all:\n\tcc main.c\n");
    write_text("a.unheard-of", "PK\3\4");
    assert_refused("pack --codec oct up.txt -o Makefile", "it is text");
    assert_refused("pack --codec oct up.txt -o a.unheard-of", "it is a ZIP archive");
    ck_assert_str_eq(shell_ok("for name in a.dat a.oct a.oct a; do normpack pack --codec oct "
                              "up.txt -o $name 2>&1 && wc -c <$name; done"),
                     "2\n2\n2\n2\n");
}

static const char *const side_outputs[] = {
    "pack --codec oct up.txt -o /dev/null --index",
    "transcode --from oct --to oct code.txt -o /dev/null --write-index",
    "compare up.txt --codec xyz --html",
    "check xyz --only open --junit",
    "check xyz --only open --write-golden",
#ifdef HAVE_SPNG
    "render --codec oct --width 16 -o",
#endif
};

START_TEST(a_side_output_replaces_only_its_own_kind) {
    write_text("up.txt", "0 0 1\n");
    write_text("code.txt", "0\n");
    write_text("side", "npk_golden golden; /* {\"code_size\": 2} <testsuite> <title>normpack */\n");
    assert_refused(scratch_text("%s side", side_outputs[_i]), "it holds something else");
    write_text("side", "");
    shell_ok("normpack %s side && test -s side && normpack %s side", side_outputs[_i],
             side_outputs[_i]);
}

START_TEST(an_open_descriptor_is_appended_to) {
    write_text("up.txt", "1 0 0\n");
    write_text("all.bin", "old");
    write_text("log", "old\n");
    shell_ok("normpack pack --codec oct up.txt -o /dev/fd/3 3>>all.bin --index /dev/stderr 2>>log");
    assert_holds("all.bin", "old\x7f", 5);
    assert_contains(read_file("log", NULL), "old\n{\n");
    shell_ok("yes 1 0 0 | head -n 200000 >bad.txt; echo 1 0 >>bad.txt");
    assert_refused("pack --codec oct bad.txt -o /dev/stdout >>all.bin", "line 200001");
}

START_TEST(a_dangling_link_is_followed) {
    ck_assert_str_eq(shell_ok("mkdir far; ln -s far/new.bin link.bin; echo 0 0 1 | normpack pack "
                              "--codec oct - -o link.bin; readlink link.bin; wc -c <far/new.bin"),
                     "far/new.bin\n2\n");
}

START_TEST(a_failed_new_leaves_nothing) {
    const shell_result result =
        shell("mkdir old; ulimit -f 2; normpack new fresh || normpack new old || find .");
    assert_contains(result.err, "File too large");
    ck_assert_str_eq(result.out, ".\n./old\n");
}

START_TEST(devices_and_unrelated_files_are_written) {
    write_text("up.txt", "0 0 1\n");
    write_text("old.bin", "old");
    shell_ok("normpack pack --codec oct up.txt -o /dev/null --index /dev/null");
    assert_contains(shell_ok("normpack pack --codec oct up.txt -o old.bin --index -"),
                    "\"count\": 1");
    assert_holds("old.bin", "\0", 2);
}

START_TEST(neither_output_appears_if_the_other_fails) {
    write_text("up.txt", "0 0 1\n");
    assert_refused("pack --codec oct up.txt -o new.bin --index /dev/full", "No space left");
    assert_refused("pack --codec oct up.txt -o /dev/full --index new.json", "No space left");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_clash_names_both_roles_and_changes_nothing, 0, COUNT_OF(clashes));
    tcase_add_test(tests, a_name_that_promises_another_format_is_refused);
    tcase_add_loop_test(tests, a_side_output_replaces_only_its_own_kind, 0, COUNT_OF(side_outputs));
    tcase_add_test(tests, an_open_descriptor_is_appended_to);
    tcase_add_test(tests, a_dangling_link_is_followed);
    tcase_add_test(tests, a_failed_new_leaves_nothing);
    tcase_add_test(tests, devices_and_unrelated_files_are_written);
    tcase_add_test(tests, neither_output_appears_if_the_other_fails);
}
