#include "harness.h"

#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tools/base/target.h>

const char source_dir[] = SOURCE_DIR, build_dir[] = BUILD_DIR;

typedef struct owned {
    void *thing;
    void (*release)(void *thing);
    struct owned *next;
} owned;

static owned *owned_by_test;
static pid_t test_in_progress;
static bool has_skipped;
static char root[] = "/tmp/normpack-test-XXXXXX";

static void *own(void *thing, void (*release)(void *)) {
    owned *entry = allocate(1, sizeof *entry);
    *entry = (owned){thing, release, owned_by_test};
    owned_by_test = entry;
    return thing;
}

#define FORMAT_INTO(text, format)                                                                  \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        int length = vasprintf(&(text), format, arguments);                                        \
        va_end(arguments);                                                                         \
        if (length < 0)                                                                            \
            stop("out of memory");                                                                 \
        own(text, free);                                                                           \
    } while (0)

void *scratch(size_t count, size_t size) { return own(allocate(count, size), free); }

char *scratch_text(const char *format, ...) {
    char *text;
    FORMAT_INTO(text, format);
    return text;
}

static void close_codec(void *codec) { npk_codec_close(codec); }

const npk_codec *open_spec_on(uint32_t isa, const char *format, ...) {
    char *spec;
    FORMAT_INTO(spec, format);
    npk_codec *codec;
    npk_error error;
    if (open_target(&codec, NULL, spec, isa, &error) != NPK_OK)
        ck_abort_msg("%s", error.message);
    return own(codec, close_codec);
}

const npk_codec *open_spec(const char *format, ...) {
    char *spec;
    FORMAT_INTO(spec, format);
    return open_spec_on(0, "%s", spec);
}

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", path);
    const size_t length = (size_t)ftell(file);
    char *bytes = scratch(length + 1, 1);
    rewind(file);
    ck_assert_uint_eq(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
                  "cannot write %s", path);
}

void write_text(const char *path, const char *text) { write_file(path, text, strlen(text)); }

shell_result shell(const char *format, ...) {
    char *command;
    FORMAT_INTO(command, format);
    const char *out = scratch_text("%s/out", root), *err = scratch_text("%s/err", root);
    const int status = system(scratch_text("(%s\n) </dev/null >%s 2>%s", command, out, err));
    return (shell_result){WEXITSTATUS(status), read_file(out, NULL), read_file(err, NULL)};
}

char *shell_ok(const char *format, ...) {
    char *command;
    FORMAT_INTO(command, format);
    const shell_result result = shell("%s", command);
    ck_assert_msg(result.status == 0, "%.500s: exit %d\n%.1500s%.1500s", command, result.status,
                  result.err, result.out);
    return result.out;
}

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
    ck_assert_msg(strstr(text, part), "%s:%d: no \"%s\" in:\n%.3000s", file, line, part, text);
}

void note_skip(const char *reason) {
    warning("skipping tests: %s", reason);
    has_skipped = true;
}

bool has_program(const char *name) {
    char *command = text_of("command -v %s >/dev/null", name), *reason = text_of("no %s", name);
    const bool found = system(command) == 0;
    if (!found)
        note_skip(reason);
    free(command);
    free(reason);
    return found;
}

static void begin_test(void) {
    char *directory = scratch_text("%s/XXXXXX", root);
    ck_assert(mkdtemp(directory) && chdir(directory) == 0);
    test_in_progress = getpid();
}

static void end_test(void) {
    while (owned_by_test) {
        owned *entry = owned_by_test;
        owned_by_test = entry->next;
        entry->release(entry->thing);
        free(entry);
    }
    test_in_progress = 0;
}

/* Check would count a test that calls exit(0) as passed. */
static void refuse_early_exit(void) {
    if (test_in_progress == getpid())
        _exit(EXIT_FAILURE);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int main(void) {
    char *path = text_of("%s:%s", build_dir, getenv("PATH"));
    setenv("PATH", path, 1);
    free(path);
    setenv("NORMPACK_CONFIG", BUILD_DIR "/conf/normpack.ini", 1);
    setenv("SOURCE", source_dir, 1);
    setenv("BUILD", build_dir, 1);
    unsetenv("MAKEFLAGS"); /* a test that runs make is no part of this one */
    atexit(refuse_early_exit);
    if (!mkdtemp(root))
        stop("cannot create %s", root);

    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 300);
    tcase_add_checked_fixture(tests, begin_test, end_test);
    add_tests(tests);
    Suite *suite = suite_create(program_invocation_short_name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    if (failed || (has_skipped && getenv("NORMPACK_NO_SKIPS")))
        return EXIT_FAILURE;
    enum { AUTOMAKE_SKIP = 77 };
    return run ? EXIT_SUCCESS : has_skipped ? AUTOMAKE_SKIP : EXIT_FAILURE;
}
