/* Buffers that show a read or a write out of place. */
#include <string.h>
#include <sys/mman.h>

#include <tests/harness.h>

enum { FILL = 0xA5, PAGE = 1 << 16 };

/* A buffer whose next byte cannot be touched. */
static inline char *before_a_wall(size_t size) {
    const size_t room = (size / PAGE + 1) * PAGE;
    char *start =
        mmap(NULL, room + PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED || mprotect(start + room, PAGE, PROT_NONE) != 0)
        ck_abort_msg("cannot map memory");
    return (char *)memset(start, FILL, room) + room - size;
}

/* True if each element is the expected one, and the bytes between and just before are as filled. */
static inline bool holds(const char *buffer, size_t stride, const void *expected,
                         size_t expected_stride, size_t size, size_t count) {
    bool right = (unsigned char)buffer[-1] == FILL;
    for (size_t i = 0; i < count; i++) {
        right &= !memcmp(buffer + i * stride, (const char *)expected + i * expected_stride, size);
        for (size_t gap = size; i + 1 < count && gap < stride; gap++)
            right &= (unsigned char)buffer[i * stride + gap] == FILL;
    }
    return right;
}
