/* For a formula that defines $encode and $decode, and so takes the standard quantizer. */
#ifndef NORMPACK_KIT_FORMULA_COMPONENTS_H
#define NORMPACK_KIT_FORMULA_COMPONENTS_H

#include <kit/kernels.h>

#include "exponentials.h"

#define FORMULA_BLOCKS_AND_KERNELS(name)                                                           \
    BUILTIN_BLOCKS_AND_KERNELS(name, KERNELS_UNORM | KERNELS_PRECISE | KERNELS_UNPACK)

#endif
