/* The functions of glibc's _FORTIFY_SOURCE that Debian's static Jansson calls, for musl. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int print_list(char *to, size_t size, int flag, size_t room, const char *format,
               va_list arguments) __asm__("__vsnprintf_chk");
int print(char *to, size_t size, int flag, size_t room, const char *format,
          ...) __asm__("__snprintf_chk");
char *copy(char *to, const char *from, size_t size, size_t room) __asm__("__strncpy_chk");

int print_list(char *to, size_t size, int flag, size_t room, const char *format,
               va_list arguments) {
    (void)flag, (void)room;
    return vsnprintf(to, size, format, arguments);
}

int print(char *to, size_t size, int flag, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = print_list(to, size, flag, room, format, arguments);
    va_end(arguments);
    return length;
}

char *copy(char *to, const char *from, size_t size, size_t room) {
    (void)room;
    return strncpy(to, from, size);
}
