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

static inline bool is_for_meshes(purpose wanted) {
    return wanted.use != USE_GBUFFER && wanted.use != USE_TEXTURE;
}

/* How a shader gets at a code. */
typedef enum {
    AS_TEXEL,      /* of the codec's own target */
    IN_RG_OF_1010, /* the first two channels of RGB10_A2 */
    AS_INTEGER,
    ACCESSES
} code_access;

/* The `target` of npk_shader_count_ops. */
uint32_t shader_target_for(code_access access);

/* Where a use keeps one code. */
typedef struct {
    uint32_t bits;       /* that it costs; 0 if the use cannot hold it */
    uint32_t spare_bits; /* in the target's other channels */
    const char *target;  /* the GPU's format; NULL if the use needs none */
    code_access access;
    const char *caveat; /* what keeps it from working everywhere; normally NULL */
} slot;

/* The bits that a code takes up, which may be more than its precision. */
uint32_t stored_bits(const npk_codec *codec);
/* The least room in which this use can hold so many whole bytes' bits. */
uint32_t room_for(purpose wanted, uint32_t bits);
slot slot_for(const npk_codec *codec, purpose wanted);
/* Its two components in the blocks of BC5. */
slot block_slot_for(const npk_codec *codec);

/* From the nearest miss to the furthest. */
typedef enum { SUITED, NO_FORMAT, HAS_SEAM, DOES_NOT_MIX, DOES_NOT_COVER } obstacle;

/* Why the codec cannot serve for normals that lie within `reach`. */
obstacle obstacle_to(const npk_codec *codec, purpose wanted, const extent *reach);
const char *obstacle_text(obstacle found); /* NULL if it is suited */

#endif
