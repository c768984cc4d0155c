#include "data-uri.h"

#include <stdlib.h>
#include <string.h>

json_t *data_uri(picture drawn) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static const char prefix[] = "data:image/png;base64,";
    size_t size;
    uint8_t *png = encode_png(&size, &drawn.pixels->red, picture_size(&drawn), sizeof(pixel));
    char *text = allocate(sizeof prefix + (size + 2) / 3 * 4, 1), *end = stpcpy(text, prefix);
    for (size_t i = 0; i < size; i += 3) {
        uint8_t bytes[3] = {0};
        const size_t count = size - i < 3 ? size - i : 3;
        memcpy(bytes, png + i, count);
        const int group = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
        for (size_t digit = 0; digit < 4; digit++)
            *end++ = (char)(digit > count ? '=' : digits[group >> (18 - 6 * digit) & 63]);
    }
    json_t *uri = json_string(text);
    free(text);
    free(png);
    free(drawn.pixels);
    return uri;
}
