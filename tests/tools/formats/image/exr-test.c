/* The inputs are written here, uncompressed, from the format's layout and without OpenEXR. */
#include <tests/tools/formats/expect.h>

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 5, HEIGHT = 6, COUNT = WIDTH * HEIGHT, TILE = 4, LEFT = -2, TOP = 3 };
enum { FLOAT, HALF, UINT };

typedef struct {
    /* In alphabetical order. After each name comes =0, =1 or =2 for the axis that it holds, or
     * =3 for a constant. */
    const char *channels;
    int type;
    bool tiled, bottom_first;
    uint8_t compression;
    int32_t claimed_width;
} exr_form;

#define RGB "B=2 G=1 R=0"

/* For multiples of 2^-10 up to 1, which a half holds exactly. */
static uint16_t half_of(float value) {
    int exponent;
    const float fraction = frexpf(fabsf(value), &exponent);
    return value == 0 ? 0
                      : (uint16_t)((value < 0) << 15 | (exponent + 14) << 10 |
                                   ((int)(fraction * 2048) & 1023));
}

static normal *exact_normals(zone within) {
    float *values = (float *)some_normals(COUNT, within);
    for (size_t i = 0; i < 3 * COUNT; i++)
        values[i] = roundf(values[i] * 512) / 512 + 0.0f;
    return (normal *)values;
}

#define PUT_INTS(file, ...)                                                                        \
    fwrite((int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}), 1, file)

static void put_attribute(FILE *file, const char *name, const char *type, const void *value,
                          size_t size) {
    fprintf(file, "%s%c%s%c", name, 0, type, 0);
    PUT_INTS(file, (int32_t)size);
    fwrite(value, size, 1, file);
}

static void put_header(FILE *file, exr_form form) {
    char list[1000] = "", *end = list;
    for (const char *at = form.channels; strchr(at, '='); at = strchr(at, '=') + 2) {
        at += *at == ' ';
        end = (char *)put_bytes(end, at, strcspn(at, "=")) + 1;
        end = put_bytes(end, (int32_t[]){2 - form.type, 0, 1, 1}, 16);
    }
    const int32_t window[] = {
        LEFT, TOP, LEFT + (form.claimed_width ? form.claimed_width : WIDTH) - 1, TOP + HEIGHT - 1};
    PUT_INTS(file, 20000630, form.tiled ? 0x202 : 2);
    put_attribute(file, "channels", "chlist", list, (size_t)(end - list) + 1);
    put_attribute(file, "compression", "compression", &form.compression, 1);
    put_attribute(file, "dataWindow", "box2i", window, sizeof window);
    put_attribute(file, "displayWindow", "box2i", window, sizeof window);
    put_attribute(file, "lineOrder", "lineOrder", &form.bottom_first, 1);
    put_attribute(file, "pixelAspectRatio", "float", &(float){1}, 4);
    put_attribute(file, "screenWindowCenter", "v2f", (float[]){0, 0}, 8);
    put_attribute(file, "screenWindowWidth", "float", &(float){1}, 4);
    if (form.tiled)
        put_attribute(file, "tiles", "tiledesc", (int32_t[]){TILE, TILE, 0}, 9);
    fputc(0, file);
}

static void put_chunk(FILE *file, exr_form form, const normal *normals, int column, int row) {
    const int width = form.tiled ? TILE : WIDTH, height = form.tiled ? TILE : 1;
    char data[4000], *end = data;
    for (int y = row * height; y < (row + 1) * height && y < HEIGHT; y++)
        for (const char *at = form.channels; (at = strchr(at, '=')); at++)
            for (int x = column * width; x < (column + 1) * width && x < WIDTH; x++) {
                const float value =
                    at[1] == '3' ? 0.25f : ((const float *)&normals[y * WIDTH + x])[at[1] - '0'];
                end = form.type == HALF ? put_bytes(end, &(uint16_t){half_of(value)}, 2)
                                        : put_bytes(end, &value, 4);
            }
    if (form.tiled)
        PUT_INTS(file, column, row, 0, 0, (int32_t)(end - data));
    else
        PUT_INTS(file, TOP + row, (int32_t)(end - data));
    fwrite(data, (size_t)(end - data), 1, file);
}

