/* The page in headless Chromium, worked by mouse and keyboard as a reader would. A browser is slow
 * to start, so each test has several parts. */
#include <stdlib.h>

#include "browser.h"
#include "page.h"

typedef struct {
    const char *use;
    bool blend;
    int budget;            /* 0 for none */
    const char *max_error; /* "" for none */
} question;

static const question questions[] = {
    {"any", false, 21, ""},       {"gbuffer", false, 16, ""},     {"gbuffer", true, 32, ""},
    {"vertex", false, 0, "0.1"},  {"vertex", false, 24, ""},      {"texture", false, 16, ""},
    {"storage", false, 0, "0.3"}, {"storage", false, 16, "0.01"}, {"any", true, 0, "0.1"},
    {"any", false, 0, "0.00001"}, {"any", false, 0, "2.5"},
};

/* Enough for shared rows and rivals; each question is put to the command too. */
#define COMPARE_TORUS                                                                              \
    "normpack compare torus.obj --codec oct --codec draco --codec hexband --codec xyz "            \
    "--codec spherical --codec cryengine3"

static void focus(const char *selector) { evaluate("one('%s').focus()", selector); }

static void ask_page(question asked) {
    click("[value=any]");
    if (strcmp(evaluate("one('#blend').checked"), asked.blend ? "true" : "false") != 0)
        click("#blend");
    click(scratch_text("[value=%s]", asked.use));
    focus("#budget");
    press("End");
    for (int bits = 32; asked.budget && bits > asked.budget; bits--)
        press("ArrowLeft");
    focus("#max-error");
    evaluate("one('#max-error').select()");
    press("Backspace");
    if (*asked.max_error)
        type_text(asked.max_error);
}

static const char *flags_for(question asked) {
    return scratch_text(
        "%s %s %s %s", strcmp(asked.use, "any") ? scratch_text("--use %s", asked.use) : "",
        asked.blend ? "--blend" : "", asked.budget ? scratch_text("--bits %d", asked.budget) : "",
        *asked.max_error ? scratch_text("--max-error %s", asked.max_error) : "");
}

static const char *copied(const char *what) {
    evaluate("navigator.clipboard.writeText('')");
    click(scratch_text("[data-copies=%s]", what));
    return evaluate("navigator.clipboard.readText()");
}

/* Returns whether there is one. */
static bool assert_same_answer(const char *flags) {
    const json_t *results = parsed(shell(COMPARE_TORUS " --json %s", flags).out);
    const json_t *answer = json_object_get(results, "recommended");
    if (json_is_null(answer)) {
        const char *miss = text_at(json_object_get(results, "nearest_miss"), "name");
        assert_contains(evaluate("text('#advice-heading')"), "Nothing qualifies");
        assert_contains(miss, evaluate("text('#advice-name .name')"));
        assert_on_page("one('#takeaway').hidden && !one('.badge') && !one('.ring')");
        return false;
    }
    const int bits = (int)number_at(answer, "stored_bits");
    assert_contains(shell_ok("normpack info '%s'", evaluate("text('#spec')")),
                    scratch_text("%s\n", text_at(answer, "spec")));
    const double promised =
        strtod(evaluate("one('.badge').closest('tr').cells[2].textContent"), NULL);
    ck_assert_double_ge(promised, number_at(answer, "max_deg"));
    ck_assert_double_le(promised, 1.01 * number_at(answer, "max_deg"));
    assert_on_page("all('#figures tbody tr').every((row) => row.cells[1].textContent <= %d)", bits);
    assert_on_page("text('#headline dd').startsWith('%d bits|')", bits);
    assert_on_page("text('.curve.chosen text') === text('#advice-name .name') && !!one('.ring')");
    assert_on_page("!text('#not-drawn') && "
                   "text('#panel-view .codec').startsWith(text('#advice-name .name'))");
    return true;
}

static void work_the_controls(void) {
    ck_assert(assert_same_answer(""));
    click("#max-error");
    type_text("0.02"); /* which lifts a budget that no one has set */
    ck_assert(assert_same_answer("--max-error 0.02"));
    size_t answered = 0;
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        ask_page(questions[i]);
        answered += assert_same_answer(flags_for(questions[i]));
    }
    ck_assert(answered > 5 && answered < COUNT_OF(questions));
    ask_page((question){"storage", false, 16, "0.01"});
    click("#settle");
    ck_assert(assert_same_answer(evaluate("text('#flags')")));
}

