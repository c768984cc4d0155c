/* Seeing which system calls and instructions a call uses. Both need Linux on x86-64. */
#ifndef NORMPACK_CHECK_TRACE_H
#define NORMPACK_CHECK_TRACE_H

#include "subject.h"

#define CANNOT_TRACE "this needs a child process on x86-64, Linux 5.11 and no sanitizer"
bool can_trace(const suite_settings *settings);

typedef struct {
    long number;   /* -1 if there was none, or only one for memory, a lock or an id */
    char file[96]; /* if it names one */
} system_call;

/* Makes the call, and returns its first system call, which is carried out as usual. */
system_call first_system_call(void (*call)(void *), void *arguments);

typedef struct {
    uint32_t isa; /* NPK_ISA_AVX2 for any instruction of the AVX family; 0 if none was met */
    const void *address;
} instruction;

/* Makes the call, and steps through its start in search of one of these sets. It looks only at the
 * library that holds `in_plugin`, since the C library chooses its own. */
instruction first_instruction_of(uint32_t isas, const void *in_plugin, void (*call)(void *),
                                 void *arguments);

/* Makes the call, and runs `pause` in a signal handler after that many instructions of it. False if
 * the call had fewer. */
bool interrupt_call(int steps, void (*pause)(void *), void (*call)(void *), void *arguments);

#endif
