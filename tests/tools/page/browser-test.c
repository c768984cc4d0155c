/* The page in headless Chromium, worked by mouse and keyboard as a reader would. A browser is slow
 * to start, so each test has several parts. */
#include <stdlib.h>

#include "browser.h"
#include "page.h"
#include <tests/tools/render/images.h>

typedef struct {
    const char *use;
    bool blend;
    int budget;            /* 0 for none */
    const char *max_error; /* "" for none */
    const char *prefer;
} question;

static const question questions[] = {
    {"any", false, 21, "", "error"},       {"gbuffer", false, 16, "", "speed"},
    {"gbuffer", true, 32, "", "speed"},    {"gbuffer", false, 0, "0.25", "speed"},
    {"vertex", false, 0, "0.1", "speed"},  {"texture", false, 16, "", "speed"},
    {"storage", false, 0, "0.3", "error"}, {"storage", false, 16, "0.01", "error"},
    {"any", false, 0, "0.00001", "error"}, {"any", false, 0, "2.5", "speed"},
};

/* Each question is put to the command too. */
static const char *comparing = "normpack compare torus.obj";

static void focus(const char *selector) { evaluate("one('%s').focus()", selector); }

static void ask_page(question asked) {
    click("[value=any]");
    if (strcmp(evaluate("one('#blend').checked"), asked.blend ? "true" : "false") != 0)
        click("#blend");
    click(scratch_text("[value=%s]", asked.use));
    click(scratch_text("[value=%s]", strcmp(asked.prefer, "speed") ? "speed" : "error"));
    click(scratch_text("[value=%s]", asked.prefer));
    focus("#budget");
    press("Home");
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
    return scratch_text("--use %s --prefer %s %s %s %s", asked.use, asked.prefer,
                        asked.blend ? "--blend" : "",
                        asked.budget ? scratch_text("--bits %d", asked.budget) : "",
                        *asked.max_error ? scratch_text("--max-error %s", asked.max_error) : "");
}

static const char *copied(const char *what) {
    evaluate("navigator.clipboard.writeText('')");
    click(scratch_text("[data-copies=%s]", what));
    return evaluate("navigator.clipboard.readText()");
}

/* Every cell of the whole table against the command's row of that form. A promise may only be
 * rounded up, and is marked if it breaks the limit. */
static void assert_same_figures(const char *results) {
    evaluate("one('#show-all').checked || one('#show-all').click()");
    ck_assert_str_eq(
        evaluate(
            "(({codecs, alternative: other, need}) => all('#figures tbody tr').flatMap((row) => {"
            "  const spec = row.querySelector('button').title.split('\\n')[0];"
            "  const own = [...codecs, {...other, promised_deg: other?.max_deg}].find((each) =>"
            "    each.spec === spec && each.stored_bits === +row.cells[1].textContent);"
            "  return !own ? [spec] : all('thead button').map((b) => b.id.slice(3))"
            "    .filter((key, i) => {"
            "      const shown = +row.cells[i].textContent.replaceAll(',', '');"
            "      if (typeof own[key] !== 'number') return false;"
            "      return Math.abs(shown - own[key]) > 0.01 * own[key] + 1e-6 ||"
            "        (key === 'promised_deg' && (shown < own[key] || own[key] > (need.max_error ??"
            "          180) !== row.cells[i].classList.contains('warning')));"
            "    }).map((key) => `${spec} ${key}`);"
            "}))(%s)",
            results),
        "");
    evaluate("one('#show-all').click()");
}

