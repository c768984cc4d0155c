/* Numbers as text, with a point in every locale. Not every system can switch the locale of one
 * thread, so the C library works in the host's, and the decimal mark is exchanged. */
#ifndef NORMPACK_OS_NUMBERS_H
#define NORMPACK_OS_NUMBERS_H

#include <stdio.h>
#include <string.h>

enum { NPKI_MARK_ROOM = 16 };

/* Gives a finite number, as "%g" has printed it, a point for its mark. */
static inline void npki_from_locale(char *text) {
    char *mark = text + strspn(text, "+-0123456789e");
    const char *fraction = mark + strcspn(mark, "0123456789");
    if (*mark) {
        *mark = '.';
        memmove(mark + 1, fraction, strlen(fraction) + 1);
    }
}

/* `text` as strtod wants it, in `room` of its length and NPKI_MARK_ROOM more. It is empty if the
 * text has the locale's own mark, which is no number elsewhere. */
static inline const char *npki_to_locale(char *room, const char *text) {
    char half[NPKI_MARK_ROOM], *mark = half + 1;
    half[snprintf(half, sizeof half, "%.1f", 0.5) - 1] = '\0';
    const size_t whole = strcspn(text, ".");
    snprintf(room, strlen(text) + NPKI_MARK_ROOM, "%.*s%s%s", (int)whole, text,
             text[whole] ? mark : "", text + whole + (text[whole] != '\0'));
    return *mark != '.' && strstr(text, mark) ? "" : room;
}

#endif
