/* The checks `shader-c` and `frame-c`: a codec's shader, printed as C, then compiled by $CC or cc,
 * and run. */
#ifndef NORMPACK_CHECK_C_TEXT_H
#define NORMPACK_CHECK_C_TEXT_H

#include <tools/conformance/support/subject.h>

/* For EACH_CODEC: each picks the forms itself, so that the compiler runs once. */
verdict check_c_text(subject *tested);
verdict check_c_frames(subject *tested);

#endif
