/* Ours are UTF-8 and the system's UTF-16, whatever the code page. */
#include "windows-paths.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = sizeof(npki_room) };

static bool to_utf16(wchar_t wide[ROOM], const char *text) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, ROOM))
        return true;
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

const char *npki_to_utf8(const wchar_t *text, npki_room *room) {
    const bool fits = WideCharToMultiByte(CP_UTF8, 0, text, -1, room->text, ROOM, NULL, NULL);
    return fits ? room->text : NULL;
}

const char *npki_environment(const char *name, npki_room *room) {
    wchar_t wide_name[ROOM], value[ROOM / 3]; /* a unit takes up to three bytes */
    const DWORD length =
        to_utf16(wide_name, name) ? GetEnvironmentVariableW(wide_name, value, ROOM / 3) : 0;
    return !length ? NULL : length < ROOM / 3 ? npki_to_utf8(value, room) : "<too long>";
}

/* With backslashes, and without "." or "..". */
static bool full_path(wchar_t full[ROOM], const char *path) {
    wchar_t wide[ROOM];
    if (!to_utf16(wide, path))
        return false;
    const DWORD length = GetFullPathNameW(wide, ROOM, full, NULL);
    errno = length ? ENAMETOOLONG : ENOENT;
    return length && length < ROOM;
}

char *npki_absolute_path(const char *path) {
    wchar_t full[ROOM];
    npki_room room;
    return full_path(full, path) && npki_to_utf8(full, &room) ? _strdup(room.text) : NULL;
}

char *npki_join_path(const char *directory, size_t length, const char *path) {
    if (*path == '/' || *path == '\\' || (*path && path[1] == ':'))
        return _strdup(path);
    while (length && strchr("\\/", directory[length - 1]))
        length--;
    const size_t size = length + strlen(path) + 2;
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%.*s\\%s", (int)length, directory, path);
    return joined;
}

size_t npki_directory_length(const char *path) { return (size_t)(strrchr(path, '\\') - path); }

wchar_t *npki_system_path(const char *path) {
    wchar_t full[ROOM];
    if (!full_path(full, path))
        return NULL;
    /* Only a path with this prefix may be longer than MAX_PATH. */
    const bool on_share = full[0] == '\\', is_marked = on_share && wcschr(L"?.", full[2]);
    const bool as_it_is = wcslen(full) < MAX_PATH || is_marked;
    const wchar_t *prefix = as_it_is ? L"" : on_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    const wchar_t *rest = full + (on_share && !as_it_is);
    wchar_t *marked = calloc(wcslen(prefix) + wcslen(rest) + 1, sizeof *marked);
    if (marked)
        wcscat(wcscat(marked, prefix), rest);
    return marked;
}

static DWORD attributes_of(const char *path) {
    wchar_t *wide = npki_system_path(path);
    const DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    free(wide);
    return attributes;
}

/* NAME.so means NAME.dll, unless only the first is there: a Makefile may call a DLL that. */
char *npki_library_path(char *path) {
    const size_t length = path ? strlen(path) : 0;
    if (length < 3 || _stricmp(path + length - 3, ".so") != 0)
        return path;
    char *dll = malloc(length + 2);
    if (dll)
        snprintf(dll, length + 2, "%.*s.dll", (int)(length - 3), path);
    const bool keep = dll && attributes_of(dll) == INVALID_FILE_ATTRIBUTES &&
                      attributes_of(path) != INVALID_FILE_ATTRIBUTES;
    free(keep ? dll : path);
    return keep ? path : dll;
}

FILE *npki_open_file(const char *path, const char **reason) {
    const DWORD attributes = attributes_of(path);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY) {
        *reason = "it is a directory, not a file";
        return NULL;
    }
    wchar_t *wide = npki_system_path(path);
    const int descriptor = wide ? _wopen(wide, _O_RDONLY | _O_BINARY | _O_NOINHERIT) : -1;
    const int failure = errno;
    free(wide);
    if (descriptor < 0) {
        *reason = failure == ENOMEM   ? NULL
                  : failure == EILSEQ ? "its path is not UTF-8"
                                      : strerror(failure);
        return NULL;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as an integer
    const bool is_regular = GetFileType((HANDLE)_get_osfhandle(descriptor)) == FILE_TYPE_DISK;
    *reason = is_regular ? NULL : "it is not a regular file";
    FILE *file = is_regular ? _fdopen(descriptor, "rb") : NULL;
    if (!file)
        _close(descriptor);
    return file;
}
