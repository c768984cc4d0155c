/* The conformance suite: checks for any plugin, and the runner that applies them. */
#ifndef NORMPACK_CHECK_CONFORMANCE_H
#define NORMPACK_CHECK_CONFORMANCE_H

#include <stdbool.h>

#include <tools/base/accuracy.h>
#include <tools/base/support.h>

/* From best to worst. */
typedef enum { SKIPPED, PASSED, WARNED, FAILED, CRASHED } outcome;

const char *outcome_name(outcome which);

typedef struct {
    outcome outcome;
    char message[1024];
} verdict;

/* A failure's message names the likely cause, and then only what was seen: the input, what came
 * back and what was expected. */
verdict verdict_of(outcome which, const char *format, ...) PRINTF_LIKE(2);

/* For messages: show(n).text, with digits enough to type the same floats again. */
typedef struct {
    char text[64];
} shown;
shown show(normal n);

typedef struct check check;

typedef struct {
    const char *config; /* an INI file, or NULL */
    const char *only;   /* a check's name, or its first words; NULL for all */
    uint64_t seed;
    bool thorough;
    bool strict; /* warnings fail */
    bool in_process;
    double patience;          /* seconds without progress that count as a hang */
    const check *more_checks; /* run after the suite's own; ended by one with no name, or NULL */
    uint32_t tangent_bits;    /* if not 0, the checks of frames run too */
    const check *more_frame_checks;
} suite_settings;

/* What sweeps along curves have shown. */
typedef struct {
    bool is_done;
    accuracy largest;
    verdict continuity;
} sweep_record;

/* One form of a codec: a width, a storage and options, on one instruction set. */
typedef struct {
    const suite_settings *settings;
    const char *spec; /* may be a path; open more forms of it with spec_with and open_target */
    const char *plugin_path;
    bool is_first_form; /* the one that the spec gives as it stands */
    bool opens_slowly;  /* so open it again only where that matters most */
    uint32_t isa;
    const npk_codec *codec;
    const npk_codec *best; /* the same on the best instruction set */
    accuracy accuracy;     /* see accuracy_of */
    sweep_record swept;
    char *const *forms; /* all of the codec's, ended by NULL; a FRESH check has only these */
    /* A plugin sees only the sign of `facing`, so `spec`, `codec` and `best` always face along z.
     * This is `best` with the axis that was asked for. */
    const npk_codec *as_given;
} subject;

/* Over the domain; measured on first use. */
accuracy accuracy_of(subject *tested);

typedef enum {
    EACH_CODEC, /* once, on the first form */
    EACH_FORM,  /* on the best instruction set */
    EACH_ISA,   /* for each form */
    FRESH,      /* once, in a process of its own that has not loaded the plugin */
} check_scope;

struct check {
    const char *name;
    check_scope scope;
    /* Its failure has a cause of its own. Of the others only the earliest to fail is reported, as
     * the later ones may be its echoes. */
    bool stands_alone;
    verdict (*run)(subject *tested);
};

/* A long check calls this every second or so. */
void still_working(void);

typedef struct {
    char spec[4096];
    char check[32];
    verdict verdict;
} check_result;

/* Called in the caller's process. `codec` is the spec whose forms are being checked. */
typedef void result_handler(void *context, const char *codec, const check_result *result);

/* Checks every codec of a spec or path, or of the config if `spec` is NULL. Stops the program if
 * the spec, the config or `only` is wrong. */
void run_suite(const suite_settings *settings, const char *spec, result_handler *handle,
               void *context);

/* The shell command that runs just that check again; free it. */
char *rerun_command(const suite_settings *settings, const check_result *result);

#endif
