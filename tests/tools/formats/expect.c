#include "expect.h"

#include <math.h>

normal *some_normals(size_t count, zone within) {
    normal *normals = scratch(count, sizeof *normals);
    random_normals(normals, count, within, &(uint64_t){count});
    return normals;
}

normal *read_floats(const char *path, size_t count) {
    size_t size;
    normal *normals = (normal *)read_file(path, &size);
    ck_assert_uint_eq(size, count * sizeof(normal));
    return normals;
}

char *codes_as_text(const char *spec, const normal *normals, size_t count) {
    const npk_codec *codec = open_spec("%s", spec);
    uint32_t *codes = scratch(count, sizeof *codes);
    pack_codes(codec, codes, normals, count);
    char *text = scratch(count + 1, 11), *end = text;
    for (size_t i = 0; i < count; i++)
        end += snprintf(end, 12, "0x%0*x\n", 2 * (int)npk_codec_code_size(codec), codes[i]);
    return text;
}

void append_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "ab");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

char *json_of(const char *text) {
    char *json = scratch_text("%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json;
}

void write_json(const char *path, const char *text) { write_text(path, json_of(text)); }

void write_glb(const char *path, const char *json, const void *bytes, size_t size) {
    const uint32_t text = (uint32_t)(strlen(json) + 3) / 4 * 4;
    write_file(path, (uint32_t[]){0x46546C67, 2, 28 + text + (uint32_t)size, text, 0x4E4F534A}, 20);
    append_bytes(path, scratch_text("%s   ", json_of(json)), text);
    append_bytes(path, (uint32_t[]){(uint32_t)size, 0x4E4942}, 8);
    append_bytes(path, bytes, size);
}

void assert_holds(const char *path, const void *bytes, size_t size) {
    size_t found_size;
    const char *found = read_file(path, &found_size);
    ck_assert_msg(found_size == size && memcmp(found, bytes, size) == 0, "%s differs", path);
}

void assert_holds_codes(const char *path, const char *spec, const normal *normals, size_t count) {
    const npk_codec *codec = open_spec("%s", spec);
    void *expected = scratch(count, 4);
    npk_pack(codec, expected, 0, (const float *)normals, 0, count, NULL);
    assert_holds(path, expected, count * npk_codec_code_size(codec));
}

char *assert_reads_as(const char *input, const normal *normals, size_t count) {
    const shell_result result = shell("normpack pack --codec " FINE_CODEC " -o - %s", input);
    ck_assert_msg(result.status == 0, "%s: exit %d: %s", input, result.status, result.err);
    const char *expected = codes_as_text(FINE_CODEC, normals, count);
    ck_assert_msg(strcmp(result.out, expected) == 0, "%s gave\n%.200s\nnot\n%.200s", input,
                  result.out, expected);
    return result.err;
}

char *assert_reads_near(const char *input, const normal *normals, size_t count, double degrees) {
    const shell_result result = shell("normpack pack --codec " FINE_CODEC " -o near.bin %s && "
                                      "normpack unpack --codec " FINE_CODEC " near.bin -o near.f32",
                                      input);
    ck_assert_msg(result.status == 0, "%s: exit %d: %s", input, result.status, result.err);
    ck_assert_double_lt(largest_angle(read_floats("near.f32", count), normals, count), degrees);
    return result.err;
}

char *assert_refused(const char *arguments, const char *message) {
    static const char listing[] = "ls -Ali --full-time";
    const shell_result result =
        shell("before=$(%s); normpack %s; status=$?; [ \"$before\" = \"$(%s)\" ] && exit $status",
              listing, arguments, listing);
    ck_assert_msg(result.status == 2, "%s: exit %d, or a file changed: %s", arguments,
                  result.status, result.err);
    assert_contains(result.err, message);
    return result.err;
}

void assert_unreadable(const char *input, const char *message) {
    write_text("kept.bin", "as it was");
    assert_refused(scratch_text("pack --codec oct %s -o kept.bin", input), message);
}

void assert_cuts_refused(const char *path, size_t cuts) {
    size_t size;
    const char *bytes = read_file(path, &size), *cut = scratch_text("cut-%s", path);
    for (size_t i = 1; i <= cuts; i++) {
        const size_t kept = i * (size - 1) / cuts;
        write_file(cut, bytes, kept);
        const shell_result result = shell("normpack pack --codec oct %s -o cut.bin", cut);
        ck_assert_msg(result.status == 2 && strstr(result.err, "truncated") &&
                          !strstr(result.err, "hung"),
                      "%zu bytes of %s: exit %d: %s", kept, path, result.status, result.err);
    }
}

double largest_angle(const normal *a, const normal *b, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        const double angle = degrees_between(a[i], b[i]);
        largest = isnan(angle) ? 180 : fmax(largest, angle);
    }
    return largest;
}
