#include "file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The linker points this at our own header, which shows what is native. */
extern const ElfW(Ehdr) own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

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

npk_status npki_absolute_path(char **absolute, const char *path, npk_status failure,
                              npk_error *error) {
    char directory[PATH_MAX] = "";
    if (*path != '/' && !getcwd(directory, sizeof directory))
        return npki_fail(error, failure, "cannot find %s from the current directory: %s", path,
                         strerror(errno));
    *absolute = npki_join_path(directory, strlen(directory), path);
    return *absolute ? NPK_OK : npki_out_of_memory(error);
}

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

static bool fits(uint64_t offset, uint64_t length, uint64_t size) {
    return offset <= size && length <= size - offset;
}

const char *npki_elf_problem(int descriptor) {
    static const char truncated[] = "the file is truncated; build or copy it again";
    struct stat status;
    ElfW(Ehdr) header;
    ssize_t got = pread(descriptor, &header, sizeof header, 0);
    if (got < 0 || fstat(descriptor, &status) != 0)
        return strerror(errno);
    if (memcmp(header.e_ident, ELFMAG, got < SELFMAG ? (size_t)got : SELFMAG) != 0)
        return "it is not a shared library (no ELF header)";
    if ((size_t)got < sizeof header)
        return truncated;
    if (header.e_ident[EI_CLASS] != own_header.e_ident[EI_CLASS] ||
        header.e_ident[EI_DATA] != own_header.e_ident[EI_DATA] ||
        header.e_machine != own_header.e_machine)
        return "it was built for another architecture; rebuild it for this machine";
    if (header.e_type != ET_DYN || header.e_phentsize != sizeof(ElfW(Phdr)))
        return "it is not a shared library; link it with -shared";

    uint64_t size = (uint64_t)status.st_size;
    if (!fits(header.e_shoff, (uint64_t)header.e_shnum * header.e_shentsize, size) ||
        !fits(header.e_phoff, header.e_phnum * sizeof(ElfW(Phdr)), size))
        return truncated;
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        off_t offset = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(descriptor, &segment, sizeof segment, offset) != (ssize_t)sizeof segment ||
            !fits(segment.p_offset, segment.p_filesz, size))
            return truncated;
    }
    return NULL;
}
