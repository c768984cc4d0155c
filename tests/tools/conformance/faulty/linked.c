/* It asks the library, which a host need not export. */
#include <normpack/normpack.h>

#include "sound.h"

#pragma weak npk_isas

FAULTY_OPEN(curious) { return npk_isas && !npk_isas() ? "no instruction set" : NULL; }

NPK_PLUGIN(curious, &curious);
