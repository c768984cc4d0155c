#include "heap.h"

#include <errno.h>

static _Thread_local heap_count counted;

static _Thread_local heap_list *listed;

heap_count heap_so_far(void) { return counted; }
void list_allocations(heap_list *list) { listed = list; }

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
/* A sanitizer owns the allocator, and offers hooks instead. */
int install_hooks(void (*)(const void *, size_t),
                  void (*)(const void *)) __asm__("__sanitizer_install_malloc_and_free_hooks");

__attribute__((constructor)) static void hook(void) { install_hooks(on_allocation, on_release); }
#else
#define WRAPPER __attribute__((visibility("default")))

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *memory, size_t size) __asm__("__libc_realloc");
void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *memory) __asm__("__libc_free");

static void *noted(void *memory, size_t size) {
    on_allocation(memory, size);
    return memory;
}

WRAPPER void *malloc(size_t size) { return noted(libc_malloc(size), size); }
WRAPPER void *calloc(size_t count, size_t size) {
    return noted(libc_calloc(count, size), count * size);
}
WRAPPER void *memalign(size_t alignment, size_t size) {
    return noted(libc_memalign(alignment, size), size);
}
WRAPPER void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

WRAPPER int posix_memalign(void **memory, size_t alignment, size_t size) {
    void *aligned = memalign(alignment, size);
    if (!aligned)
        return ENOMEM;
    *memory = aligned;
    return 0;
}

WRAPPER void *realloc(void *memory, size_t size) {
    void *moved = libc_realloc(memory, size);
    if (moved || !size)
        on_release(memory);
    return noted(moved, size);
}

WRAPPER void free(void *memory) {
    on_release(memory);
    libc_free(memory);
}
#endif