/* Returns whether there is one. */
static bool assert_same_answer(const char *flags) {
    const char *printed = shell("%s --json %s", comparing, flags).out;
    assert_same_figures(printed);
    const json_t *results = parsed(printed);
    const json_t *answer = json_object_get(results, "recommended");
    if (json_is_null(answer)) {
        const char *miss = text_at(json_object_get(results, "nearest_miss"), "name");
        assert_contains(evaluate("text('#advice-heading')"), "Nothing qualifies");
        assert_contains(miss, evaluate("text('#advice-name .name')"));
        assert_on_page("!one('.badge') && !one('.ring')");
        return false;
    }
    const int bits = (int)number_at(answer, "stored_bits");
    assert_contains(shell_ok("normpack info '%s'", evaluate("text('#spec')")),
                    scratch_text("%s\n", text_at(answer, "spec")));
    assert_on_page(
        "all('.badge').length === 1 && one('.badge').parentNode.title.startsWith('%s\\n')",
        text_at(answer, "spec"));
    const json_t *other = json_object_get(results, "alternative");
    ck_assert_str_eq(evaluate("one('.aside')?.parentNode.title.split('\\n')[0] ?? ''"),
                     json_is_null(other) ? "" : text_at(other, "spec"));
    assert_on_page("all('#figures tbody tr').every((row) => row.cells[1].textContent <= %d)", bits);
    assert_on_page("text('#headline dd').startsWith('%d bits|')", bits);
    assert_on_page("text('.curve.chosen text') === text('#advice-name .name') && !!one('.ring')");
    assert_on_page("!!one('#max-error').value || !text('#not-drawn') && "
                   "text('#panel-view .codec').startsWith(text('#advice-name .name'))");
    return true;
}

static void work_the_controls(void) {
    ck_assert(assert_same_answer("--use any"));
    click("#max-error");
    type_text("0.02"); /* which lifts a budget that no one has set */
    ck_assert(assert_same_answer("--max-error 0.02"));
    evaluate("one('#max-error').select()");
    type_text("-1");
    assert_contains(evaluate("text('#limit-problem')"), "from 0 to 180");
    size_t answered = 0;
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        ask_page(questions[i]);
        answered += assert_same_answer(flags_for(questions[i]));
    }
    assert_on_page("!text('#limit-problem')");
    ck_assert(answered > 5 && answered < COUNT_OF(questions));
    ask_page((question){"storage", false, 16, "0.01", "error"});
    click("#settle");
    ck_assert(assert_same_answer(evaluate("text('#flags')")));
}

/* The commands write the shader too, in the chosen language, for the form's own target. */
static void assert_shader_is_the_commands(const char *extension) {
    write_text("commands.sh", copied("commands"));
    write_text("copied.txt", copied("shader"));
    shell_ok("sh -e commands.sh && diff normpack-*.%s copied.txt >&2 && rm normpack-*", extension);
}

static void work_the_copy_buttons(void) {
    ask_page((question){"gbuffer", false, 20, "", "speed"});
    assert_shader_is_the_commands("glsl");
    ask_page((question){"vertex", false, 16, "", "error"});
    const char *recommended = copied("spec");
    click("tbody tr:last-child button");
    const char *spec = copied("spec");
    ck_assert_str_ne(spec, recommended);
    write_text("own.ini", copied("ini"));
    shell_ok("normpack pack torus.obj --codec '%s' -o a.bin && "
             "normpack --config own.ini pack torus.obj --codec normals -o b.bin && cmp a.bin b.bin",
             spec);
    static const char *const extensions[] = {"glsl", "hlsl", "wgsl", "metal", "h"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        assert_shader_is_the_commands(extensions[i]);
        focus("#language");
        press("ArrowDown");
    }
    shell_ok("cmp a.bin torus-codes.bin");
}

