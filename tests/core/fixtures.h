/* What the core's tests share. They may include it alone. */
#ifndef NORMPACK_TESTS_CORE_FIXTURES_H
#define NORMPACK_TESTS_CORE_FIXTURES_H

#include <dirent.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tests/harness.h>

/* Builds probe.c as a stranger's plugin would be built. `flags` may name more sources. */
static inline void build_probe(const char *path, const char *flags) {
    shell_ok("${CC:-cc} -shared -fPIC -I\"$SOURCE/include\" \"$SOURCE/tests/core/probe.c\" %s "
             "-o '%s'",
             flags, path);
}

/* Builds a program against the library in the build tree. */
static inline void build_host(const char *path, const char *sources_and_flags) {
    shell_ok(
        "${CC:-cc} $CFLAGS %s -L\"$BUILD/.libs\" -Wl,-rpath,\"$BUILD/.libs\" -lnormpack -o '%s'",
        sources_and_flags, path);
}

/* Builds the core from its sources, with no help from our build but its version number. */
static inline shell_result build_by_hand(const char *compiler_and_flags, const char *sources) {
    return shell(
        "%s -D_GNU_SOURCE -DNPK_LINKED -DNPK_INSTALLED_CONFIG='\"\"' -I\"$SOURCE/include\" "
        "-I\"$SOURCE\" -I\"$BUILD\" $(for file in os/posix os/loader-absent registry/ini-absent; "
        "do "
        "echo \"$SOURCE/core/$file.c\"; done) \"$SOURCE\"/core/pipeline/*.c "
        "$(ls \"$SOURCE\"/core/registry/*.c | grep -v '/ini[^/]*$') %s -lm",
        compiler_and_flags, sources);
}

/* Which build of the probe is behind a codec. */
static inline int mark_of(const npk_codec *codec) {
    float components[2] = {0};
    npk_encode(codec, components, 0, (const float[]){0, 0, 1}, 0, 1, NULL);
    return (int)components[0];
}

static inline void copy_plugin(const char *name, const char *path) {
    size_t size;
    const char *bytes = read_file(scratch_text("%s/lib/normpack/%s.so", build_dir, name), &size);
    write_file(path, bytes, size);
}

static inline char *here(const char *name) {
    char directory[1024];
    ck_assert_ptr_nonnull(getcwd(directory, sizeof directory));
    return scratch_text("%s/%s", directory, name);
}

/* With `ini` NULL, the built config; else test.ini, written with that text. */
static inline npk_registry *registry_of(const char *ini) {
    npk_registry *registry;
    npk_error error;
    if (ini)
        write_text("test.ini", ini);
    if (npk_registry_open(&registry, ini ? "test.ini" : NULL, &error) != NPK_OK)
        ck_abort_msg("%s", error.message);
    return registry;
}

static inline npk_codec *codec_of(npk_registry *registry, const char *spec) {
    npk_codec *codec;
    npk_error error;
    if (npk_codec_open(&codec, registry, spec, &error) != NPK_OK)
        ck_abort_msg("%s", error.message);
    return codec;
}

static inline char *canonical_of(npk_registry *registry, const char *spec) {
    npk_codec *codec = codec_of(registry, spec);
    char *canonical = scratch_text("%s", npk_codec_spec(codec));
    npk_codec_close(codec);
    return canonical;
}

/* Asserts that the spec fails with this status. */
static inline const npk_error *refusal_of(npk_registry *registry, const char *spec,
                                          npk_status status) {
    npk_error *error = scratch(1, sizeof *error);
    npk_codec *codec = (npk_codec *)error;
    ck_assert_msg(npk_codec_open(&codec, registry, spec, error) == status && !codec &&
                      error->status == status,
                  "%.200s: status %d, %s", spec, error->status, error->message);
    ck_assert_int_eq(npk_codec_open(&codec, registry, spec, NULL), status);
    return error;
}

static inline size_t open_descriptors(void) {
    DIR *directory = opendir("/proc/self/fd");
    size_t count = 0;
    while (directory && readdir(directory))
        count++;
    ck_assert(directory && closedir(directory) == 0);
    return count;
}

size_t sanitizer_heap(void) __asm__("__sanitizer_get_current_allocated_bytes")
    __attribute__((weak));

static inline long heap_bytes(void) {
    return (long)(sanitizer_heap ? sanitizer_heap() : mallinfo2().uordblks);
}

#endif
