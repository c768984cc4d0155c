#include "browser.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <jansson.h>

static pid_t browser;
static FILE *requests, *replies;
static json_t *session, *last_reply;
static bool has_loaded;

static void heed_event(const char *method, const char *message) {
    const bool is_request = strcmp(method, "Network.requestWillBeSent") == 0 &&
                            !strstr(message, "\"url\":\"data:") &&
                            !strstr(message, "\"type\":\"Document\"");
    ck_assert_msg(!is_request && strcmp(method, "Log.entryAdded") != 0 &&
                      strcmp(method, "Runtime.exceptionThrown") != 0 &&
                      strcmp(method, "Page.javascriptDialogOpening") != 0,
                  "%.1500s", message);
    has_loaded |= strcmp(method, "Page.loadEventFired") == 0;
}

/* Returns a reply's result, which lasts until the next, or NULL after an event. */
static json_t *receive(void) {
    char *message = NULL;
    ck_assert_msg(getdelim(&message, &(size_t){0}, '\0', replies) > 0, "the browser has ended");
    json_decref(last_reply);
    last_reply = json_loads(message, 0, NULL);
    const char *method = json_string_value(json_object_get(last_reply, "method"));
    json_t *result = json_object_get(last_reply, "result");
    if (method)
        heed_event(method, message);
    else
        ck_assert_msg(result && !json_object_get(result, "exceptionDetails"), "%.1500s", message);
    free(message);
    return result;
}

static json_t *call(const char *method, json_t *parameters) {
    static int id;
    json_t *request = json_pack("{si,ss,so*,sO*}", "id", ++id, "method", method, "params",
                                parameters, "sessionId", session);
    json_dumpf(request, requests, 0);
    json_decref(request);
    fputc('\0', requests);
    fflush(requests);
    json_t *result;
    while (!(result = receive()))
        continue;
    return result;
}

static _Noreturn void become_browser(int input, int output) {
    const int high_input = fcntl(input, F_DUPFD_CLOEXEC, 10),
              high_output = fcntl(output, F_DUPFD_CLOEXEC, 10);
    dup2(high_input, 3);
    dup2(high_output, 4);
    execl("/bin/sh", "sh", "-c",
          scratch_text("HOME=$PWD exec chromium --headless %s --disable-gpu --disable-quic "
                       "--no-first-run --disable-background-networking --disable-component-update "
                       "--disable-sync --user-data-dir=profile --remote-debugging-pipe "
                       "about:blank >browser.log 2>&1",
                       geteuid() == 0 ? "--no-sandbox" : ""),
          (char *)NULL);
    _exit(EXIT_FAILURE);
}

void start_browser(void) {
    int down[2] = {-1, -1}, up[2] = {-1, -1};
    ck_assert(pipe2(down, O_CLOEXEC) == 0 && pipe2(up, O_CLOEXEC) == 0 && (browser = fork()) >= 0);
    if (browser == 0)
        become_browser(down[0], up[1]);
    close(down[0]);
    close(up[1]);
    requests = fdopen(down[1], "w");
    replies = fdopen(up[0], "r");
    call("Browser.grantPermissions",
         json_pack("{s[ss]}", "permissions", "clipboardReadWrite", "clipboardSanitizedWrite"));
    json_t *target = call("Target.createTarget", json_pack("{ss}", "url", "about:blank"));
    json_t *attached = call(
        "Target.attachToTarget",
        json_pack("{sO,sb}", "targetId", json_object_get(target, "targetId"), "flatten", true));
    session = json_incref(json_object_get(attached, "sessionId"));
    static const char *const watched[] = {"Page.enable", "Log.enable", "Runtime.enable",
                                          "Network.enable"};
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        call(watched[i], NULL);
    call("Emulation.setFocusEmulationEnabled", json_pack("{sb}", "enabled", true));
}

void stop_browser(void) {
    json_decref(session);
    session = NULL;
    call("Browser.close", NULL);
    waitpid(browser, NULL, 0);
    fclose(requests);
    fclose(replies);
}

