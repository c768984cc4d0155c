/* Opening a texture: its options, and whether its codec will do. */
#include <kit/simd/simd.h>

#include <math.h>
#include <stdlib.h>

#include <core/os/fpstate.h>

#include "plan.h"

#ifdef NPKI_VECTOR_ONLY
#define VARIANTS SIMD_VECTOR_ISAS
#else
#define VARIANTS SIMD_VARIANTS
#endif

#define DECLARE(name, isa) extern const npkt_kernels name##_##isa;
#define ADDRESS(name, isa) &name##_##isa,
VARIANTS(DECLARE, npkt_kernels)

static const npkt_kernels *best_kernels(uint32_t isas) {
    static const npkt_kernels *const built[] = {VARIANTS(ADDRESS, npkt_kernels) NULL};
    const npkt_kernels *const *best = built;
    while (best[1] && !((*best)->isa & isas))
        best++;
    return *best;
}

static const struct {
    uint8_t block_side, block_bytes;
    uint16_t highest; /* the unsigned form's highest level */
    bool has_signed_form, has_rdo;
} formats[] = {
    [NPK_FORMAT_BC5] = {4, BLOCK_BYTES, 255, true, true},
    [NPK_FORMAT_EAC] = {4, BLOCK_BYTES, 2047, true, true},
    [NPK_FORMAT_ASTC] = {4, BLOCK_BYTES, 255, false, false},
    [NPK_FORMAT_RG8] = {1, 2, 255, true, false},
    [NPK_FORMAT_RG16] = {1, 4, 65535, true, false},
    [NPK_FORMAT_DXT5NM] = {4, BLOCK_BYTES, 255, false, false},
};

