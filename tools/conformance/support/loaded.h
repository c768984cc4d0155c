/* Forms that are loaded but not open, for the checks that watch `open` or call it themselves. */
#ifndef NORMPACK_CHECK_LOADED_H
#define NORMPACK_CHECK_LOADED_H

#include "subject.h"

typedef struct {
    subject form; /* without its codecs */
    npk_registry *registry;
    char *spec; /* as that registry knows it */
    const npk_scheme *scheme;
    npk_request request; /* as the core would make it */
    double options[NPK_OPTIONS_MAX];
} loaded_form;

typedef verdict form_check(loaded_form *loaded);

/* Each form on the best instruction set, and the first `on_each_isa` on the others too. Returns the
 * worst verdict, which then says where it was found, or `if_passed`. */
verdict check_each_form(const subject *tested, form_check *run, size_t on_each_isa,
                        const char *if_passed);

/* Through the core. NULL if it does not open. */
npk_codec *open_loaded(const loaded_form *loaded);

/* For an instance that a check has opened itself. */
void close_instance(const loaded_form *loaded, const npk_instance *instance);

/* The NPK_ISA_* among these that $NORMPACK_ISA allows. */
uint32_t allowed_among(uint32_t isas);

/* What a plugin can take and forget to give back. */
enum { HELD_KINDS = 4 };
typedef struct {
    long long counts[HELD_KINDS];
} holdings;

holdings holdings_now(void);
/* What has been added since then, in words; "" if nothing has. */
shown taken_since(holdings before);

/* What a call takes each time that it is made. A GPU's driver opens files on threads of its own, so
 * once proves nothing. */
shown taken_by_each(void (*call)(void *), void *arguments);

bool is_in_a_library(const void *address);

#endif
