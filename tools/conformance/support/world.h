/* Showing a plugin another date, environment or locale. Linking this in wraps the program's clock
 * and getenv, which act as usual until they are changed here. There is no way back. */
#ifndef NORMPACK_CHECK_WORLD_H
#define NORMPACK_CHECK_WORLD_H

#include <stdbool.h>
#include <time.h>

void stop_the_clock(time_t at);

/* From now on, notes each variable that is read, but for the library's own. Each then has this
 * value, which may be NULL; or with `keeps`, its true one. */
void watch_environment(bool keeps, const char *value);
const char *last_variable_read(void); /* "" if none */

/* Gives numbers a decimal comma, whatever locales are installed. False if it cannot. */
bool use_decimal_comma(void);

#endif
