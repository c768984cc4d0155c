/* NumPy's .npy: floats of shape (N, 3), or (H, W, 3) for an image; frames have 7 for 3. float32 is
 * written. */
#ifndef NORMPACK_FORMATS_NPY_H
#define NORMPACK_FORMATS_NPY_H

#include <tools/formats/io/writer.h>

normal_reader read_npy;
extern const item_writer npy_writer;

#endif
