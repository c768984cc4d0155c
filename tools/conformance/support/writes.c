#include "writes.h"

#include <link.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <tools/base/support.h>

/* Globals are made read-only, which shows even a write that is undone. The heap shares its pages
 * with ours, so it is compared with a copy. */
static struct {
    char *start, *end;
    volatile sig_atomic_t is_written;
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

/* The faulting instruction runs again: to write after all, or to crash as it would have. */
static void on_fault(int number, siginfo_t *fault, void *context) {
    (void)context;
    if ((char *)fault->si_addr >= watch.start && (char *)fault->si_addr < watch.end) {
        watch.is_written = true;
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
    dl_iterate_phdr(find_globals, (void *)in_plugin);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO},
              &watch.earlier);
    set_protection(PROT_READ);
}

const char *what_was_written(void) {
    set_protection(PROT_READ | PROT_WRITE);
    sigaction(SIGSEGV, &watch.earlier, NULL);
    const char *written = watch.is_written ? "a global or static variable" : NULL, *at = watch.copy;
    for (size_t i = 0; i < watch.state->count; at += watch.state->blocks[i++].size)
        if (memcmp(at, watch.state->blocks[i].start, watch.state->blocks[i].size) != 0)
            written = "its state";
    free(watch.copy);
    return written;
}
