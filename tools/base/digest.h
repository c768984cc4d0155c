/* Hashes that never change. Plain C, since the tests of other platforms take them too. */
#ifndef NORMPACK_BASE_DIGEST_H
#define NORMPACK_BASE_DIGEST_H

#include <normpack/normpack.h>

/* FNV-1a of 64 bits, from EMPTY_DIGEST. */
#define EMPTY_DIGEST UINT64_C(0xCBF29CE484222325)
uint64_t with_bytes(uint64_t so_far, const void *data, size_t size);

/* What an npk_golden_digest holds. */
uint64_t digest_of(const npk_codec *codec);

#endif
