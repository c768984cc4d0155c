/* Headless Chromium, worked through the DevTools protocol on a pipe. One at a time; each of these
 * fails the test if the page logs anything, throws, or asks for anything but its own file. */
#ifndef NORMPACK_TESTS_REPORT_BROWSER_H
#define NORMPACK_TESTS_REPORT_BROWSER_H

#include <tests/harness.h>

void start_browser(void);
void stop_browser(void);

/* A file in the test's directory. `scheme` is "light" or "dark". */
void open_page(const char *name, int width, const char *scheme);
void leave_and_go_back(void);

/* A script's result as text, once any promise has settled. It may use one(selector),
 * all(selector), and text(selector), which joins the text of all that match with '|'. */
const char *evaluate(const char *format, ...) PRINTF_LIKE(1);
#define assert_on_page(...) ck_assert_str_eq(evaluate(__VA_ARGS__), "true")

/* These are the system's own events, and not a script's. `across` is a share of the width. */
void point_at(const char *selector, double across);
void tap(const char *selector, double across);
void click(const char *selector);
void press(const char *key); /* Tab, Enter, Space, Backspace, Home, End or an Arrow */
void type_text(const char *text);

#endif
