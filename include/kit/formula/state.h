/* An open formula's state is an array of uint32_t. It starts with these and the options, and goes
 * on with all else that follows from the spec. A float is there as its bits, and true as all ones.
 */
#ifndef NORMPACK_KIT_FORMULA_STATE_H
#define NORMPACK_KIT_FORMULA_STATE_H

enum { STATE_BITS, STATE_STORAGE, STATE_PRECISE, STATE_CODE_MASK, STATE_CODE_SIZE, STATE_OPTIONS };

#endif
