/* "No normal", as a pass over what the batch calls have written. */
#include <string.h>

#include "codec.h"

int npk_codec_spare_code(const npk_codec *codec, uint32_t *code) {
    if (code && codec->instance.has_spare_code)
        *code = codec->instance.spare_code;
    return codec->instance.has_spare_code != 0;
}

/* As the guard decides. It reads bits, since the host may treat denormals as zero. */
static bool is_invalid(const char *normal) {
    uint32_t coordinates[3], largest = 0;
    memcpy(coordinates, normal, NORMAL_SIZE);
    for (int i = 0; i < 3; i++)
        if ((coordinates[i] & INT32_MAX) > largest)
            largest = coordinates[i] & INT32_MAX;
    return largest == 0 || largest >= 0x7F800000;
}

npk_status npk_pack_with_spare(const npk_codec *codec, void *codes, size_t code_stride,
                               const float *normals, size_t normal_stride, size_t count,
                               npk_tally *tally) {
    if (!codec || !codec->instance.has_spare_code)
        return NPK_ERROR_ARGUMENT;
    const npk_status status =
        npk_pack(codec, codes, code_stride, normals, normal_stride, count, tally);
    const size_t size = codec->plan.code_size;
    for (size_t i = 0; status == NPK_OK && i < count; i++)
        if (is_invalid((const char *)normals + i * (normal_stride ? normal_stride : NORMAL_SIZE)))
            memcpy((char *)codes + i * (code_stride ? code_stride : size),
                   &codec->instance.spare_code, size);
    return status;
}

npk_status npk_unpack_with_spare(const npk_codec *codec, float *normals, size_t normal_stride,
                                 const void *codes, size_t code_stride, size_t count) {
    if (!codec || !codec->instance.has_spare_code)
        return NPK_ERROR_ARGUMENT;
    const npk_status status = npk_unpack(codec, normals, normal_stride, codes, code_stride, count);
    const size_t size = codec->plan.code_size;
    for (size_t i = 0; status == NPK_OK && i < count; i++) {
        const unsigned char *bytes =
            (const unsigned char *)codes + i * (code_stride ? code_stride : size);
        uint32_t code = 0;
        for (size_t byte = 0; byte < size; byte++)
            code |= (uint32_t)bytes[byte] << 8 * byte;
        if ((code & codec->plan.code_mask) == codec->instance.spare_code)
            memset((char *)normals + i * (normal_stride ? normal_stride : NORMAL_SIZE), 0,
                   NORMAL_SIZE);
    }
    return status;
}
