/* Every allocation fails in turn, those inside libc, inih and dlopen included. */
#include <errno.h>

#include <normpack/shader.h>

#include "fixtures.h"

/* The allocator behind ours: a sanitizer's if there is one, else glibc's. */
#define NEXT(name, parameters)                                                                     \
    void *libc_##name parameters __asm__("__libc_" #name);                                         \
    void *sanitizer_##name parameters __asm__("__interceptor_" #name) __attribute__((weak))
NEXT(malloc, (size_t));
NEXT(calloc, (size_t, size_t));
NEXT(realloc, (void *, size_t));
#define CALL_NEXT(name) (sanitizer_##name ? sanitizer_##name : libc_##name)

/* They run before a sanitizer is ready. */
#define BARE __attribute__((no_sanitize("address", "thread", "undefined")))
#define REPLACEMENT BARE __attribute__((visibility("default")))

static volatile long allocations, first_failure, last_failure;

BARE static bool must_fail(void) {
    allocations++;
    if (allocations < first_failure || allocations > last_failure)
        return false;
    errno = ENOMEM;
    return true;
}

REPLACEMENT void *malloc(size_t size) { return must_fail() ? NULL : CALL_NEXT(malloc)(size); }

REPLACEMENT void *calloc(size_t count, size_t size) {
    return must_fail() ? NULL : CALL_NEXT(calloc)(count, size);
}

REPLACEMENT void *realloc(void *memory, size_t size) {
    return must_fail() ? NULL : CALL_NEXT(realloc)(memory, size);
}

NPK_DECLARE_PLUGIN(probe);

#define CANONICAL "oct:version=1,bits=24,storage=snorm,precise=false,facing=+z"

static npk_status ask_for_a_shader(const npk_codec *codec, npk_error *error) {
    char *text;
    const npk_status status = npk_shader_text(&text, codec, NPK_LANGUAGE_HLSL, NULL, error);
    if (status == NPK_OK ? !strstr(text, "npk_from_target(float4 texel) {") : text != NULL)
        abort();
    npk_shader_free(text);
    return status;
}

static npk_status live_a_hosts_life(npk_error *error) {
    const npk_registry_options options = {
        .size = sizeof options,
        .ini_path = "test.ini",
        .plugin_path = "xyz.so",
        .linked = (const npk_plugin *const[]){npk_plugin_probe(), NULL},
    };
    static const char *const specs[][2] = {{CANONICAL, CANONICAL},
                                           {"fine", CANONICAL},
                                           {"xyz", "xyz:"},
                                           {"probe:gain=1.5", "gain=1.5"}};
    npk_registry *registry, *fresh = NULL;
    npk_status status = npk_registry_open_with(&registry, &options, error);
    for (size_t i = 0; status == NPK_OK && i < COUNT_OF(specs); i++) {
        npk_codec *codec;
        status = npk_codec_open(&codec, registry, specs[i][0], error);
        if (codec && !strstr(npk_codec_spec(codec), specs[i][1]))
            abort();
        if (codec && i == 0)
            status = ask_for_a_shader(codec, error);
        npk_codec_close(codec);
    }
    if (status == NPK_OK)
        status = npk_registry_reload(&fresh, registry, error);
    npk_registry_close(registry);
    npk_registry_close(fresh);
    return status;
}

/* Returns how many lives ran out of memory. With `for_good`, all later allocations fail too. */
static long fail_each_allocation(bool for_good) {
    for (long nth = 1, failed = 0;; nth++) {
        npk_error error;
        allocations = 0;
        first_failure = nth;
        last_failure = for_good ? INT32_MAX : nth;
        const npk_status status = live_a_hosts_life(&error);
        last_failure = 0;
        if (allocations < nth && status == NPK_OK)
            return failed;
        failed += status != NPK_OK;
        if (status != NPK_OK && (status != NPK_ERROR_MEMORY || !strstr(error.message, "memory")))
            ck_abort_msg("allocation %ld: status %d, %s", nth, status, error.message);
    }
}

START_TEST(any_allocation_may_fail) {
    copy_plugin("oct", "oct.so");
    copy_plugin("xyz", "xyz.so");
    write_text("test.ini", scratch_text("[normpack]\nplugin_dir = .\nhot_reload = %d\n;%300s\n"
                                        "[fine]\nplugin = oct.so\ncodec = oct\nbits = 24\n",
                                        _i % 2, "a comment that makes the line buffer grow"));
    const size_t descriptors = open_descriptors();
    ck_assert_int_gt(fail_each_allocation(_i / 2), 20);
    ck_assert_uint_eq(open_descriptors(), descriptors);
}
END_TEST

START_TEST(batches_allocate_nothing) {
    const npk_codec *codec = open_spec("oct:precise=true");
    float *normals = scratch(1000, sizeof(normal)), *codes = scratch(1000, sizeof(normal));
    allocations = 0;
    const npk_status status = npk_pack(codec, codes, 0, normals, 0, 1000, NULL) |
                              npk_unpack(codec, normals, 0, codes, 0, 1000) |
                              npk_encode(codec, codes, 0, normals, 0, 1000, NULL) |
                              npk_decode(codec, normals, 0, codes, 0, 1000);
    ck_assert(allocations == 0 && status == NPK_OK);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 4);
    tcase_add_test(tests, batches_allocate_nothing);
}
