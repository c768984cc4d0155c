/* What find_package accepts. tests/install/install.sh builds real hosts with it. */
#include <tests/harness.h>

static const struct {
    const char *request;
    size_t pointer_size;
    bool is_found;
} cases[] = {
    {"", sizeof(void *), true},
    {"1.0", sizeof(void *), true},
    {"1.0", 12 - sizeof(void *), false},
    {"1.99", sizeof(void *), false},
    {"0.9", sizeof(void *), false},
    {"0.9...2.0", sizeof(void *), true},
    {"1.0...<2", sizeof(void *), true},
    {"0.5...<1.0", sizeof(void *), false},
    {"1.99...3", sizeof(void *), false},
    {"COMPONENTS normpack headers OPTIONAL_COMPONENTS shader", sizeof(void *), true},
    {"COMPONENTS shader", sizeof(void *), false},
    {"COMPONENTS nonsense", sizeof(void *), false},
};

START_TEST(a_request_is_met_only_if_it_can_be) {
    write_text("CMakeLists.txt",
               scratch_text("cmake_minimum_required(VERSION 3.19)\nproject(host NONE)\n"
                            "set(CMAKE_SIZEOF_VOID_P %zu)\nfind_package(normpack %s PATHS "
                            "${CMAKE_SOURCE_DIR} NO_DEFAULT_PATH)\n"
                            "message(STATUS \"found: ${normpack_FOUND}\")\n",
                            cases[_i].pointer_size, cases[_i].request));
    assert_contains(
        shell_ok("mkdir -p lib/cmake/normpack && touch lib/libnormpack.so && "
                 "cp \"$BUILD\"/normpack-config*.cmake lib/cmake/normpack && cmake -B out"),
        cases[_i].is_found ? "found: 1" : "found: 0");
}
END_TEST

void add_tests(TCase *tests) {
    if (has_program("cmake"))
        tcase_add_loop_test(tests, a_request_is_met_only_if_it_can_be, 0, COUNT_OF(cases));
}
