/* Which instruction sets a registry may use. */
#ifndef NORMPACK_CORE_ISA_H
#define NORMPACK_CORE_ISA_H

#include "text.h"

/* `wanted` is npk_registry_options.isas. */
npk_status npki_allowed_isas(uint32_t *allowed, uint32_t wanted, npk_error *error);

#endif
