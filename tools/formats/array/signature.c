#include "signature.h"

#include <ctype.h>
#include <string.h>

#include <tools/formats/io/input.h>

enum { CERTAIN_LENGTH = 6 };

#define SIGNATURE(bytes, name)                                                                     \
    { bytes, sizeof(bytes) - 1, name }

static const struct {
    const char *bytes;
    size_t length;
    const char *name;
} signatures[] = {
    SIGNATURE("\x89PNG\r\n\x1a\n", "a PNG image"),
    SIGNATURE("\x93NUMPY", "a NumPy .npy file"),
    SIGNATURE("DDS |\0\0\0", "a DDS texture"),
    SIGNATURE("\xABKTX 11", "a KTX texture"),
    SIGNATURE("\xABKTX 20", "a KTX2 texture"),
    SIGNATURE("glTF\2\0\0\0", "a glTF mesh"),
    SIGNATURE("Kaydara FBX", "an FBX mesh"),
    SIGNATURE("BLENDER", "a Blender file"),
    SIGNATURE("PXR-USDC", "a USD scene"),
    SIGNATURE("\xFF\xD8\xFF", "a JPEG image"),
    SIGNATURE("v/1\1", "an OpenEXR image"),
    SIGNATURE("II*\0", "a TIFF image"),
    SIGNATURE("MM\0*", "a TIFF image"),
    SIGNATURE("8BPS", "a Photoshop image"),
    SIGNATURE("GIF8", "a GIF image"),
    SIGNATURE("RIFF", "a WebP image or its like"),
    SIGNATURE("\x13\xAB\xA1\x5C", "an ASTC texture"),
    SIGNATURE("DRACO", "a Draco mesh"),
    SIGNATURE("PK\3\4", "a ZIP archive"),
    SIGNATURE("\x1F\x8B\x08", "compressed with gzip"),
    SIGNATURE("\x28\xB5\x2F\xFD", "compressed with zstd"),
    SIGNATURE("\177ELF", "a program or a library"),
    SIGNATURE("%PDF", "a PDF document"),
};

static const char *by_signature(const char *start, size_t size, size_t least_length) {
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (signatures[i].length >= least_length && signatures[i].length <= size &&
            memcmp(start, signatures[i].bytes, signatures[i].length) == 0)
            return signatures[i].name;
    return NULL;
}

const char *certain_format(const char *start, size_t size) {
    return by_signature(start, size, CERTAIN_LENGTH);
}

static bool is_text(const unsigned char *start, size_t size) {
    size_t beyond_ascii = 0;
    for (size_t i = 0; i < size; i++) {
        if (start[i] == 0x7F || (start[i] < ' ' && !isspace(start[i])))
            return false;
        beyond_ascii += start[i] > 0x7F;
    }
    return size >= 6 && 4 * beyond_ascii < size && (memchr(start, '\n', size) || *start == '{');
}

/* It has no signature, but few types of image and few depths. */
static bool is_tga(const char *start, size_t size) {
    static const char types[] = {1, 2, 3, 9, 10, 11}, depths[] = {8, 15, 16, 24, 32};
    return size >= 18 && (start[1] == 0 || start[1] == 1) &&
           memchr(types, start[2], sizeof types) && memchr(depths, start[16], sizeof depths);
}

const char *likely_format(const char *start, size_t size, const char *path) {
    if (has_extension(path, ".tga") && is_tga(start, size))
        return "a TGA image";
    if (has_extension(path, ".bmp") && size >= 2 && memcmp(start, "BM", 2) == 0)
        return "a BMP image";
    const char *signed_as = by_signature(start, size, 0);
    return signed_as ? signed_as : is_text((const unsigned char *)start, size) ? "text" : NULL;
}