static void write_exr(const char *path, exr_form form, const normal *normals) {
    FILE *file = fopen(path, "wb");
    put_header(file, form);
    const int across = form.tiled ? 2 : 1, down = form.tiled ? 2 : HEIGHT;
    const long table = ftell(file);
    int64_t offsets[HEIGHT];
    fseek(file, 8L * across * down, SEEK_CUR);
    for (int i = 0; i < across * down; i++) {
        const int row = form.bottom_first ? down - 1 - i / across : i / across;
        offsets[row * across + i % across] = ftell(file);
        put_chunk(file, form, normals, i % across, row);
    }
    fseek(file, table, SEEK_SET);
    fwrite(offsets, 8, (size_t)across * (size_t)down, file);
    fclose(file);
}

static const exr_form forms[] = {
    {.channels = RGB},
    {.channels = RGB, .type = HALF, .tiled = true},
    {.channels = "A=3 " RGB, .type = HALF, .bottom_first = true},
    {.channels = "X=0 Y=1 Z=2", .tiled = true, .bottom_first = true},
    {.channels = "bake.b=2 bake.g=1 bake.r=0"},
    {.channels = "B=3 G=3 N.X=0 N.Y=1 N.Z=2 R=3 Z=3"},
    {.channels = "View.Combined.B=3 View.Combined.G=3 View.Combined.R=3 View.Normal.X=0 "
                 "View.Normal.Y=1 View.Normal.Z=2"},
};

START_TEST(every_form_gives_its_normals) {
    const normal *normals = exact_normals(WHOLE_SPHERE);
    write_exr("Map.EXR", forms[_i], normals);
    ck_assert_str_eq(assert_reads_as("Map.EXR", normals, COUNT), "");
}

START_TEST(a_truncated_file_is_an_error) {
    write_exr("a.exr", forms[_i], exact_normals(WHOLE_SPHERE));
    assert_cuts_refused("a.exr", 10);
}

START_TEST(the_user_chooses_among_layers) {
    const normal *normals = exact_normals(WHOLE_SPHERE);
    write_exr("a.exr", (exr_form){.channels = "B=3 G=3 R=3 bent.X=0 bent.Y=1 bent.Z=2"}, normals);
    assert_unreadable("a.exr", "with --layer: it has RGB, bent");
    assert_unreadable("a.exr --layer N", "no layer \"N\"; it has RGB, bent");
    assert_reads_as("a.exr --layer bent", normals, COUNT);
}

START_TEST(values_from_0_to_1_are_recognized) {
    const normal *normals = exact_normals((zone){0.2f, 1});
    float stored[3 * COUNT];
    for (size_t i = 0; i < 3 * COUNT; i++)
        stored[i] = ((const float *)normals)[i] / 2 + 0.5f;
    write_exr("a.exr", forms[0], (normal *)stored);
    ck_assert_str_eq(assert_reads_as("a.exr", normals, COUNT), "");
    ck_assert_str_eq(assert_reads_as("a.exr --range unsigned", normals, COUNT), "");
    ck_assert_str_eq(assert_reads_as("a.exr --range signed", (normal *)stored, COUNT), "");
    stored[4] = -0.3f;
    write_exr("a.exr", forms[0], (normal *)stored);
    assert_unreadable("a.exr", "Give --range unsigned");
    assert_unreadable("a.exr --range both", "signed|unsigned");

    for (size_t i = 0; i < 3 * COUNT; i++)
        stored[i] = fabsf(((const float *)normals)[i]);
    write_exr("a.exr", forms[0], (normal *)stored);
    ck_assert_str_eq(assert_reads_as("a.exr", (normal *)stored, COUNT), "");
}