static bool is_astc_block(uint32_t width, uint32_t height) {
    static const uint8_t sizes[][2] = {{4, 4},  {5, 4},   {5, 5},   {6, 5},  {6, 6},
                                       {8, 5},  {8, 6},   {8, 8},   {10, 5}, {10, 6},
                                       {10, 8}, {10, 10}, {12, 10}, {12, 12}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        if (sizes[i][0] == width && sizes[i][1] == height)
            return true;
    return false;
}

static const char *fault_of(const npk_texture_options *options) {
    if (options->format < NPK_FORMAT_BC5 || options->format > NPK_FORMAT_DXT5NM)
        return "the format must be an NPK_FORMAT_*";
    if (options->effort > NPK_EFFORT_BEST)
        return "the effort must be an NPK_EFFORT_*";
    if (options->flags & ~(NPK_TEXTURE_SIGNED | NPK_TEXTURE_WRAP))
        return "the flags must be NPK_TEXTURE_*";
    if (options->flags & NPK_TEXTURE_SIGNED && !formats[options->format].has_signed_form)
        return "only BC5, EAC, RG8 and RG16 have a signed form";
    if (options->rdo != 0 && !(options->rdo >= 1 && options->rdo <= 100))
        return "rdo must be a factor from 1 to 100";
    if (options->rdo > 1 && !formats[options->format].has_rdo)
        return "rdo is only for BC5 and EAC";
    if (!options->block_width && !options->block_height)
        return NULL;
    if (options->format != NPK_FORMAT_ASTC)
        return "only ASTC has a choice of block size";
    if (!is_astc_block(options->block_width, options->block_height))
        return "ASTC's blocks are 4x4, 5x4, 5x5, 6x5, 6x6, 8x5, 8x6, 8x8, 10x5, 10x6, 10x8, 10x10, "
               "12x10 or 12x12";
    return NULL;
}

/* What a codec does with normals from all over the sphere. */
typedef struct {
    bool fits;     /* the components of its domain are within -1 and 1 */
    bool is_plain; /* they are x and y, over the hemisphere of +z */
} behaviour;

static behaviour probe(const npk_texture *texture) {
    behaviour found = {true, texture->axis == 2 && texture->z_min == 0 && texture->z_max == 1};
    for (int i = 0; i < 7 * 7 * 7; i++) {
        const int x = i % 7 - 3, y = i / 7 % 7 - 3, z = i / 49 - 3;
        const float length = sqrtf((float)(x * x + y * y + z * z));
        if (length == 0)
            continue;
        const float n[] = {(float)x / length, (float)y / length, (float)z / length};
        if (n[texture->axis] < texture->z_min || n[texture->axis] > texture->z_max)
            continue;
        float c[2];
        npk_encode(texture->codec, c, 0, n, 0, 1, NULL);
        found.fits &= fabsf(c[0]) <= 1.001f && fabsf(c[1]) <= 1.001f;
        found.is_plain &= c[0] == n[0] && c[1] == n[1];
    }
    return found;
}

static npk_status take_codec(npk_texture *texture, const npk_codec *codec, npk_error *error) {
    const npk_instance *instance = npk_codec_instance(codec);
    const char *name = npk_codec_scheme(codec)->name;
    if (instance->components != 2)
        return npkt_fail(error, NPK_ERROR_SPEC, "%s has three components, and a texel holds two",
                         name);
    if (!(instance->claims & (NPK_CLAIM_FILTERABLE | NPK_CLAIM_FILTERABLE_FRONT)))
        return npkt_fail(
            error, NPK_ERROR_SPEC,
            "%s cannot be filtered: a blend of two texels is not between their normals", name);
    texture->codec = codec;
    texture->axis = npk_codec_axis(codec);
    texture->facing = (float)npk_codec_request(codec)->facing;
    texture->filters_only_front = !(instance->claims & NPK_CLAIM_FILTERABLE);
    npk_codec_domain(codec, &texture->z_min, &texture->z_max);
    const behaviour found = probe(texture);
    if (!found.fits)
        return npkt_fail(error, NPK_ERROR_SPEC,
                         "the components of %s reach beyond -1 and 1, which a texel cannot hold",
                         npk_codec_spec(codec));
    if (found.is_plain)
        texture->codec = NULL;
    return NPK_OK;
}

static npk_status plan(npk_texture *texture, const npk_codec *codec,
                       const npk_texture_options *options, npk_error *error) {
    const char *fault = fault_of(options);
    if (fault)
        return npkt_fail(error, NPK_ERROR_ARGUMENT, "%s", fault);
    if (options->format == NPK_FORMAT_ASTC && !npkt_has_astc)
        return npkt_fail(
            error, NPK_ERROR_NO_FORMAT,
            "this build has no ASTC; install libastcenc (Debian: libastcenc-dev) and "
            "build again; with CMake, or in pip's $CMAKE_ARGS, pass -DNORMPACK_ASTC=ON");
    const uint32_t side = formats[options->format].block_side;
    const uint32_t isas = options->isas ? options->isas
                          : codec       ? npk_codec_request(codec)->isas
                                        : ~0u;
    const bool is_signed = options->flags & NPK_TEXTURE_SIGNED;
    const float top = formats[options->format].highest, unit = (is_signed ? top - 1 : top) / 2;
    *texture = (npk_texture){.kernels = best_kernels(isas & npk_isas()),
                             .format = options->format,
                             .effort = options->effort,
                             .block_width = options->block_width ? options->block_width : side,
                             .block_height = options->block_height ? options->block_height : side,
                             .block_bytes = formats[options->format].block_bytes,
                             .is_signed = is_signed,
                             .wraps = options->flags & NPK_TEXTURE_WRAP,
                             .rdo = options->rdo,
                             .unit = unit,
                             .middle = is_signed ? 0 : unit,
                             .lowest = is_signed ? -unit : 0,
                             .highest = is_signed ? unit : top,
                             .axis = 2,
                             .facing = 1,
                             .z_max = 1};
    return codec ? take_codec(texture, codec, error) : NPK_OK;
}

npk_status npk_texture_open(npk_texture **texture, const npk_codec *codec,
                            const npk_texture_options *options, npk_error *error) {
    if (texture)
        *texture = NULL;
    if (!texture || !options || !NPK_HAS(npk_texture_options, options, isas))
        return npkt_fail(error, NPK_ERROR_ARGUMENT,
                         "texture and options must not be NULL, and the options need their size");
    npk_texture *opened = malloc(sizeof *opened);
    const npki_fp_state hosts = npki_fp_enter();
    const npk_status status =
        opened ? plan(opened, codec, options, error) : npkt_enough_memory(false, error);
    npki_fp_leave(hosts);
    if (status == NPK_OK)
        *texture = opened;
    else
        free(opened);
    return status;
}

void npk_texture_close(npk_texture *texture) { free(texture); }
