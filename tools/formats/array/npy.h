/* NumPy's .npy: floats of shape (N, 3), or (H, W, 3) for an image; frames have 7 for 3. float32 is
 * written. */
#ifndef NORMPACK_FORMATS_NPY_H
#define NORMPACK_FORMATS_NPY_H

#include <tools/formats/io/writer.h>

normal_reader read_npy;
extern const item_writer npy_writer;

/* Codes are unsigned integers of shape (N,) or (H, W). Those of 3 bytes are written in 4. */
code_reader read_npy_codes;
extern const item_writer npy_code_writer;

#endif
