/* Makes the rest of a file see MSVC's macros, and fail on the GNU words that MSVC lacks. The
 * system's headers come first, as they are MinGW's. */
#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#undef __GNUC__
#undef __clang__
#undef __SSE2__
#define _MSC_VER 1930 // NOLINT(bugprone-reserved-identifier)

/* `restrict` and the last three need /std:c11, which is not MSVC's default. */
#pragma GCC poison __attribute__ __asm__ __typeof__ __restrict__ __inline__ __extension__ __int128
#pragma GCC poison restrict _Alignas _Generic _Static_assert
