/* The runner's work inside a child process, and what it tells the parent. */
#ifndef NORMPACK_CHECK_EXAMINE_H
#define NORMPACK_CHECK_EXAMINE_H

#include "conformance.h"

typedef struct {
    enum {
        STARTED,  /* result.check is running, and is to blame for a crash */
        JUDGED,   /* a result */
        FOUND,    /* result.spec is a codec to check, in the plugin result.verdict.message */
        MISTYPED, /* the user's spec is at fault: result.verdict.message */
    } kind;
    check_result result;
} report;

typedef struct {
    const suite_settings *settings;
    const char *spec;
    const char *plugin_path; /* once found */
    bool named_by_user;
} errand;

/* Loads the plugin, and reports each codec that the spec means. */
void find_codecs(const errand *job);
/* Runs the checks on every form of one codec. */
void examine_codec(const errand *job);

bool is_selected(const suite_settings *settings, const char *check_name);

#endif
