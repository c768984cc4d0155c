#include "codes.h"

#include "baked.h"
#include "code-text.h"
#include "raw.h"

void require_code_file(const char *path) {
    const file_kind kind = kind_of(path);
    if (kind == KIND_F32 || kind == KIND_EXR || kind == KIND_MESH)
        refuse(path, "files of this kind hold normals; codes go in .bin, .png or .txt");
}

npk_codec *open_input_codec(const char *path, const char *spec, const char *flag) {
    require_code_file(path);
    if (kind_of(path) == KIND_PNG)
        return open_baked_codec(path, spec, flag);
    if (!spec)
        refuse(path, "only a baked PNG names its codec; give --%s SPEC", flag);
    return open_codec_for(path, spec);
}

void read_codes(const char *path, const npk_codec *codec, uint32_t width, const sink *to) {
    const file_kind kind = kind_of(path);
    const size_t size = npk_codec_code_size(codec);
    if (width && (kind == KIND_PNG || kind == KIND_TEXT))
        refuse(path, "--width is for raw files, such as .bin");
    if (kind == KIND_PNG) {
        read_baked(path, codec, to);
    } else if (kind == KIND_TEXT) {
        FILE *file = open_input(path);
        char *problem = read_code_text(file, size, to);
        close_input(file, path);
        refuse_for(path, problem);
    } else {
        char items[400];
        snprintf(items, sizeof items, "a code of %s", npk_codec_spec(codec));
        read_raw(path, size, items, width, to);
    }
}