/* It names its target, which may not be the codec's own. */
static void assert_shader_is_the_commands(question asked) {
    ask_page(asked);
    write_text("commands.sh", copied("commands"));
    write_text("copied.txt", copied("shader"));
    shell_ok("sh -e commands.sh && diff normpack-*.glsl copied.txt >&2 && rm normpack-*.glsl");
}

static void work_the_copy_buttons(void) {
    assert_shader_is_the_commands((question){"gbuffer", true, 32, ""});
    ask_page((question){"vertex", false, 16, ""});
    const char *spec = copied("spec");
    write_text("own.ini", scratch_text("[normpack]\nplugin_dir = %s/lib/normpack\n%s", build_dir,
                                       copied("ini")));
    shell_ok("normpack pack torus.obj --codec '%s' -o a.bin && "
             "normpack --config own.ini pack torus.obj --codec normals -o b.bin && cmp a.bin b.bin",
             spec);
    write_text("commands.sh", copied("commands"));
    shell_ok("sh -e commands.sh && cmp a.bin torus-codes.bin");
    static const char *const languages[] = {"glsl", "hlsl", "wgsl", "msl", "c"};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        write_text("copied.txt", copied("shader"));
        shell_ok("normpack shader '%s' --lang %s | diff - copied.txt >&2", spec, languages[i]);
        focus("#language");
        press("ArrowDown");
    }
}

static void work_the_table(void) {
    static const char column[] = "all('#figures tbody tr').map((row) => +row.cells[3].textContent)";
    ask_page((question){"any", false, 16, ""});
    assert_on_page("all('tbody th').some((cell) => cell.children.length > 1)");
    assert_on_page("new Set(all('tbody tr').map((row) => [...row.cells].slice(1, -2)"
                   ".map((cell) => cell.textContent).join())).size === all('tbody tr').length");
    click("#by-mean_deg");
    assert_on_page("%s.every((value, i, list) => !i || value >= list[i - 1])", column);
    press("Enter");
    assert_on_page(
        "%1$s.every((value, i, list) => !i || value <= list[i - 1]) && %1$s[0] > %1$s.at(-1)",
        column);

    evaluate("window.before = all('.coded, #mesh-errors, #globe img').map((image) => image.src)");
    click("tbody button");
    assert_on_page("!text('#not-drawn')");
    assert_on_page("all('.coded, #mesh-errors').every((image) => !before.includes(image.src))");
    assert_on_page("all('#globe img').some((image) => !before.includes(image.src))");
    assert_on_page("text('#subject-view .codec').startsWith(one('tbody .name').textContent)");
}

static void work_the_plot(void) {
    ask_page((question){"any", false, 16, ""});
    ck_assert_str_eq(evaluate("all('.curve:not(.bound)').length"), "4");
    point_at("#plot", 0.01);
    assert_contains(evaluate("text('#readout *')"), "12 bits|");
    click("#plot-span [value=all]");
    point_at("#plot", 0.01);
    assert_contains(evaluate("text('#readout *')"), "8 bits|");
    focus("#plot-scale :checked");
    press("Tab");
    press("Home");
    while (strcmp(evaluate("text('#readout b')"), "16 bits") != 0)
        press("ArrowRight");
    assert_contains(
        evaluate("text('#readout *') + '|'"),
        evaluate("`|${text('#advice-name .name')}|${all('#headline dd')[1].textContent}|`"));
    const char *line = evaluate("one('.chosen polyline').getAttribute('points')");
    click("[value=mean_deg]");
    ck_assert_str_ne(evaluate("one('.chosen polyline').getAttribute('points')"), line);
    click("#plot-codecs [aria-pressed=false]");
    ck_assert_str_eq(evaluate("all('.curve:not(.bound)').length"), "5");
    click("#plot-all");
    assert_on_page("all('.curve:not(.bound)').length === 6");
    assert_on_page(
        "all('.curve text').map((t) => t.getBBox()).every((a, i, boxes) => boxes.slice(0, i)"
        ".every((b) => Math.abs(a.y - b.y) > 12 || a.x > b.x + b.width || b.x > a.x + a.width))");
    click("#plot-reset");
    ck_assert_str_eq(evaluate("all('.curve:not(.bound)').length"), "4");
}

static void work_the_slider(void) {
    static const char shows_codec[] =
        "((r) => document.elementsFromPoint(r.x + r.width / 2, r.y + r.height / 2))"
        "(one('#panel-view .wipe').getBoundingClientRect()).includes(one('#panel-view .coded'))";
    click("#panel-view input");
    press("Home");
    assert_on_page("%s", shows_codec);
    press("End");
    assert_on_page("!%s", shows_codec);
    click("[value=difference]");
    ck_assert_str_eq(evaluate("getComputedStyle(one('.coded')).mixBlendMode"), "difference");
}

