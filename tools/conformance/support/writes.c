#include "writes.h"

#include <link.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <tools/base/digest.h>

/* Globals are made read-only, which shows even a write that is undone. The heap shares its pages
 * with ours, so it is compared with a copy. */
static struct {
    char *start, *end;
    volatile sig_atomic_t is_written, is_locked;
    char *globals; /* as they were, once one is written */
    const void *in_plugin;
    uint64_t thread_locals; /* a hash of this thread's; 0 before it has any */
    struct sigaction earlier;
    const heap_list *state;
    char *copy;
} watch;

static int find_globals(struct dl_phdr_info *library, size_t size, void *inside) {
    (void)size;
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    uintptr_t start = 0, end = 0, sealed = 0;
    bool is_plugin = false;
    for (const ElfW(Phdr) *part = library->dlpi_phdr;
         part < library->dlpi_phdr + library->dlpi_phnum; part++) {
        const uintptr_t from = library->dlpi_addr + part->p_vaddr;
        is_plugin |= (uintptr_t)inside - from < part->p_memsz;
        if (part->p_type == PT_GNU_RELRO)
            sealed = from + part->p_memsz;
        if (part->p_type == PT_LOAD && part->p_flags & PF_W) {
            start = from;
            end = from + part->p_memsz;
        }
    }
    for (const ElfW(Phdr) *part = library->dlpi_phdr;
         is_plugin && part < library->dlpi_phdr + library->dlpi_phnum; part++)
        if (part->p_type == PT_TLS && library->dlpi_tls_data)
            watch.thread_locals = with_bytes(1, library->dlpi_tls_data, part->p_memsz);
    if (is_plugin && end) {
        watch.start =
            (char *)inside + ((sealed > start ? sealed : start) / page * page - (uintptr_t)inside);
        watch.end = (char *)inside + (end - (uintptr_t)inside);
    }
    return is_plugin;
}

static void set_protection(int allowed) {
    if (watch.start < watch.end)
        mprotect(watch.start, (size_t)(watch.end - watch.start), allowed);
}

/* One with the prefix `lock`, or an `xchg`. Other processors get the benefit of the doubt. */
static bool is_at_atomic_instruction(const ucontext_t *context) {
#ifdef __x86_64__
    const unsigned char *next;
    memcpy(&next, &context->uc_mcontext.gregs[REG_RIP], sizeof next);
    while (*next == 0x66 || (*next & 0xF0) == 0x40)
        next++;
    return *next == 0xF0 || *next == 0x86 || *next == 0x87;
#else
    return context != NULL;
#endif
}

/* The faulting instruction runs again: to write after all, or to crash as it would have. */
static void on_fault(int number, siginfo_t *fault, void *context) {
    if ((char *)fault->si_addr >= watch.start && (char *)fault->si_addr < watch.end) {
        watch.is_written = true;
        watch.is_locked = is_at_atomic_instruction(context);
        memcpy(watch.globals, watch.start, (size_t)(watch.end - watch.start));
        set_protection(PROT_READ | PROT_WRITE);
    } else {
        sigaction(number, &watch.earlier, NULL);
    }
}

void watch_for_writes(const void *in_plugin, const heap_list *state) {
    size_t size = 0;
    for (size_t i = 0; i < state->count; i++)
        size += state->blocks[i].size;
    char *at = watch.copy = allocate(size, 1);
    for (size_t i = 0; i < state->count; i++)
        at = mempcpy(at, state->blocks[i].start, state->blocks[i].size);
    watch.state = state;
    watch.is_written = false;
    watch.start = watch.end = NULL;
    watch.in_plugin = in_plugin;
    watch.thread_locals = 0;
    dl_iterate_phdr(find_globals, (void *)in_plugin);
    watch.globals = allocate(watch.start < watch.end ? (size_t)(watch.end - watch.start) : 1, 1);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO},
              &watch.earlier);
    set_protection(PROT_READ);
}

static size_t count_changes(const char *before, const char *after, size_t size) {
    size_t changes = 0;
    for (size_t i = memcmp(before, after, size) == 0 ? size : 0; i < size; i++)
        changes += before[i] != after[i];
    return changes;
}

writes what_was_written(void) {
    set_protection(PROT_READ | PROT_WRITE);
    sigaction(SIGSEGV, &watch.earlier, NULL);
    writes found = {0};
    if (watch.is_written)
        found =
            (writes){"a global or static variable", watch.is_locked,
                     count_changes(watch.globals, watch.start, (size_t)(watch.end - watch.start))};
    const uint64_t thread_locals = watch.thread_locals;
    dl_iterate_phdr(find_globals, (void *)watch.in_plugin);
    if (!found.what && watch.thread_locals != thread_locals)
        found = (writes){"a thread-local variable", .is_locked = true};
    const char *at = watch.copy;
    for (const struct heap_block *block = watch.state->blocks;
         block < watch.state->blocks + watch.state->count; at += block++->size) {
        const size_t changes = count_changes(at, block->start, block->size);
        if (changes)
            found = (writes){"its state", .changed_bytes = found.changed_bytes + changes};
    }
    free(watch.globals);
    free(watch.copy);
    return found;
}
