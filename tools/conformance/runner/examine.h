/* The runner's work inside a child process, and what it tells the parent. */
#ifndef NORMPACK_CHECK_EXAMINE_H
#define NORMPACK_CHECK_EXAMINE_H

#include "runner.h"

typedef struct {
    enum {
        STARTED,  /* result.check is running, and is to blame for a crash */
        MOVED,    /* result.verdict.message says where in that check */
        JUDGED,   /* a result */
        FOUND,    /* result.spec is a codec to check, in the plugin result.verdict.message */
        FORM,     /* result.spec is one of its forms; a warning means that it opens slowly */
        MISTYPED, /* the user's spec is at fault: result.verdict.message */
    } kind;
    check_result result;
    size_t place; /* among the forms, in the order of the report */
} report;

typedef struct {
    const suite_settings *settings;
    const char *spec;
    const char *plugin_path; /* once found */
    bool named_by_user;
    char **forms; /* once listed */
    bool opens_slowly;
    size_t share, shares; /* of the forms */
    const check *fresh;
} errand;

/* Loads the plugin, and reports each codec that the spec means. */
void find_codecs(const errand *job);
/* Checks the library, and reports the codec's forms if it opens. */
void survey_codec(const errand *job);
/* Runs the checks on one share of the forms. */
void examine_forms(const errand *job);
/* Runs job->fresh. */
void examine_afresh(const errand *job);

/* For going through suite_settings.only; the last name has no next. */
bool names_check(const char *name, const char *check_name);
const char *next_name(const char *name);
bool is_selected(const suite_settings *settings, const char *check_name);

#endif