static void assert_sound(void) {
    assert_on_page("Promise.all(all('img').map((image) => image.decode())).then(() => true)");
    assert_on_page("document.documentElement.scrollWidth <= innerWidth");
    assert_on_page("all('.legend span').every((tick) => tick.scrollWidth <= tick.clientWidth)");
    assert_on_page(
        "!/NaN(?! or| and)|undefined|null/.test(document.body.innerText + one('#plot').innerHTML)");
}

/* Tab must reach each control once, and each group of radio buttons. */
static void assert_tab_reaches_all(void) {
    const long count = strtol(
        evaluate("(window.unreached = new Set(all('button, select, summary, [tabindex], input')"
                 ".filter((e) => e.checkVisibility() && !e.disabled && (e.type !== 'radio' || "
                 "e.checked)))).size"),
        NULL, 10);
    ck_assert_int_gt(count, 20);
    evaluate("addEventListener('focusin', (event) => unreached.delete(event.target))");
    for (long i = 0; i < count; i++)
        press("Tab");
    ck_assert_str_eq(evaluate("[...unreached].map((e) => e.outerHTML)"), "");
}

static void work_a_phone_by_keyboard(void) {
    open_page("page.html", 390, "dark");
    assert_on_page(
        "getComputedStyle(document.body).backgroundColor.match(/\\d+/g).every((c) => c < 50)");
    assert_sound();
    assert_tab_reaches_all();
    focus("#use :checked");
    press("ArrowRight");
    press("Tab");
    press("End");
    press("Tab");
    press("Tab");
    press("Space");
    ck_assert(assert_same_answer("--use gbuffer --blend --bits 32"));
    assert_sound();
}

START_TEST(the_page_gives_the_commands_answers) {
    write_torus("torus.obj");
    shell_ok(COMPARE_TORUS " --html page.html");
    start_browser();
    open_page("page.html", 1280, "light");
    assert_sound();
    work_the_controls();
    work_the_copy_buttons();
    work_the_table();
    work_the_plot();
    work_the_slider();
    assert_sound();
    work_a_phone_by_keyboard();
    stop_browser();
}
END_TEST

START_TEST(other_reports_are_sound_and_names_stay_text) {
    write_text("<img src=x onerror=alert(1)>&amp;.obj",
               "v 0 0 0\nv 1 0 0\nvn 0.1 0.2 0.97\nvn 0.6 0 0.8\n");
    shell_ok("cp " AWKWARD " '<b onclick=x>.so' && "
             "normpack compare ./*.obj --html page.html --codec './<b onclick=x>.so'");
    shell(
        "normpack compare ./*.obj --html none.html --codec hexband --use texture --max-error 0.1");
    start_browser();
    open_page("page.html", 390, "light");
    assert_sound();
    assert_contains(evaluate("text('h1')"), "for <img src=x onerror=alert(1)>&amp;.obj?");
    assert_contains(evaluate("text('#description')"),
                    "</script><!--<script><img src=x onerror=alert(1)> \"&amp;' {{report}} é");
    assert_contains(evaluate("text('#mesh-problem')"), "it has no faces");
    assert_on_page("!one('[onclick], [onerror]') && one('[data-copies=shader]').disabled");

    open_page("none.html", 390, "light");
    assert_sound();
    assert_on_page(
        "one('[value=texture]').checked && one('#blend').checked && one('#blend').disabled");
    assert_contains(evaluate("text('#advice-heading')"), "Nothing qualifies");
    assert_contains(evaluate("text('#left-out')"), "hexband");

    shell_ok("normpack compare --scene --codec oct:bits=16,storage=unorm --html scene.html");
    open_page("scene.html", 800, "dark");
    assert_sound();
    assert_on_page("one('[value=gbuffer]').checked");
    assert_contains(evaluate("text('thead th')"), "|Jump|Swing|");
    click("[value=any]");
    assert_contains(evaluate("text('#flags')"), "--use any");
    stop_browser();
}
END_TEST

void add_tests(TCase *tests) {
    if (!has_program("chromium"))
        return;
    tcase_add_test(tests, the_page_gives_the_commands_answers);
    tcase_add_test(tests, other_reports_are_sound_and_names_stay_text);
}
