/* A plugin that opens may still crash, hang or print once it is given normals. */
#ifndef NORMPACK_ADVICE_TRIAL_H
#define NORMPACK_ADVICE_TRIAL_H

#include <stdio.h>

#include <tools/base/child.h>

/* Runs `work` in a child, as child_job describes. Printing counts as a death, since it would end up
 * in the results. */
static inline child_end trial_run(void (*work)(void *context),
                                  void (*receive)(void *context, const void *message, size_t size),
                                  void *context) {
    child_end end = run_child(
        &(child_job){.work = work, .receive = receive, .context = context, .patience = 10});
    if (!*end.death && *end.printed)
        snprintf(end.death, sizeof end.death, "prints on stdout");
    return end;
}

#endif
