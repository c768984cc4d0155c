#include "fence.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include <tools/base/support.h>

/* Each area is the middle third of a slot. */
enum { SLOT = 3 * FENCED_SIZE };

char *reserve_pages(size_t size, int protection) {
    char *memory = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        stop("cannot map memory: %s", strerror(errno));
    return memory;
}

static char *slots(void) {
    static char *all;
    if (!all) {
        all = reserve_pages((size_t)FENCED_AREAS * SLOT, PROT_NONE);
        for (size_t area = 0; area < FENCED_AREAS; area++)
            mprotect(all + area * SLOT + FENCED_SIZE, FENCED_SIZE, PROT_READ | PROT_WRITE);
    }
    return all;
}

char *fenced_area(size_t index) { return slots() + index * SLOT + FENCED_SIZE; }

static sigjmp_buf faulted;
static char *volatile fault_address;

static void on_fault(int number, siginfo_t *fault, void *context) {
    (void)number, (void)context;
    fault_address = fault->si_addr;
    siglongjmp(faulted, 1);
}

trespass run_between_fences(void (*run)(void *context), void *context) {
    const uintptr_t first_slot = (uintptr_t)slots();
    struct sigaction earlier;
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_NODEFER},
              &earlier);
    if (sigsetjmp(faulted, 0) == 0) {
        run(context);
        sigaction(SIGSEGV, &earlier, NULL);
        return (trespass){0};
    }
    sigaction(SIGSEGV, &earlier, NULL);
    return (trespass){true, fault_address, ((uintptr_t)fault_address - first_slot) / SLOT};
}
