#include "posix.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *npki_environment(const char *name, npki_room *room) {
    (void)room;
#if defined(__linux__)
    return secure_getenv(name);
#elif defined(__wasm__)
    return getenv(name);
#else
    return issetugid() ? NULL : getenv(name);
#endif
}

char *npki_join_path(const char *directory, size_t length, const char *path) {
    if (*path == '/')
        return strdup(path);
    while (strncmp(path, "./", 2) == 0)
        path += 2;
    while (length && directory[length - 1] == '/')
        length--;
    char *joined;
    return asprintf(&joined, "%.*s/%s", (int)length, directory, path) < 0 ? NULL : joined;
}

char *npki_absolute_path(const char *path) {
    npki_room current = {""};
    if (*path != '/' && !getcwd(current.text, sizeof current.text))
        return NULL;
    return npki_join_path(current.text, strlen(current.text), path);
}

size_t npki_directory_length(const char *path) { return (size_t)(strrchr(path, '/') - path); }

char *npki_library_path(char *path) { return path; }

int npki_open_regular(const char *path, const char **reason) {
    struct stat status;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        *reason = strerror(errno);
    else if (S_ISDIR(status.st_mode))
        *reason = "it is a directory, not a file";
    else if (!S_ISREG(status.st_mode))
        *reason = "it is not a regular file";
    else
        return descriptor;
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

FILE *npki_open_file(const char *path, const char **reason) {
    *reason = NULL;
    const int descriptor = npki_open_regular(path, reason);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r");
    if (!file && descriptor >= 0)
        close(descriptor);
    return file;
}
