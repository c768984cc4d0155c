#include "deflate-blocks.h"

#include <endian.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_CODE = 15, END_OF_BLOCK = 256, SYMBOLS = 288, DISTANCES = 32, SKIP_BITS = 5 };

typedef struct {
    const uint8_t *bytes;
    size_t at;
} bit_reader;

/* At least 57 bits. */
static inline uint64_t peek(const bit_reader *in) {
    uint64_t word;
    memcpy(&word, in->bytes + in->at / 8, sizeof word);
    return le64toh(word) >> in->at % 8;
}

static unsigned take_bits(bit_reader *in, unsigned count) {
    const unsigned value = (unsigned)peek(in) & ((1u << count) - 1);
    in->at += count;
    return value;
}

/* For each value of the next bits: its symbol, above the number of bits that go with it. */
typedef struct {
    size_t mask;
    uint16_t entries[1 << LONGEST_CODE];
} huffman_code;

typedef unsigned extra_bits(unsigned symbol);

static unsigned none(unsigned symbol) { return (void)symbol, 0; }
static unsigned of_length(unsigned symbol) {
    return symbol < 265 || symbol > 284 ? 0 : (symbol - 261) / 4;
}
static unsigned of_distance(unsigned symbol) { return symbol < 4 ? 0 : symbol / 2 - 1; }

static unsigned reversed(unsigned value, unsigned bits) {
    unsigned result = 0;
    for (; bits; bits--, value /= 2)
        result = 2 * result + value % 2;
    return result;
}

/* The table doubles with each length, which repeats the shorter codes wherever they belong. */
static void build(huffman_code *code, const uint8_t *lengths, unsigned count, extra_bits *extra) {
    size_t size = 1;
    code->entries[0] = 0;
    for (unsigned length = 1, next = 0; length <= LONGEST_CODE && next < size; length++) {
        memcpy(code->entries + size, code->entries, size * sizeof *code->entries);
        size *= 2;
        next *= 2;
        for (unsigned symbol = 0; symbol < count; symbol++)
            if (lengths[symbol] == length)
                code->entries[reversed(next++, length)] =
                    (uint16_t)(symbol << SKIP_BITS | (length + extra(symbol)));
    }
    code->mask = size - 1;
}

/* `word` is the bits that come next, and stays so. */
static inline unsigned take_symbol(bit_reader *in, uint64_t *word, const huffman_code *code) {
    const unsigned entry = code->entries[*word & code->mask], bits = entry % (1u << SKIP_BITS);
    *word >>= bits;
    in->at += bits;
    return entry >> SKIP_BITS;
}

typedef struct {
    huffman_code symbols, distances;
} block_codes;

static void set_fixed_codes(block_codes *codes) {
    uint8_t lengths[SYMBOLS];
    for (unsigned i = 0; i < SYMBOLS; i++)
        lengths[i] = i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7;
    build(&codes->symbols, lengths, SYMBOLS, of_length);
    build(&codes->distances, memset(lengths, 5, DISTANCES), DISTANCES, of_distance);
}

static void read_codes(block_codes *codes, bit_reader *in) {
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    const unsigned symbols = 257 + take_bits(in, 5), distances = 1 + take_bits(in, 5);
    uint8_t lengths[SYMBOLS + DISTANCES] = {0};
    for (unsigned i = 0, count = 4 + take_bits(in, 4); i < count; i++)
        lengths[order[i]] = (uint8_t)take_bits(in, 3);
    huffman_code *of_lengths = &codes->symbols;
    build(of_lengths, lengths, sizeof order, none);
    for (unsigned i = 0, run; i < symbols + distances; i += run) {
        const unsigned symbol = take_symbol(in, &(uint64_t){peek(in)}, of_lengths);
        run = symbol < 16    ? 1
              : symbol == 16 ? 3 + take_bits(in, 2)
              : symbol == 17 ? 3 + take_bits(in, 3)
                             : 11 + take_bits(in, 7);
        memset(lengths + i, symbol < 16 ? (int)symbol : symbol == 16 ? lengths[i - 1] : 0, run);
    }
    build(&codes->symbols, lengths, symbols, of_length);
    build(&codes->distances, lengths + symbols, distances, of_distance);
}

static size_t end_of_symbols(bit_reader in, const block_codes *codes) {
    for (;;) {
        uint64_t word = peek(&in);
        unsigned symbol = take_symbol(&in, &word, &codes->symbols);
        /* The word has room for a literal, a length and the code of a distance. */
        if (symbol < END_OF_BLOCK)
            symbol = take_symbol(&in, &word, &codes->symbols);
        if (symbol == END_OF_BLOCK)
            return in.at;
        if (symbol > END_OF_BLOCK)
            take_symbol(&in, &word, &codes->distances);
    }
}

bit_span last_deflate_block(const uint8_t *bytes) {
    enum { STORED, FIXED };
    block_codes codes;
    for (bit_reader in = {bytes, 0};;) {
        const size_t start = in.at;
        const bool is_last = take_bits(&in, 1);
        const unsigned type = take_bits(&in, 2);
        if (type == STORED) {
            in.at = (in.at + 7) / 8 * 8;
            const size_t size = take_bits(&in, 16);
            in.at += 16 + 8 * size;
        } else {
            type == FIXED ? set_fixed_codes(&codes) : read_codes(&codes, &in);
            in.at = end_of_symbols(in, &codes);
        }
        if (is_last)
            return (bit_span){start, in.at};
    }
}
