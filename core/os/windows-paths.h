/* What the two files of Windows share. */
#ifndef NORMPACK_OS_WINDOWS_PATHS_H
#define NORMPACK_OS_WINDOWS_PATHS_H

#include <windows.h>

#include "os.h"

/* An absolute path of any length as the system takes it, to be freed; or NULL, with errno set. */
wchar_t *npki_system_path(const char *path);

/* NULL if it does not fit. */
const char *npki_to_utf8(const wchar_t *text, npki_room *room);

#endif
