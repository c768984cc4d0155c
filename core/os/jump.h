/* setjmp, which WASI's C library lacks. There, nothing that would jump may be started. */
#ifndef NORMPACK_OS_JUMP_H
#define NORMPACK_OS_JUMP_H

#if defined(__wasi__) && !defined(__wasm_exception_handling__)
#define NPKI_CAN_JUMP 0
typedef int jmp_buf;
#define setjmp(place) 1
#define longjmp(place, value) __builtin_trap()
#else
#define NPKI_CAN_JUMP 1
#include <setjmp.h>
#endif

#endif
