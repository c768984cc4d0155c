#include "trace.h"

#include <dlfcn.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include "heap.h"

#if defined(__x86_64__) && defined(PR_SET_SYSCALL_USER_DISPATCH)

/* The kernel reads it at each system call of this thread, and sends SIGSYS instead if it is set. */
static volatile char diverts;
static system_call seen;

bool can_trace(const suite_settings *settings) {
    return !settings->in_process && !is_sanitized &&
           prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, 0, 0, &diverts) == 0;
}

static bool is_harmless(long number) {
    static const long harmless[] = {SYS_brk,      SYS_mmap,    SYS_munmap, SYS_mremap, SYS_futex,
                                    SYS_mprotect, SYS_madvise, SYS_getpid, SYS_gettid};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (number == harmless[i])
            return true;
    return false;
}

/* Steps back over the `syscall` instruction, so that it runs again. */
static void on_system_call(int signal, siginfo_t *call, void *context) {
    (void)signal;
    diverts = SYSCALL_DISPATCH_FILTER_ALLOW;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const long number = call->si_syscall;
    registers[REG_RIP] -= 2;
    registers[REG_RAX] = number;
    seen.number = is_harmless(number) ? -1 : number;
    const char *file = NULL;
    if (number == SYS_open || number == SYS_access || number == SYS_stat)
        memcpy(&file, &registers[REG_RDI], sizeof file);
    if (number == SYS_openat || number == SYS_newfstatat || number == SYS_statx)
        memcpy(&file, &registers[REG_RSI], sizeof file);
    if (file)
        strncat(seen.file, file, sizeof seen.file - 1);
}

system_call first_system_call(void (*call)(void *), void *arguments) {
    struct sigaction earlier;
    sigaction(SIGSYS, &(struct sigaction){.sa_sigaction = on_system_call, .sa_flags = SA_SIGINFO},
              &earlier);
    seen = (system_call){-1, ""};
    diverts = SYSCALL_DISPATCH_FILTER_BLOCK;
    call(arguments);
    diverts = SYSCALL_DISPATCH_FILTER_ALLOW;
    sigaction(SIGSYS, &earlier, NULL);
    return seen;
}

/* A step takes microseconds, and a loop shows its instructions in its first turns. */
enum { MOST_STEPS = 1000, TRAP_FLAG = 0x100 };

static struct {
    volatile int steps_left;
    uint32_t sought;
    const void *library;
    instruction found;
    void (*volatile pause)(void *arguments); /* at the last step */
    void *arguments;
} stepping;

static const void *library_of(const void *address) {
    Dl_info found;
    return dladdr(address, &found) ? found.dli_fbase : NULL;
}

/* In 64-bit code these first bytes can only be the prefixes EVEX and VEX. */
static void on_step(int signal, siginfo_t *step, void *context) {
    (void)signal, (void)step;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const unsigned char *next;
    memcpy(&next, &registers[REG_RIP], sizeof next);
    const uint32_t isa = *next == 0x62                    ? NPK_ISA_AVX512
                         : *next == 0xC4 || *next == 0xC5 ? NPK_ISA_AVX2
                                                          : 0;
    if (isa & stepping.sought && library_of(next) == stepping.library)
        stepping.found = (instruction){isa, next};
    if (stepping.steps_left == 1 && stepping.pause)
        stepping.pause(stepping.arguments);
    if (stepping.steps_left-- > 0 && !stepping.found.isa)
        registers[REG_EFL] |= TRAP_FLAG;
    else
        registers[REG_EFL] &= ~(greg_t)TRAP_FLAG;
}

/* Returns how many steps were left. */
static int step_through(int steps, void (*call)(void *), void *arguments) {
    struct sigaction earlier;
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO},
              &earlier);
    stepping.found = (instruction){0};
    stepping.steps_left = steps;
    __asm__ volatile("int3" : : : "memory");
    call(arguments);
    stepping.pause = NULL;
    const int left = stepping.steps_left;
    stepping.steps_left = 0;
    sigaction(SIGTRAP, &earlier, NULL);
    return left;
}

instruction first_instruction_of(uint32_t isas, const void *in_plugin, void (*call)(void *),
                                 void *arguments) {
    stepping.sought = isas;
    stepping.library = library_of(in_plugin);
    step_through(MOST_STEPS, call, arguments);
    return stepping.found;
}

bool interrupt_call(int steps, void (*pause)(void *), void (*call)(void *), void *arguments) {
    stepping.sought = 0;
    stepping.pause = pause;
    stepping.arguments = arguments;
    return step_through(steps, call, arguments) <= 0;
}

#else

bool can_trace(const suite_settings *settings) {
    (void)settings;
    return false;
}

system_call first_system_call(void (*call)(void *), void *arguments) {
    call(arguments);
    return (system_call){-1, ""};
}

instruction first_instruction_of(uint32_t isas, const void *in_plugin, void (*call)(void *),
                                 void *arguments) {
    (void)isas, (void)in_plugin;
    call(arguments);
    return (instruction){0};
}

bool interrupt_call(int steps, void (*pause)(void *), void (*call)(void *), void *arguments) {
    (void)steps, (void)pause;
    call(arguments);
    return false;
}

#endif
