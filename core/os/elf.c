#include "posix.h"

#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The linker points this at our own header, which shows what is native. */
extern const ElfW(Ehdr) own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

static bool fits(uint64_t offset, uint64_t length, uint64_t size) {
    return offset <= size && length <= size - offset;
}

const char *npki_elf_problem(int descriptor) {
    struct stat status;
    ElfW(Ehdr) header;
    ssize_t got = pread(descriptor, &header, sizeof header, 0);
    if (got < 0 || fstat(descriptor, &status) != 0)
        return strerror(errno);
    if (memcmp(header.e_ident, ELFMAG, got < SELFMAG ? (size_t)got : SELFMAG) != 0)
        return "it is not a shared library (no ELF header)";
    if ((size_t)got < sizeof header)
        return NPKI_TRUNCATED;
    if (header.e_ident[EI_CLASS] != own_header.e_ident[EI_CLASS] ||
        header.e_ident[EI_DATA] != own_header.e_ident[EI_DATA] ||
        header.e_machine != own_header.e_machine)
        return NPKI_FOREIGN;
    if (header.e_type != ET_DYN || header.e_phentsize != sizeof(ElfW(Phdr)))
        return "it is not a shared library; link it with -shared";

    uint64_t size = (uint64_t)status.st_size;
    if (!fits(header.e_shoff, (uint64_t)header.e_shnum * header.e_shentsize, size) ||
        !fits(header.e_phoff, header.e_phnum * sizeof(ElfW(Phdr)), size))
        return NPKI_TRUNCATED;
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        off_t offset = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(descriptor, &segment, sizeof segment, offset) != (ssize_t)sizeof segment ||
            !fits(segment.p_offset, segment.p_filesz, size))
            return NPKI_TRUNCATED;
    }
    return NULL;
}
