#include "store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tools/base/text.h>

/* Room for every normal of unit length that a map of 8-bit channels can have. */
enum { HELD_BATCHES = 256, HELD = HELD_BATCHES * BATCH_NORMALS, SLOT_BITS = 19 };
/* Looking a normal up costs about half as much as measuring it, so that must often pay. */
enum { FEW_REPEATS = HELD / 2, RESTS = 15 };

struct normal_store {
    weighted_batch held[HELD_BATCHES];
    uint32_t slots[1 << SLOT_BITS]; /* a hash table of places in `held`, from 1 */
    uint32_t count;                 /* in `held` */
    uint64_t repeats;               /* that the table has found, of those in `held` */
    uint32_t rests;                 /* fillings of `held` for which the table goes unused */
    FILE *file;
    size_t filed; /* batches */
};

normal_store *new_store(void) { return allocate(1, sizeof(normal_store)); }

static const char *temporary_folder(void) {
    const char *named = getenv("TMPDIR");
    return named && *named ? named : "/tmp";
}

static _Noreturn void stop_for_file(void) {
    refuse(temporary_folder(),
           "cannot keep the normals in a temporary file: %s; set TMPDIR to another folder",
           strerror(errno));
}

static FILE *nameless_file(void) {
    char *path = text_of("%s/normpack-XXXXXX", temporary_folder());
    const int descriptor = mkstemp(path);
    if (descriptor >= 0)
        unlink(path);
    free(path);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
}

void append_to_temporary(FILE **file, const void *bytes, size_t size) {
    if (!*file)
        *file = nameless_file();
    if (!*file || fwrite(bytes, 1, size, *file) < size || fflush(*file) != 0)
        stop_for_file();
}

void read_temporary(FILE *file, void *bytes, size_t size, uint64_t offset) {
    if (pread(fileno(file), bytes, size, (off_t)offset) != (ssize_t)size)
        stop_for_file();
}

static size_t held_batches(const normal_store *kept) {
    return (kept->count + BATCH_NORMALS - 1) / BATCH_NORMALS;
}

static void move_to_file(normal_store *kept) {
    const size_t count = held_batches(kept);
    append_to_temporary(&kept->file, kept->held, count * sizeof(weighted_batch));
    kept->filed += count;
    kept->rests = kept->rests ? kept->rests - 1 : kept->repeats < FEW_REPEATS ? RESTS : 0;
    kept->count = 0;
    kept->repeats = 0;
    memset(kept->slots, 0, sizeof kept->slots);
}

/* Normals are compared as bits, since a codec may tell -0 from 0. */
typedef struct {
    uint64_t xy;
    uint32_t z;
} normal_bits;

static normal_bits bits_of(const normal *n) {
    normal_bits bits;
    memcpy(&bits.xy, n, sizeof bits.xy);
    memcpy(&bits.z, &n->z, sizeof bits.z);
    return bits;
}

/* Gives the normal at `place` one more weight, if it is the same. */
static inline bool counts_as(normal_store *kept, uint32_t place, normal_bits bits) {
    weighted_batch *within = &kept->held[place / BATCH_NORMALS];
    const uint32_t at = place % BATCH_NORMALS;
    const normal_bits other = bits_of(&within->normals[at]);
    if (other.xy != bits.xy || other.z != bits.z || within->weights[at] == UINT32_MAX)
        return false;
    within->weights[at]++;
    return true;
}

/* If it is not in the table, the next place in `held` is entered for it. */
static inline bool is_repeat(normal_store *kept, normal_bits bits) {
    const uint64_t mixed = bits.xy * UINT64_C(0x9E3779B97F4A7C15);
    size_t slot = (mixed ^ mixed >> 32 ^ bits.z) * UINT64_C(0xBF58476D1CE4E5B9) >> (64 - SLOT_BITS);
    for (; kept->slots[slot]; slot = (slot + 1) % COUNT_OF(kept->slots)) {
        if (counts_as(kept, kept->slots[slot] - 1, bits)) {
            kept->repeats++;
            return true;
        }
    }
    kept->slots[slot] = kept->count + 1;
    return false;
}

bool add_to_store(normal_store *kept, const normal *n) {
    if (kept->count == HELD)
        move_to_file(kept);
    const normal_bits bits = bits_of(n);
    if (kept->rests ? kept->count && counts_as(kept, kept->count - 1, bits) : is_repeat(kept, bits))
        return false;
    weighted_batch *last = &kept->held[kept->count / BATCH_NORMALS];
    const size_t at = kept->count++ % BATCH_NORMALS;
    last->normals[at] = *n;
    last->weights[at] = 1;
    last->count = at + 1;
    return true;
}

size_t stored_batches(const normal_store *kept) { return kept->filed + held_batches(kept); }

const weighted_batch *stored_batch(const normal_store *kept, size_t index, weighted_batch *room) {
    if (index >= kept->filed)
        return &kept->held[index - kept->filed];
    read_temporary(kept->file, room, sizeof *room, (uint64_t)index * sizeof *room);
    return room;
}

void free_store(normal_store *kept) {
    if (kept && kept->file)
        fclose(kept->file);
    free(kept);
}
