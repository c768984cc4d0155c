#include "heap.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static _Thread_local heap_count counted;
static _Thread_local heap_list *listed;
static _Thread_local int64_t until_failure;
static _Thread_local bool has_failed;
static _Thread_local guarding guard;

heap_count heap_so_far(void) { return counted; }
void list_allocations(heap_list *list) { listed = list; }
void guard_allocations(guarding how) { guard = how; }

bool fail_allocation(int64_t which) {
    const bool had_failed = has_failed;
    until_failure = which;
    has_failed = false;
    return had_failed;
}

static void on_allocation(const void *memory, size_t size) {
    counted.allocations += memory != NULL;
    if (memory && listed && listed->count < sizeof listed->blocks / sizeof *listed->blocks)
        listed->blocks[listed->count++] = (struct heap_block){memory, size};
}

static void on_release(const void *memory) {
    counted.releases += memory != NULL;
    for (size_t i = listed ? listed->count : 0; i--;)
        if (listed->blocks[i].start == memory)
            listed->blocks[i] = listed->blocks[--listed->count];
}

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
const bool is_sanitized = true;

int install_hooks(void (*)(const void *, size_t),
                  void (*)(const void *)) __asm__("__sanitizer_install_malloc_and_free_hooks");

__attribute__((constructor)) static void hook(void) { install_hooks(on_allocation, on_release); }
#else
#define WRAPPER __attribute__((visibility("default")))

const bool is_sanitized = false;

void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *memory, size_t size) __asm__("__libc_realloc");
void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *memory) __asm__("__libc_free");

enum { MALLOC_ALIGNMENT = 16 };

static bool must_fail(void) {
    if (!until_failure || --until_failure)
        return false;
    has_failed = true;
    errno = ENOMEM;
    return true;
}

static void *noted(void *memory, size_t size) {
    on_allocation(memory, size);
    return memory;
}

WRAPPER void *memalign(size_t alignment, size_t size) {
    if (must_fail())
        return NULL;
    alignment = alignment > MALLOC_ALIGNMENT ? alignment : MALLOC_ALIGNMENT;
    void *guarded = guard ? guarded_allocate(size, alignment, guard) : NULL;
    return noted(guarded ? guarded : libc_memalign(alignment, size), size);
}

WRAPPER void *malloc(size_t size) { return memalign(MALLOC_ALIGNMENT, size); }

WRAPPER void *calloc(size_t count, size_t size) {
    if (!guard || count > INT32_MAX || size > INT32_MAX)
        return must_fail() ? NULL : noted(libc_calloc(count, size), count * size);
    void *memory = memalign(MALLOC_ALIGNMENT, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

WRAPPER void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

WRAPPER int posix_memalign(void **memory, size_t alignment, size_t size) {
    void *aligned = memalign(alignment, size);
    if (!aligned)
        return ENOMEM;
    *memory = aligned;
    return 0;
}

WRAPPER void free(void *memory) {
    on_release(memory);
    is_guarded(memory) ? guarded_release(memory) : libc_free(memory);
}

WRAPPER void *realloc(void *memory, size_t size) {
    if (!memory || is_guarded(memory)) {
        void *moved = memalign(MALLOC_ALIGNMENT, size);
        if (moved && memory) {
            memcpy(moved, memory, size < guarded_size(memory) ? size : guarded_size(memory));
            free(memory);
        }
        return moved;
    }
    void *moved = size && must_fail() ? NULL : libc_realloc(memory, size);
    if (moved || !size)
        on_release(memory);
    return noted(moved, size);
}

#ifdef __LP64__
static int64_t pages_in(size_t size) {
    const size_t page = (size_t)getpagesize();
    return (int64_t)((size + page - 1) / page);
}

/* A mapping is counted but not listed, since part of it may not be readable. */
WRAPPER void *mmap(void *at, size_t size, int protection, int flags, int file, off_t offset) {
    const long result =
        must_fail() ? -1 : syscall(SYS_mmap, at, size, protection, flags, file, offset);
    void *memory;
    memcpy(&memory, &result, sizeof memory);
    counted.allocations++;
    counted.releases++;
    counted.mapped_pages += memory != MAP_FAILED && !(flags & MAP_FIXED) ? pages_in(size) : 0;
    return memory;
}

WRAPPER void *mmap64(void *at, size_t size, int protection, int flags, int file, off64_t offset)
    __attribute__((alias("mmap")));

WRAPPER int munmap(void *at, size_t size) {
    const int status = (int)syscall(SYS_munmap, at, size);
    counted.mapped_pages -= status == 0 ? pages_in(size) : 0;
    return status;
}
#endif
#endif
