/* Showing a plugin another C library's maths. Linking this in wraps the program's inexact
 * functions, which act as usual until they are changed here. */
#ifndef NORMPACK_CHECK_LIBM_H
#define NORMPACK_CHECK_LIBM_H

/* Their names, ended by NULL. */
extern const char *const inexact_functions[];

/* From now on, each result that is not a round number is one ulp away. */
void use_other_libm(void);

#endif
