#include <tools/formats/io/writer.h>

#include <stdlib.h>

#include "formats.h"
#include <tools/formats/array/signature.h>

/* No list of extensions is complete, so under an unknown one the old file itself is asked. */
static void protect_other_formats(const output *out, const char *path) {
    const file_start old = start_of_replaced(out);
    const char *format = likely_format(old.bytes, old.size, path);
    if (format)
        refuse(path,
               "it is %s, which raw codes would replace; choose another name, or remove it first",
               format);
}

writer *open_writer(const char *path, const coding *items, unsigned depth) {
    const npk_codec *codec = items->codec;
    const file_use use = codec ? WRITE_CODES : WRITE_NORMALS;
    const file_format *format = require_format(path, use);
    if (items->tangent_bits)
        require_frames(path, use);
    if (depth && !(format->depths & depth))
        refuse(path, "--depth is for PNG images");
    if (!depth)
        depth = codec ? depth_of_codes(path, format, codec) : format->depths & 16;
    output *out = open_output(path, "the output");
    if (codec && !format->extensions)
        protect_other_formats(out, path);
    writer *file = allocate(1, sizeof *file);
    *file = (writer){.format = codec ? format->write_codes : format->write_normals,
                     .path = path,
                     .codec = codec,
                     .item_size = codec ? code_size_of(items) : floats_of(items) * sizeof(float),
                     .depth = depth,
                     .out = out};
    return file;
}

void begin_writing(writer *file, image_size size) {
    file->size = size;
    if (file->format->needs_width && !size.width)
        refuse(file->path, "an image needs a width: read an image, or a raw file with --width");
    if (file->format->begin)
        file->format->begin(file);
}

void write_items(writer *file, const void *items, size_t count) {
    if (file->size.width && file->written + count > (uint64_t)file->size.width * file->size.height)
        refuse(file->path, "its input grew while it was read");
    file->format->write(file, items, count);
    file->written += count;
}

void close_writer(writer *file, bool keep) {
    if (file->format->end)
        file->format->end(file, keep);
    (keep ? commit_output : discard_output)(file->out);
    free(file);
}
