/* The core's reader of numbers, against glibc's, which rounds correctly. */
#include <core/os/numbers.h>
#include <stdlib.h>

#include <tests/harness.h>

static void expect_as_glibc(const char *text) {
    char *end;
    const char *ours = text, *unused = text;
    const double expected = strtod(text, &end), value = npki_read_number(&ours, false);
    if (value != expected || !signbit(value) != !signbit(expected) || ours != end ||
        (float)npki_read_number(&unused, true) != strtof(text, NULL))
        ck_abort_msg("%s gives %a, not %a", text, value, expected);
}

START_TEST(hard_numbers_are_read_exactly) {
    static const char *const texts[] = {"0",
                                        "-0.0",
                                        "+.5",
                                        "5.",
                                        "1e",
                                        "1e+",
                                        "1.5.2",
                                        "1,5",
                                        "2f",
                                        "9007199254740993",
                                        "9007199254740995",
                                        "9007199254740993.000000000000000000001",
                                        "1e23",
                                        "2.2250738585072011e-308",
                                        "2.4703282292062327e-324",
                                        "2.4703282292062328e-324",
                                        "1.7976931348623158e308",
                                        "1.7976931348623159e308",
                                        "1e309",
                                        "1e-400",
                                        "1e99999999999",
                                        "1e-99999999999",
                                        "0e999",
                                        "0x10",
                                        "0X1.8P-1",
                                        "0x.000001p-1050",
                                        "0x1p1024",
                                        "0x1p-99999",
                                        "16777217",
                                        "3.4028235677973366e38"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_as_glibc(texts[i]);
    expect_as_glibc(scratch_text("0.%01000de1000", 7));
    expect_as_glibc(scratch_text("16777217%01000de-1000", 1));
    char nines[300] = "";
    memset(nines, '9', 200);
    expect_as_glibc(scratch_text("%se236", nines));
    expect_as_glibc(scratch_text("%se-530", nines));
    expect_as_glibc(scratch_text("0x%s", nines));
    for (const char *const *text = (const char *const[]){"", ".", "-", "e5", "inf", "0x", NULL};
         *text; text++)
        ck_assert(isnan(npki_read_number(&(const char *){*text}, false)));
}
END_TEST

START_TEST(random_numbers_and_ties_are_read_exactly) {
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        char text[200];
        const double value = ldexp(random_signed(&seed), (int)(random_bits(&seed) % 2100) - 1076);
        snprintf(text, sizeof text, "%.*e", i % 40, value);
        expect_as_glibc(text);
        snprintf(text, sizeof text, "%a", value);
        expect_as_glibc(text);
        const float near = ldexpf((float)random_signed(&seed), i % 277 - 150);
        snprintf(text, sizeof text, "%.120e", ((double)near + nextafterf(near, 0)) / 2);
        expect_as_glibc(text);
    }
}
END_TEST

START_TEST(any_decimal_mark_becomes_a_point) {
    char comma[] = "-1,5e-07", arabic[] = "1\xD9\xAB"
                                          "25";
    npki_use_point(comma);
    npki_use_point(arabic);
    ck_assert_str_eq(comma, "-1.5e-07");
    ck_assert_str_eq(arabic, "1.25");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, hard_numbers_are_read_exactly);
    tcase_add_test(tests, random_numbers_and_ties_are_read_exactly);
    tcase_add_test(tests, any_decimal_mark_becomes_a_point);
}
