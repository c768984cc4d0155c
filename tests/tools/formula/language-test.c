/* The language in lanes. npk_decode hands any components to $decode, and returns what it gives. */
#include <math.h>
#include <string.h>

#include "project.h"

enum { COUNT = 1024 };
#define ENCODE "vec2 $encode(vec3 n) { return n.xy; }\n"

/* Asserts that every instruction set gives these bits. */
static const normal *decoded_alike(const char *spec, float (*given)[2]) {
    normal *first = scratch(COUNT, sizeof(normal)), *other = scratch(COUNT, sizeof(normal));
    for (uint32_t isa = NPK_ISA_SCALAR; isa <= npk_isas(); isa *= 2) {
        if (!(npk_isas() & isa))
            continue;
        const npk_codec *codec = open_spec_on(isa, "%s", spec);
        ck_assert_uint_eq(npk_codec_instance(codec)->isa, isa);
        npk_decode(codec, &(isa == NPK_ISA_SCALAR ? first : other)->x, 0, *given, 0, COUNT);
        ck_assert_msg(isa == NPK_ISA_SCALAR ||
                          memcmp((char *)first, (char *)other, COUNT * sizeof(normal)) == 0,
                      "%s differs on %s", spec, npk_isa_name(isa));
    }
    return first;
}

START_TEST(each_part_does_as_glsl_says) {
    build_project("all",
                  read_file(scratch_text("%s/tests/fuzz/seeds/shader-language", source_dir), NULL),
                  SCALAR_ONLY);
    normal got;
    npk_decode(open_spec("./all/all.so"), &got.x, 0, (float[]){0, 1}, 0, 1);
    ck_assert_msg(got.y == 1, "the parts that fail are %g", (double)got.x);
}
END_TEST

/* This is both GLSL and C. Neighbouring lanes go different ways through it. */
#define BOTH(...) __VA_ARGS__ static const char branching[] = #__VA_ARGS__;
/* clang-format off */
BOTH(
int $steps(int n, int most) {
    int count = 0;
    for (;;) {
        if (n <= 1) break;
        if (count++ == most) return -n;
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    }
    return count;
}
int $mixed(int a, int b, int mode) {
    int sum = 0, seen[5];
    for (int i = 0; i < 5; i++) seen[i] = i;
    for (int i = 0; i < a % 9; i++) {
        switch ((a + i) % 4) {
        case 0: continue;
        case 1: case 2: sum += b / (i + 1); break;
        default: if (b > 900) return sum - 7; sum -= a % (b + 1);
        }
        int k = 0;
        do { k++; if (k == 2) continue; seen[(b + k) % 5] += i; } while (k < b % 4);
        if (mode == 1 && sum > 400) break;
    }
    for (int i = 0; i < 3; i++) { if (seen[i] > 9) break; sum ^= (a << i) >> (b & 3); }
    if (mode == 2) { if (a > 500) return -1; sum *= 3; }
    for (int i = 0; i < 700 + mode; i++) sum = (sum + i * seen[a % 5]) & 0xFFFF;
    return mode > 0 && a % 3 == 0 ? $steps(a, 20) : sum;
})
/* clang-format on */

START_TEST(lanes_may_go_different_ways) {
    build_project("ways",
                  scratch_text("#pragma option int mode = 0 from 0 to 2 // the way\n%s\n" ENCODE
                               "const int $squares[18] = int[](0, 1, 4, 9, 16, 25, 36, 49, 64, 81,"
                               "    100, 121, 144, 169, 196, 225, 256, 289);\n"
                               "vec3 $decode(vec2 p) {\n"
                               "    ivec2 i = ivec2(p);\n"
                               "    return vec3($mixed(i.x, i.y, $option_mode), $steps(i.y, 50),\n"
                               "                $squares[i.x %% 18]);\n"
                               "}",
                               branching),
                  "CFLAGS='-O1 -Werror'");
    float given[COUNT][2];
    for (int i = 0; i < COUNT; i++)
        given[i][0] = (float)i, given[i][1] = (float)(i * 389 % 1000);
    for (int mode = 0; mode < 3; mode++) {
        const normal *got = decoded_alike(scratch_text("./ways/ways.so:mode=%d", mode), given);
        int wrong = 0;
        for (int i = 0; i < COUNT; i++)
            wrong += (int)got[i].x != $mixed(i, (int)given[i][1], mode) ||
                     (int)got[i].y != $steps((int)given[i][1], 50) ||
                     (int)got[i].z != i % 18 * (i % 18);
        ck_assert_int_eq(wrong, 0);
    }
}
END_TEST

