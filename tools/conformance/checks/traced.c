/* Checks of the system calls and the instructions that block functions and kernels use. */
#include "checks.h"

#include <dlfcn.h>
#include <sys/syscall.h>

#include <tools/conformance/support/paths.h>
#include <tools/conformance/support/trace.h>

static bool makes_no_system_call(const path *next, void *result) {
    const system_call made = first_system_call(next->call, next->arguments);
    if (made.number < 0)
        return true;
    *(verdict *)result =
        verdict_of(FAILED, "%s %s%s (system call %ld); expected no I/O", next->name.text,
                   *made.file                 ? "opens "
                   : made.number == SYS_write ? "prints or logs"
                                              : "calls the system",
                   made.file, made.number);
    return false;
}

verdict check_no_io(subject *tested) {
    if (!can_trace(tested->settings))
        return verdict_of(SKIPPED, CANNOT_TRACE);
    verdict result = verdict_of(PASSED, "block functions and kernels make no system call");
    take_paths(tested, tested->codec, ALL_PATHS, makes_no_system_call, &result);
    return result;
}

typedef struct {
    const subject *tested;
    uint32_t forbidden;
    verdict result;
} search;

/* Stepping is slow, and most forms share their functions. */
static bool is_new(uintptr_t identity) {
    static uintptr_t seen[512];
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (seen[i] == identity)
            return false;
    if (count < COUNT_OF(seen))
        seen[count++] = identity;
    return true;
}

static bool keeps_to_its_set(const path *next, void *context) {
    search *on = context;
    if (!is_new(next->identity * 64 + on->forbidden) && !on->tested->is_first_form) {
        next->call(next->arguments);
        return true;
    }
    const instruction found =
        first_instruction_of(on->forbidden, address_in(npk_codec_scheme(on->tested->codec)),
                             next->call, next->arguments);
    Dl_info library;
    if (!found.isa || !dladdr(found.address, &library))
        return true;
    on->result = verdict_of(FAILED,
                            "%s runs an %s instruction, at offset 0x%tX of the plugin, which the "
                            "request does not allow. Choose by npk_request.isas, and build without "
                            "-march=native",
                            next->name.text, found.isa == NPK_ISA_AVX2 ? "AVX" : "AVX-512",
                            (const char *)found.address - (const char *)library.dli_fbase);
    return false;
}

verdict check_isa(subject *tested) {
    const uint32_t allowed = npk_codec_request(tested->codec)->isas;
    search on = {tested,
                 allowed & NPK_ISA_AVX512 ? 0
                                          : npk_isas() & ~allowed & (NPK_ISA_AVX2 | NPK_ISA_AVX512),
                 verdict_of(PASSED, "it uses no AVX or AVX-512 unless that is allowed")};
    if (!on.forbidden)
        return verdict_of(SKIPPED, "all that this processor has is allowed");
    if (!can_trace(tested->settings))
        return verdict_of(SKIPPED, CANNOT_TRACE);
    take_paths(tested, tested->codec, SHORT_PATHS, keeps_to_its_set, &on);
    return on.result;
}
