/* The page in headless Chromium, worked by drive-page.js. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tests/harness.h>

/* Asserts that the driver's verdict is all that reached the console, and returns it. An uncaught
 * error would be there, and so would any request, as the page's own policy refuses it. */
static const char *work_page(int width) {
    const char *log = shell_ok(
        "{ cat page.html; echo '<script>'; cat \"$SOURCE/tests/report/drive-page.js\"; "
        "echo '</script>'; } >driven.html && "
        "HOME=$PWD timeout 120 chromium --headless %s --disable-gpu --disable-quic --no-first-run "
        "--disable-background-networking --disable-component-update --disable-sync "
        "--user-data-dir=profile --window-size=%d,800 --enable-logging=stderr "
        "--dump-dom \"file://$PWD/driven.html\" 2>&1 >/dev/null | grep -a :CONSOLE",
        geteuid() == 0 ? "--no-sandbox" : "", width);
    ck_assert_msg(strstr(log, "\"worked: ") && !strchr(log, '\n')[1], "%.2000s", log);
    return log;
}

START_TEST(the_page_of_all_codecs_works_on_a_laptop) {
    shell_ok("normpack compare --html page.html");
    size_t size;
    read_file("page.html", &size);
    ck_assert_uint_lt(size, 8000000);
    assert_contains(work_page(1280), "best worst case on this data");
}
END_TEST

START_TEST(markup_in_names_stays_text_in_a_narrow_window) {
    write_text("<img src=x onerror=alert(1)>&amp;.txt", "0.1 0.2 0.9\n0.5 -0.3 0.7\n");
    shell_ok("cp $BUILD/tests/report/.libs/awkward.so '<b onclick=x>.so' && normpack compare "
             "./*.txt --html page.html "
             "--codec './<b onclick=x>.so' --codec naive");
    const char *shown = work_page(500); /* the narrowest window that Chromium opens */
    assert_contains(shown, "of ./<img src=x onerror=alert(1)>&amp;.txt.");
    assert_contains(shown,
                    "</script><!--<script><img src=x onerror=alert(1)> \"&amp;' {{report}} é");
}
END_TEST

void add_tests(TCase *tests) {
    if (!has_program("chromium"))
        return;
    tcase_add_test(tests, the_page_of_all_codecs_works_on_a_laptop);
    tcase_add_test(tests, markup_in_names_stays_text_in_a_narrow_window);
}
