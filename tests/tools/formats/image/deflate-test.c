/* Where a deflate stream's last block lies, against zlib's word. */
#include <tests/tools/formats/expect.h>

#include <zlib.h>

#include <tools/formats/image/deflate-blocks.h>

enum { SIZE = 200000, ROOM = 2 * SIZE };

/* Rare bytes get the longest codes, and copies have every length and distance. */
static void fill(uint8_t *bytes, size_t size, unsigned copy_share, uint64_t *seed) {
    for (size_t i = 0; i < size;) {
        const size_t distance = 1 + random_bits(seed) % (1u << random_bits(seed) % 16);
        const bool copies = random_bits(seed) % 16 < copy_share && distance <= i;
        size_t run = copies ? 3 + random_bits(seed) % (1u << random_bits(seed) % 10) : 0;
        if (!copies)
            bytes[i++] =
                (uint8_t)(15 * __builtin_ctzll(random_bits(seed) | 1u << 16) + (int)(distance % 3));
        for (; run && i < size; run--, i++)
            bytes[i] = bytes[i - distance];
    }
}

static bit_span by_inflating(uint8_t *deflated, size_t size, uint8_t *room) {
    enum { UNUSED_BITS = 7, IN_LAST_BLOCK = 64, AT_BOUNDARY = 128 };
    z_stream stream = {
        .next_in = deflated, .avail_in = (uInt)size, .next_out = room, .avail_out = ROOM};
    bit_span last = {0, 0};
    ck_assert_int_eq(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    while (~stream.data_type & (IN_LAST_BLOCK | AT_BOUNDARY) && inflate(&stream, Z_BLOCK) == Z_OK)
        last = (bit_span){last.end, 8 * stream.total_in - (size_t)(stream.data_type & UNUSED_BITS)};
    inflateEnd(&stream);
    return last;
}

static const int ways[][2] = {{0, Z_DEFAULT_STRATEGY},
                              {6, Z_DEFAULT_STRATEGY},
                              {1, Z_FIXED},
                              {1, Z_HUFFMAN_ONLY},
                              {1, Z_RLE}};

START_TEST(the_last_block_is_where_zlib_finds_it) {
    uint8_t *bytes = scratch(ROOM, 1), *deflated = scratch(ROOM + DEFLATE_OVERREAD, 1);
    uint64_t seed = 1;
    for (unsigned turn = 0; turn < 18; turn++) {
        const size_t size = SIZE >> turn;
        fill(bytes, size, turn % 3, &seed);
        z_stream stream = {
            .next_in = bytes, .avail_in = (uInt)size / 2, .next_out = deflated, .avail_out = ROOM};
        ck_assert(!deflateInit2(&stream, ways[_i][0], Z_DEFLATED, -MAX_WBITS, 8, ways[_i][1]));
        deflate(&stream, Z_SYNC_FLUSH); /* a stored block among the others */
        stream.avail_in = (uInt)(size - size / 2);
        ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
        const bit_span expected = by_inflating(deflated, stream.total_out, bytes);
        const bit_span found = last_deflate_block(deflated);
        deflateEnd(&stream);
        ck_assert_uint_eq(found.start, expected.start);
        ck_assert_uint_eq(found.end, expected.end);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_last_block_is_where_zlib_finds_it, 0, COUNT_OF(ways));
}
