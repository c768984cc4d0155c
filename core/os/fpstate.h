/* Working in the default floating-point state and giving the host's back, flags included.
 * <fenv.h> takes hundreds of cycles, which a call for one normal cannot spare. */
#ifndef NORMPACK_OS_FPSTATE_H
#define NORMPACK_OS_FPSTATE_H

#include <fenv.h>
#include <stdint.h>

#if defined(__x86_64__)
typedef uint32_t npki_fp_state;

static inline uint32_t read_mxcsr(void) {
    uint32_t value;
    __asm__ volatile("stmxcsr %0" : "=m"(value) : : "memory");
    return value;
}

static inline void write_mxcsr(uint32_t value) {
    __asm__ volatile("ldmxcsr %0" : : "m"(value) : "memory");
}

static inline npki_fp_state npki_fp_enter(void) {
    const uint32_t flags = 0x3F, standard = 0x1F80, hosts = read_mxcsr();
    if ((hosts & ~flags) != standard)
        write_mxcsr(standard | (hosts & flags));
    return hosts;
}

/* Writing what is already there is quicker than reading it to find out. */
static inline void npki_fp_leave(npki_fp_state hosts) { write_mxcsr(hosts); }
#else
typedef fenv_t npki_fp_state;

static inline npki_fp_state npki_fp_enter(void) {
    fenv_t hosts;
    fegetenv(&hosts);
    fesetenv(FE_DFL_ENV);
    return hosts;
}

static inline void npki_fp_leave(npki_fp_state hosts) { fesetenv(&hosts); }
#endif

/* The whole state, for calls that open and close: a plugin's constructor may change any of it.
 * MinGW's <fenv.h> leaves out some of the vector unit's. */
typedef struct {
    fenv_t library;
    npki_fp_state vector;
} npki_fenv;

static inline npki_fenv npki_fenv_enter(void) {
    npki_fenv hosts;
    fegetenv(&hosts.library);
    hosts.vector = npki_fp_enter();
    fesetenv(FE_DFL_ENV);
    return hosts;
}

static inline void npki_fenv_leave(npki_fenv hosts) {
    fesetenv(&hosts.library);
    npki_fp_leave(hosts.vector);
}

#endif
