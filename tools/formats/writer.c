#include "writer.h"

#include <stdlib.h>
#include <string.h>

#include "baked.h"
#include "codes.h"
#include "exr.h"
#include "map.h"

struct writer {
    const char *path;
    const npk_codec *codec;
    file_kind kind; /* KIND_BIN for anything raw */
    size_t item_size;
    unsigned depth;
    output *out;
    image_size size;
    png_writer *png;
    float *planes; /* of an EXR */
    size_t written;
};

static file_kind kind_for_codes(const char *path) {
    require_code_file(path);
    const file_kind kind = kind_of(path);
    return kind == KIND_TEXT || kind == KIND_PNG ? kind : KIND_BIN;
}

static file_kind kind_for_normals(const char *path) {
    const file_kind kind = kind_of(path);
    if (kind == KIND_BIN || kind == KIND_MESH || kind == KIND_UNKNOWN)
        refuse(path, "normals are written to .f32, .png, .exr, .txt, .csv and .tsv files, or as "
                     "text to the standard output (-)");
    return kind == KIND_BARE ? KIND_TEXT : kind == KIND_F32 ? KIND_BIN : kind;
}

writer *open_writer(const char *path, const npk_codec *codec, unsigned depth) {
    const file_kind kind = codec ? kind_for_codes(path) : kind_for_normals(path);
    if (depth && kind != KIND_PNG)
        refuse(path, "--depth is for PNG images");
    if (kind == KIND_PNG && !depth)
        depth = codec ? baked_depth(path, codec) : 16;
    output *out = open_output(path, "the output");
    writer *file = allocate(1, sizeof *file);
    *file = (writer){.path = path,
                     .codec = codec,
                     .kind = kind,
                     .item_size = codec ? npk_codec_code_size(codec) : sizeof(normal),
                     .depth = depth,
                     .out = out};
    return file;
}

void begin_writing(writer *file, image_size size) {
    file->size = size;
    if ((file->kind == KIND_PNG || file->kind == KIND_EXR) && !size.width)
        refuse(file->path,
               "an image needs a width: read a PNG or an EXR, or a raw file with --width");
    if (file->kind == KIND_PNG)
        file->png = start_png(file->out, size, file->depth,
                              file->codec ? npk_codec_spec(file->codec) : NULL);
    if (file->kind == KIND_EXR)
        file->planes = allocate((size_t)size.width * size.height, sizeof(normal));
}

/* Nine digits give back the same float. */
static void print_normals(const writer *file, const normal *normals, size_t count) {
    const int gap = has_extension(file->path, ".csv")   ? ','
                    : has_extension(file->path, ".tsv") ? '\t'
                                                        : ' ';
    for (size_t i = 0; i < count; i++) {
        char line[64];
        const int length = snprintf(line, sizeof line, "%.9g%c%.9g%c%.9g\n", normals[i].x, gap,
                                    normals[i].y, gap, normals[i].z);
        write_output(file->out, line, (size_t)length);
    }
}

static void print_codes(const writer *file, const uint8_t *codes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t code = 0;
        memcpy(&code, codes + i * file->item_size, file->item_size);
        char line[16];
        const int length = snprintf(line, sizeof line, "0x%0*x\n", 2 * (int)file->item_size, code);
        write_output(file->out, line, (size_t)length);
    }
}

static void add_to_planes(const writer *file, const normal *normals, size_t count) {
    const size_t plane = (size_t)file->size.width * file->size.height;
    float *at = file->planes + file->written;
    for (size_t i = 0; i < count; i++, at++) {
        at[0] = normals[i].x;
        at[plane] = normals[i].y;
        at[2 * plane] = normals[i].z;
    }
}

void write_items(writer *file, const void *items, size_t count) {
    if (file->size.width && file->written + count > (size_t)file->size.width * file->size.height)
        refuse(file->path, "its input grew while it was read");
    if (file->kind == KIND_BIN)
        write_output(file->out, items, count * file->item_size);
    else if (file->kind == KIND_EXR)
        add_to_planes(file, items, count);
    else if (file->kind == KIND_TEXT && file->codec)
        print_codes(file, items, count);
    else if (file->kind == KIND_TEXT)
        print_normals(file, items, count);
    else if (file->codec)
        write_baked_codes(file->png, file->depth, items, count);
    else
        write_map_normals(file->png, file->depth, items, count);
    file->written += count;
}

void close_writer(writer *file, bool keep) {
    if (keep && file->planes)
        write_exr(file->out, file->planes, file->size);
    if (file->png)
        free_png_writer(file->png);
    if (keep)
        commit_output(file->out);
    else
        discard_output(file->out);
    free(file->planes);
    free(file);
}
