/* Calling a codec's block functions directly, on arrays that a check has laid out. */
#ifndef NORMPACK_CHECK_CALLS_H
#define NORMPACK_CHECK_CALLS_H

#include "subject.h"

typedef enum { X, Y, Z, U, V, W, CODES, ARRAYS } array_name;
typedef enum { ENCODE, QUANTIZE, DEQUANTIZE, DECODE, FUNCTIONS } function_name;

static const char *const array_names[] = {"x", "y", "z", "u", "v", "w", "codes"};

static const struct {
    const char *name;
    array_name first_output, last_output;
} functions[] = {
    {"encode", U, W}, {"quantize", CODES, CODES}, {"dequantize", U, W}, {"decode", X, Z}};

enum { MOST_ITEMS = 256 };

static inline bool has_function(const npk_codec *codec, function_name function) {
    return npk_codec_instance(codec)->quantizer || function == ENCODE || function == DECODE;
}

static inline bool is_output_of(function_name function, array_name array) {
    return array >= functions[function].first_output && array <= functions[function].last_output;
}

/* With two components, w is no result. */
static inline bool is_result_of(const npk_codec *codec, function_name function, array_name array) {
    return is_output_of(function, array) &&
           (array != W || npk_codec_instance(codec)->components == 3);
}

void call_block(const npk_instance *codec, function_name function, size_t count,
                void *const arrays[ARRAYS]);

void load_normals(void *const arrays[ARRAYS], const normal *normals, size_t count);

/* Puts those of rare.h in place of the function's inputs. Quantize keeps what encode gave it. */
void make_inputs_rare(const npk_codec *codec, function_name function, size_t count,
                      void *const arrays[ARRAYS], uint64_t *seed);

/* What the function is given for that item, in words. */
shown show_input(const npk_codec *codec, function_name function, void *const arrays[ARRAYS],
                 size_t item);

/* Takes LARGER_BLOCK normals through each function, `count` at a time, and hashes the results. One
 * thread at a time. */
enum { LARGER_BLOCK = 16 * MOST_ITEMS };
uint64_t hash_in_blocks_of(size_t count, const npk_instance *instance, const normal *normals);

/* Fills the stack that the next call will use, to show a variable that is never set. */
void soil_stack(int byte);

#endif