START_TEST(two_channels_are_enough_with_the_flag) {
    const normal *normals = exact_normals((zone){0.5f, 1});
    write_exr("a.exr", (exr_form){.channels = "G=1 R=0"}, normals);
    assert_unreadable("a.exr", "--channels rg");
    ck_assert_str_eq(assert_reads_near("a.exr --channels rg", normals, COUNT, 1), "");
    normal stored[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        stored[i] = (normal){normals[i].x / 2 + 0.5f, normals[i].y / 2 + 0.5f, 1};
    write_exr("a.exr", (exr_form){.channels = "A=0 B=2 G=1 R=2"}, stored);
    assert_reads_near("a.exr --channels ag", normals, COUNT, 1);
}

START_TEST(what_cannot_be_read_is_named) {
    static const struct {
        exr_form form;
        const char *message;
    } cases[] = {{{.channels = "A=3 Y=0"}, "greyscale"},
                 {{.channels = "B=0 G=0 R=0"}, "greyscale"},
                 {{.channels = "U=0 V=1"}, "it has U, V"},
                 {{.channels = RGB, .type = UINT}, "holds integers"},
                 {{.channels = RGB, .compression = 20}, "save it with ZIP"},
                 {{.channels = RGB, .claimed_width = 70000}, "70000x6; the limits are"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_exr("a.exr", cases[i].form, exact_normals(WHOLE_SPHERE));
        assert_unreadable("a.exr", cases[i].message);
    }
    write_text("a.exr", "#?RADIANCE\n");
    assert_unreadable("a.exr", "not an EXR");
}

START_TEST(unpack_writes_the_exact_floats) {
    enum { MANY = 2100 * 17 }; /* wider than a run, and taller than a block of ZIP */
    normal *normals = some_normals(MANY, WHOLE_SPHERE);
    write_file("a.f32", normals, MANY * sizeof(normal));
    shell_ok("normpack pack --codec oct a.f32 -o a.bin && normpack unpack --codec oct --width 2100 "
             "a.bin -o a.exr");
    round_trip(open_spec("oct"), normals, normals, MANY, NULL);
    assert_reads_as("a.exr", normals, MANY);
    shell_ok("normpack unpack --codec oct --width 17 a.bin -o tall.exr");
    assert_reads_as("tall.exr", normals, MANY);
    assert_cuts_refused("a.exr", 4);
}

static const char *const lossy_compressions[] = {"pxr24", "b44", "b44a", "dwaa", "dwab"};

START_TEST(lossy_compressions_are_read) {
    normal normals[COUNT];
    for (int i = 0; i < COUNT; i++)
        normals[i] =
            (normal){(float)(i % WIDTH + 8) / 32, (float)(i - i % WIDTH + 40) / 256, 0.9375f};
    write_exr("a.exr", (exr_form){.channels = RGB, .type = HALF}, normals);
    shell_ok("exrmaketiled -z %s a.exr b.exr", lossy_compressions[_i]);
    ck_assert_str_eq(assert_reads_near("b.exr", normals, COUNT, 1), "");
}

void add_tests(TCase *tests) {
    if (has_program("exrmaketiled"))
        tcase_add_loop_test(tests, lossy_compressions_are_read, 0, COUNT_OF(lossy_compressions));
    tcase_add_loop_test(tests, every_form_gives_its_normals, 0, COUNT_OF(forms));
    tcase_add_loop_test(tests, a_truncated_file_is_an_error, 0, 2);
    tcase_add_test(tests, the_user_chooses_among_layers);
    tcase_add_test(tests, values_from_0_to_1_are_recognized);
    tcase_add_test(tests, two_channels_are_enough_with_the_flag);
    tcase_add_test(tests, what_cannot_be_read_is_named);
    tcase_add_test(tests, unpack_writes_the_exact_floats);
}
