/* No command writes over a file that it needs. */
#include <tests/tools/formats/mesh/meshes.h>

static const char *const clashes[][3] = {
    {"pack --codec oct a.gltf -o 'a b.bin'", "the output", "a buffer of the input"},
    {"pack --codec oct a.gltf -o soft.bin", "the output", "a buffer of the input"},
    {"pack --codec oct a.gltf -o hard.bin", "the output", "a buffer of the input"},
    {"pack --codec oct a.gltf -o here/./absent.ktx2", "the output", "an image of the input"},
    {"pack --codec oct a.gltf -o new.bin --index a.gltf", "the index", "the input"},
    {"pack --codec oct a.gltf -o new.bin --index skin.png", "the index", "an image of the input"},
    {"pack --codec oct a.gltf -o new.bin --index here/new.bin", "the index", "the output"},
    {"pack --codec oct a.gltf -o new.bin --index dangling", "the index", "the output"},
    {"pack --codec oct a.gltf -o - --index -", "the index", "the output"},
    {"pack --codec oct a.obj -o 'my paint.mtl'", "the output", "a material library"},
    {"pack --codec oct a.obj -o new.bin --index skin.png", "the index", "a texture"},
    {"pack --codec oct a.ply -o new.bin --index skin.png", "the index", "a texture"},
#ifdef HAVE_ASSIMP
    {"pack --codec oct a.fbx -o new.bin --index skin.png", "the index", "a texture"},
#endif
    {"pack --codec oct - -o up.txt <up.txt", "the output", "the input"},
    {"pack --codec oct up.txt -o - >>up.txt", "the output", "the input"},
    {"--config my.ini pack --codec oct up.txt -o my.ini", "the output", "the INI file"},
    {"--config my.ini pack --codec oct up.txt -o mine.so", "the output", "a plugin"},
    {"pack --codec ./mine.so:bits=8 up.txt -o mine.so", "the output", "the plugin"},
    {"transcode --from oct --to xyz hard.bin -o soft.bin", "the output", "the input"},
    {"transcode --index up.json --to xyz up.bin -o new.bin --write-index up.json",
     "the index to write", "the index"},
    {"compare a.obj --codec oct --html 'my paint.mtl'", "--html", "a material library"},
    {"compare --codec ./mine.so --html mine.so", "--html", "the plugin"},
    {"--config my.ini compare up.txt --html my.ini", "--html", "the INI file"},
    {"check ./mine.so --junit mine.so", "--junit", "the plugin"},
    {"--config my.ini check oct --write-golden my.ini", "--write-golden", "the INI file"},
    {"check oct --junit new.xml --write-golden new.xml", "--write-golden", "--junit"},
};

START_TEST(a_clash_names_both_roles_and_changes_nothing) {
    write_file("a b.bin", three, sizeof three);
    write_json("a.gltf", GLTF("'uri':'a%20b.bin',",
                              "'images':[{'uri':'%73kin.png'},{'uri':'absent.ktx2'}],"));
    write_text("a.obj", OBJ "mtllib my paint.mtl\n");
    write_text("my paint.mtl", "newmtl m\r\nmap_Bump -bm 2 C:\\art\\skin.png\r\n");
    write_text("a.ply", "ply\nformat ascii 1.0\ncomment TextureFile skin.png\nend_header\n");
    write_text("a.fbx", FBX_BY("ByVertice"));
    write_text("skin.png", "a texture");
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
    tcase_add_test(tests, devices_and_unrelated_files_are_written);
    tcase_add_test(tests, neither_output_appears_if_the_other_fails);
}
