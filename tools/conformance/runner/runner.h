/* Running the checks on a plugin, in child processes. */
#ifndef NORMPACK_CHECK_RUNNER_H
#define NORMPACK_CHECK_RUNNER_H

#include <tools/conformance/support/subject.h>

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
