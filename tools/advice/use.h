/* What codes are for, and how each use holds them. */
#ifndef NORMPACK_ADVICE_USE_H
#define NORMPACK_ADVICE_USE_H

#include <tools/measure/facing.h>

typedef enum { USE_ANY, USE_GBUFFER, USE_VERTEX, USE_TEXTURE, USE_STORAGE, USES } use;

typedef struct {
    use use;
    bool blend;
} purpose;

const char *use_name(use kind);            /* as --use has it, or "any" */
const char *purpose_title(purpose wanted); /* such as "a G-buffer that is blended" */

static inline bool mixes(purpose wanted) { return wanted.blend || wanted.use == USE_TEXTURE; }
static inline bool packs_offline(purpose wanted) { return wanted.use != USE_GBUFFER; }

typedef struct {
    uint32_t bits;      /* as the use stores a code; 0 if it cannot */
    const char *target; /* the GPU's format; NULL if the use needs none */
    bool shares_texel;  /* in the R and G of RGB10_A2 */
    bool is_integer;    /* the target holds the packed code */
    const char *caveat; /* what keeps it from simply working everywhere; normally NULL */
} slot;

/* The bits that a code takes up, which may be more than its precision. */
uint32_t stored_bits(const npk_codec *codec);
/* The least room in which this use can hold so many bits. */
uint32_t room_for(purpose wanted, uint32_t bits);
slot place_codes(const npk_codec *codec, purpose wanted);

/* From the nearest miss to the furthest. */
typedef enum { SUITED, NO_FORMAT, HAS_SEAM, DOES_NOT_MIX, DOES_NOT_COVER } obstacle;

/* Whether the domain holds the normals, or misses them by less than any codec's error. */
bool covers(const npk_codec *codec, const extent *reach);
/* Why the codec cannot serve for normals that lie within `reach`. */
obstacle obstacle_to(const npk_codec *codec, purpose wanted, const extent *reach);
const char *obstacle_text(obstacle found); /* NULL if it is suited */

#endif
