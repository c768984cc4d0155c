/* What a check is given and what it returns, and what several checks ask of their subject. */
#ifndef NORMPACK_CHECK_SUBJECT_H
#define NORMPACK_CHECK_SUBJECT_H

#include <stdbool.h>

#include <kit/layout.h>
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
    char text[160];
} shown;
shown show(normal n);

typedef struct check check;

typedef struct {
    const char *config; /* an INI file, or NULL */
    const char *only;   /* checks' names or first words, between commas; NULL for all */
    uint64_t seed;
    bool thorough;
    bool strict; /* warnings fail */
    bool in_process;
    double patience;          /* seconds without progress that count as a hang */
    const check *more_checks; /* run after the suite's own; ended by one with no name, or NULL */
    uint32_t tangent_bits;    /* if not 0, the checks of frames run too */
    const check *more_frame_checks;
    const char *checker; /* the path of normpack-check, for qemu to run; may be NULL */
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
    const accuracy *best_accuracy; /* that of `best`, once it is measured */
} subject;

/* `same-bits` holds it to the best instruction set, so that its error need not be sought again. */
bool mirrors_best(const subject *tested);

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

/* The same, and says where the check is, for the report of a crash. */
void now_checking(const char *where);
extern void (*tell_whereabouts)(const char *where); /* the runner's part of that */

/* Random normals and then the hard ones. Valid until the next call. */
typedef struct {
    const normal *normals;
    size_t count;
} sample;
enum { SAMPLE_RANDOM = 4096, SAMPLE_MAX = SAMPLE_RANDOM + HARD_NORMALS_MAX };
sample test_normals(const subject *tested, zone within);

/* The claimed largest error, or else the measured one with some room. */
double error_limit(subject *tested);
uint32_t normal_bits_of(const npk_codec *codec); /* in a frame's code */
normal facing_normal(const npk_codec *codec);
bool same_normal(normal a, normal b); /* bit for bit */
normal scaled_by(normal n, float factor);
normal round_trip_one(const npk_codec *codec, normal n);

/* Block functions and kernels. */
bool has_same_functions(const npk_codec *one, const npk_codec *other);
bool has_same_layout(const npk_codec *one, const npk_codec *other); /* and spare code */
bool claims_same_bits(const npk_codec *codec);
uint32_t best_of(uint32_t isas);
const void *address_in(const npk_scheme *scheme); /* one of the plugin's code */
bool is_widest(const npk_codec *codec);

/* One of the subject's forms, on the best instruction set; NULL if it is refused. */
npk_codec *open_form(const subject *tested, const char *form);
const char *options_in(const char *form);
/* The subject's spec with one option changed, on its instruction set; NULL if that is refused. */
npk_codec *open_sibling(const subject *tested, const char *key, const char *value);

int64_t entries_in(const char *path);

/* What a plugin must leave alone of the floating-point state, in words. */
shown floating_point_modes(void);

#endif
