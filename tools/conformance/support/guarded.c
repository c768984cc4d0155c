#include "guarded.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fence.h"

#define ARENA_SIZE ((size_t)1 << 30)

typedef struct {
    char *pages, *start;
    size_t pages_size, size;
    unsigned char fill;
    bool is_free;
} block;

static char *arena;
static size_t used, count;
static block blocks[8192]; /* by address */
static shown damage;

void *guarded_allocate(size_t size, size_t alignment, guarding how) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (count == COUNT_OF(blocks) || alignment >= page || size > ARENA_SIZE / 16 ||
        used > ARENA_SIZE / 2)
        return NULL;
    if (!arena)
        arena = reserve_pages(ARENA_SIZE, PROT_NONE);
    block *made = &blocks[count++];
    *made = (block){.pages = arena + used + page,
                    .pages_size = (size + alignment + page - 1) / page * page,
                    .size = size,
                    .fill = how == GUARDED_BEHIND ? 0 : 0xFF};
    used += made->pages_size + 2 * page;
    made->start =
        made->pages +
        (how == GUARDED_BEHIND ? (made->pages_size - size) / alignment * alignment : alignment);
    mprotect(made->pages, made->pages_size, PROT_READ | PROT_WRITE);
    memset(made->pages, made->fill, made->pages_size);
    return made->start;
}

bool is_guarded(const void *memory) { return (uintptr_t)memory - (uintptr_t)arena < used; }

/* Each block has the page before it, and the one after. */
static block *block_near(const void *address) {
    block *found = &blocks[count - 1];
    while (found > blocks && (const char *)address < found->pages - sysconf(_SC_PAGESIZE))
        found--;
    return found;
}

size_t guarded_size(const void *memory) { return block_near(memory)->size; }

shown show_guarded(const void *address) {
    const block *near = block_near(address);
    shown result;
    snprintf(result.text, sizeof result.text, "byte %td of an allocation of %zu bytes%s",
             (const char *)address - near->start, near->size,
             near->is_free ? " that was already freed" : "");
    return result;
}

void guarded_release(void *memory) {
    block *freed = block_near(memory);
    if (freed->is_free || memory != freed->start) {
        snprintf(damage.text, sizeof damage.text, "frees %.120s", show_guarded(memory).text);
        return;
    }
    for (const char *at = freed->pages; at < freed->pages + freed->pages_size && !*damage.text;
         at += at + 1 == freed->start ? freed->size + 1 : 1)
        if (at != freed->start && (unsigned char)*at != freed->fill)
            snprintf(damage.text, sizeof damage.text, "writes %.120s", show_guarded(at).text);
    freed->is_free = true;
    madvise(freed->pages, freed->pages_size, MADV_DONTNEED);
    mprotect(freed->pages, freed->pages_size, PROT_NONE);
}

shown guarded_damage(void) {
    const shown found = damage;
    damage = (shown){""};
    return found;
}