void open_page(const char *name, int width, const char *scheme) {
    call("Emulation.setDeviceMetricsOverride",
         json_pack("{si,si,si,sb}", "width", width, "height", 800, "deviceScaleFactor", 1, "mobile",
                   false));
    call("Emulation.setEmulatedMedia",
         json_pack("{s[{ss,ss}]}", "features", "name", "prefers-color-scheme", "value", scheme));
    char *path = realpath(name, NULL);
    has_loaded = false;
    call("Page.navigate", json_pack("{ss+}", "url", "file://", path));
    free(path);
    while (!has_loaded)
        receive();
}

void leave_and_go_back(void) {
    has_loaded = false;
    call("Page.navigate", json_pack("{ss}", "url", "about:blank"));
    while (!has_loaded)
        receive();
    has_loaded = false;
    evaluate("history.back()");
    while (!has_loaded)
        receive();
}

const char *evaluate(const char *format, ...) {
    char *script;
    va_list arguments;
    va_start(arguments, format);
    ck_assert(vasprintf(&script, format, arguments) > 0);
    va_end(arguments);
    const char *whole = scratch_text(
        "(async (one, all, text) => String(await (%s)))((s) => document.querySelector(s),"
        "(s) => [...document.querySelectorAll(s)],"
        "(s) => [...document.querySelectorAll(s)].map((e) => e.textContent).join('|'))",
        script);
    free(script);
    const json_t *result =
        call("Runtime.evaluate", json_pack("{ss,sb}", "expression", whole, "awaitPromise", true));
    return scratch_text(
        "%s", json_string_value(json_object_get(json_object_get(result, "result"), "value")));
}

/* Scrolls to it. Returns its x, and sets its y. */
static double locate(const char *selector, double across, double *y) {
    char *rest;
    const double x =
        strtod(evaluate("((e) => { e.scrollIntoView({block: 'center'});"
                        "const r = e.getBoundingClientRect();"
                        "return `${r.x + %f * r.width} ${r.y + r.height / 2}`; })(one('%s'))",
                        across, selector),
               &rest);
    *y = strtod(rest, NULL);
    return x;
}

static void send_mouse(const char *const *types, const char *selector, double across) {
    double y;
    for (const double x = locate(selector, across, &y); *types; types++)
        call("Input.dispatchMouseEvent",
             json_pack("{ss,sf,sf,ss,si}", "type", *types, "x", x, "y", y, "button",
                       strcmp(*types, "mouseMoved") == 0 ? "none" : "left", "clickCount", 1));
}

void tap(const char *selector, double across) {
    double y;
    const double x = locate(selector, across, &y);
    evaluate("window.tapped = new Promise((done) => addEventListener('click', done)), 0");
    call("Emulation.setTouchEmulationEnabled", json_pack("{sb}", "enabled", true));
    call("Input.dispatchTouchEvent",
         json_pack("{ss,s[{sf,sf}]}", "type", "touchStart", "touchPoints", "x", x, "y", y));
    call("Input.dispatchTouchEvent", json_pack("{ss,s[]}", "type", "touchEnd", "touchPoints"));
    evaluate("tapped");
    call("Emulation.setTouchEmulationEnabled", json_pack("{sb}", "enabled", false));
}

void point_at(const char *selector, double across) {
    send_mouse((const char *[]){"mouseMoved", NULL}, selector, across);
}

void click(const char *selector) {
    send_mouse((const char *[]){"mousePressed", "mouseReleased", NULL}, selector, 0.5);
}

void press(const char *key) {
    static const struct {
        const char *name, *text;
        int code;
    } keys[] = {{"Tab", "", 9},        {"Enter", "\r", 13}, {"Space", " ", 32},
                {"Backspace", "", 8},  {"End", "", 35},     {"Home", "", 36},
                {"ArrowLeft", "", 37}, {"ArrowUp", "", 38}, {"ArrowRight", "", 39},
                {"ArrowDown", "", 40}};
    size_t i = 0;
    while (i + 1 < COUNT_OF(keys) && strcmp(keys[i].name, key) != 0)
        i++;
    ck_assert_str_eq(keys[i].name, key);
    for (int is_up = 0; is_up < 2; is_up++)
        call("Input.dispatchKeyEvent",
             json_pack("{ss,ss,ss,si}", "type", is_up ? "keyUp" : "keyDown", "key",
                       *keys[i].text == ' ' ? " " : key, "text", keys[i].text,
                       "windowsVirtualKeyCode", keys[i].code));
}

void type_text(const char *text) { call("Input.insertText", json_pack("{ss}", "text", text)); }