static double of_negative(double a) { return atan2(a, -0.5); }
static double to_a_power(double a) { return pow(a, 2.5); }
static double wrapped(double a) { return (float)(uint32_t)a; }

/* The error is relative where the result is above 1. */
static const struct {
    const char *call;
    double (*truth)(double), from, to, error;
} functions[] = {
    {"sin(a)", sin, -7, 7, 1e-6},
    {"cos(a)", cos, -7, 7, 1e-6},
    {"sin(vec3(1, 2, a)).z + atan(vec2(a * 0.0), vec2(1)).y", sin, -7, 7, 1e-6},
    {"-cos(a + 3.14159265) * sin(a + 1.57079633) * cos(a)", cos, 0, 0, 0},
    {"tan(a)", tan, -1.2, 1.2, 2e-6},
    {"asin(a)", asin, -1, 1, 1e-6},
    {"acos(a)", acos, -1, 1, 1e-6},
    {"atan(a)", atan, -20, 20, 1e-6},
    {"atan(a, -0.5)", of_negative, -9, 9, 1e-6},
    {"exp(a)", exp, -9, 9, 1e-6},
    {"exp2(a)", exp2, -200, 127.5, 3e-7},
    {"log(a)", log, 0.001, 9, 3e-7},
    {"log2(a)", log2, 1e-44, 1e-37, 3e-7},
    {"pow(a, 2.5)", to_a_power, 0, 4, 1e-6},
    {"floor(a)", floor, -127.75, 128, 0},
    {"ceil(a)", ceil, -127.75, 128, 0},
    {"trunc(a)", trunc, -127.75, 128, 0},
    {"roundEven(a)", rint, -127.75, 128, 0},
    {"float(uint(a))", wrapped, 0, 4.29e9, 0},
};

START_TEST(functions_are_accurate_and_have_the_same_bits) {
    const char *cases = "";
    for (size_t k = 0; k < COUNT_OF(functions); k++)
        cases = scratch_text("%scase %zu: return vec3(%s, int(p.y), 7 / int(a));\n", cases, k,
                             functions[k].call);
    build_project(
        "f",
        scratch_text("#pragma option int which = 0 from 0 to 99 // the function\n" ENCODE
                     "vec3 $decode(vec2 p) { float a = p.x; switch ($option_which) { %s } }",
                     cases),
        "CFLAGS='-O1 -Werror'");
    for (size_t k = 0; k < COUNT_OF(functions); k++) {
        float given[COUNT][2];
        for (int i = 0; i < COUNT; i++) {
            given[i][0] = (float)(functions[k].from +
                                  (functions[k].to - functions[k].from) * i / (COUNT - 1));
            given[i][1] = (float)(i - COUNT / 2.0) * 1e7f;
        }
        const normal *got = decoded_alike(scratch_text("./f/f.so:which=%zu", k), given);
        int wrong = 0;
        for (int i = 0; i < COUNT; i++) {
            const double truth = functions[k].truth(given[i][0]);
            wrong += !(fabs(got[i].x - truth) <= functions[k].error * fmax(1, fabs(truth)));
        }
        ck_assert_msg(!wrong, "%s is off for %d", functions[k].call, wrong);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_part_does_as_glsl_says);
    tcase_add_test(tests, lanes_may_go_different_ways);
    tcase_add_test(tests, functions_are_accurate_and_have_the_same_bits);
}
