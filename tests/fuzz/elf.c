/* A file that passes the ELF check holds every byte that dlopen would map. */
#include "fuzz.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <core/os/posix.h>

static void require_whole_segments(const uint8_t *data, size_t size) {
    ElfW(Ehdr) header;
    REQUIRE(size >= sizeof header);
    memcpy(&header, data, sizeof header);
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        memcpy(&segment, data + header.e_phoff + i * sizeof segment, sizeof segment);
        REQUIRE(segment.p_offset <= size && segment.p_filesz <= size);
        REQUIRE(segment.p_offset + segment.p_filesz <= size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const int file = memfd_create("input", 0);
    REQUIRE(write(file, data, size) == (ssize_t)size);
    if (!npki_elf_problem(file))
        require_whole_segments(data, size);
    close(file);
    return 0;
}
