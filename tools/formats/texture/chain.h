/* Compressing a map and its mips on several threads, while it is still being read. Each level
 * passes through in bands, so only the blocks are held whole. */
#ifndef NORMPACK_FORMATS_CHAIN_H
#define NORMPACK_FORMATS_CHAIN_H

#include "texel-format.h"

typedef struct mip_chain mip_chain;

/* `map` lacks its samples, which are three floats or four bytes a texel. `blocks` has room for each
 * level. The caller's thread is one of the `threads`. */
mip_chain *begin_chain(const npk_texture *texture, npk_image map, uint32_t level_count,
                       uint8_t *const *blocks, unsigned threads);
/* The map's next texels, row by row. */
void add_to_chain(mip_chain *chain, const void *texels, size_t count);
/* Once it has them all: waits for the blocks, frees the chain, and tells how good the first level
 * is. */
npk_texture_tally end_chain(mip_chain *chain);

#endif