static void work_the_table(void) {
    static const char column[] = "all('#figures tbody tr').map((row) => +row.cells[3].textContent)";
    ask_page((question){"any", false, 16, "", "error"});
    assert_on_page("all('tbody tr').length < 6");
    click("#show-all");
    assert_on_page("all('tbody tr').length === 6");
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
    static const char joined[] = "all('.curve:not(.bound) polyline').some((l) => l.points.length)";
    ask_page((question){"vertex", false, 16, "", "error"});
    assert_on_page("!%s", joined);
    ask_page((question){"any", false, 16, "", "error"});
    assert_on_page("%s", joined);
    const char *usual = evaluate("all('.curve:not(.bound)').length");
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
    assert_on_page("all('.curve:not(.bound)').length === %s + 1", usual);
    click("#plot-all");
    assert_on_page("all('.curve:not(.bound)').length === 6");
    assert_on_page(
        "all('.curve text').map((t) => t.getBBox()).every((a, i, boxes) => boxes.slice(0, i)"
        ".every((b) => Math.abs(a.y - b.y) > 12 || a.x > b.x + b.width || b.x > a.x + a.width))");
    click("#plot-reset");
    ck_assert_str_eq(evaluate("all('.curve:not(.bound)').length"), usual);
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

/* The command's own question, and the first language. */
static void assert_fresh_after_back(void) {
    leave_and_go_back();
    assert_on_page(
        "one('#language').value === 'GLSL' && text('#commands').includes('--lang glsl')");
    assert_on_page(
        "['any', 'lit', 'nearby', 'promised_deg'].every((v) => one(`[value=${v}]`).checked)");
    assert_on_page("!one('#show-all').checked && one('#panel-view input').value === '50'");
}

static void assert_focus_clears_the_names(void) {
    focus("thead th:last-child button");
    assert_on_page("one('.scrolls').scrollLeft > 0");
    assert_on_page(
        "all('thead button').slice(1).reverse().every((each) => (each.focus(), "
        "each.getBoundingClientRect().left >= one('th').getBoundingClientRect().right))");
}

static void work_a_phone(void) {
    open_page("page.html", 390, "dark");
    assert_on_page(
        "getComputedStyle(document.body).backgroundColor.match(/\\d+/g).every((c) => c < 50)");
    assert_sound();
    assert_tab_reaches_all();
    assert_focus_clears_the_names();
    tap("#plot", 0.01);
    assert_contains(evaluate("text('#readout *')"), "12 bits|");
    focus("#use :checked");
    press("ArrowRight");
    press("Tab");
    press("End");
    press("Tab");
    press("Tab");
    press("Tab");
    press("Space");
    ck_assert(assert_same_answer("--use gbuffer --blend --bits 32"));
    assert_sound();
}

START_TEST(the_page_gives_the_commands_answers) {
    keep_to("oct draco hexband xyz spherical cryengine3");
    write_torus("torus.obj");
    shell_ok("%s --html page.html", comparing);
    start_browser();
    open_page("page.html", 1280, "light");
    assert_sound();
    work_the_controls();
    work_the_copy_buttons();
    work_the_table();
    work_the_plot();
    work_the_slider();
    assert_sound();
    assert_fresh_after_back();
    work_a_phone();
    stop_browser();
}
END_TEST

/* A sample would miss its one steep texel. */
static void write_map_with_a_spike(void) {
    enum { SIDE = 256 };
    const image map = {SIDE, SIDE, scratch((size_t)SIDE * SIDE, 3)};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const normal n = i == 12345 ? unit_normal(0.9, 0.43, 0.02)
                                    : unit_normal(0.3 * sin(0.11 * i), 0.3 * sin(0.0007 * i), 1);
        for (int channel = 0; channel < 3; channel++)
            map.pixels[i][channel] =
                (uint8_t)(127.5 * (const float[]){n.x, n.y, n.z}[channel] + 128);
    }
    save("map.png", map);
}

static void work_a_map(void) {
    static const question of_map[] = {{"texture", false, 0, "0.01", "speed"},
                                      {"texture", false, 0, "0.5", "error"},
                                      {"texture", false, 16, "", "speed"},
                                      {"any", false, 16, "", "error"}};
    write_map_with_a_spike();
    comparing = "normpack compare map.png --codec naive:facing=+z --codec hemioct --codec stalker";
    shell_ok("%s --html map.html", comparing);
    open_page("map.html", 1280, "light");
    assert_sound();
    ck_assert(assert_same_answer("--use texture"));
    assert_contains(evaluate("text('#commands')"), "normpack texture ");
    assert_contains(evaluate("text('#subject-view .codec')"), "in BC5");
    for (size_t i = 0; i < COUNT_OF(of_map); i++) {
        ask_page(of_map[i]);
        ck_assert(assert_same_answer(flags_for(of_map[i])));
    }
}

START_TEST(other_reports_are_sound_and_names_stay_text) {
    write_text("<img src=x onerror=alert(1)>&amp;.obj",
               "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0.1 0.2 0.97\nvn 0.6 0 0.8\nvn 0 0 0\n");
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
    assert_contains(evaluate("text('#warnings')"), ">&amp;.obj: 1 of 3 normals is zero");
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
    assert_contains(evaluate("text('thead th')"), "|Jump|Swing");
    click("[value=any]");
    assert_contains(evaluate("text('#flags')"), "--use any");
    work_a_map();
    stop_browser();
}
END_TEST

void add_tests(TCase *tests) {
    if (!has_program("chromium"))
        return;
    tcase_add_test(tests, the_page_gives_the_commands_answers);
    tcase_add_test(tests, other_reports_are_sound_and_names_stay_text);
}
