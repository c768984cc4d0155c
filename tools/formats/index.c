#include "index.h"

#include <stdlib.h>
#include <string.h>

#include "recorded.h"
#include <tools/base/protect.h>
#include <tools/formats/io/coding.h>

void add_to_index(void *context, const mesh_part *part) {
    code_index *index = context;
    if (!index->parts)
        index->parts = json_array();
    json_t *entry = json_pack(
        "{sI,sI,so,so*,sI,sI,so*}", "mesh", (json_int_t)part->mesh, "primitive",
        (json_int_t)part->primitive, "name", json_text(part->name ? part->name : ""), "material",
        part->material ? json_text(part->material) : NULL, "first", (json_int_t)part->first,
        "count", (json_int_t)part->count, "tangents", part->lacks_tangents ? json_false() : NULL);
    if (json_array_append_new(index->parts, entry) != 0)
        stop("out of memory");
}

output *open_index(const char *path) {
    return open_output_of_kind(path, "the index to write", "*{*\"code_size\"*:*");
}

void write_index(output *out, const code_index *index) {
    const image_size size = index->size;
    json_t *root =
        json_pack("{ss,so*,sI,sI,so*,so*,so}", "spec", index->spec, "tangent_bits",
                  index->tangent_bits ? json_integer(index->tangent_bits) : NULL, "code_size",
                  (json_int_t)index->code_size, "count", (json_int_t)index->count, "width",
                  size.width ? json_integer(size.width) : NULL, "height",
                  size.width ? json_integer(size.height) : NULL, "parts",
                  index->parts ? json_incref(index->parts) : json_array());
    if (!root)
        stop("out of memory");
    json_dumpf(root, output_stream(out), JSON_INDENT(2));
    write_output(out, "\n", 1);
    json_decref(root);
}

code_index read_index(const char *path) {
    const file_contents file = load_input(path, 1);
    protect_input(path, "the index that is read");
    json_error_t error;
    json_t *root = json_loads(file.bytes + (strncmp(file.bytes, "\uFEFF", 3) ? 0 : 3), 0, &error);
    free(file.bytes);
    if (!root)
        refuse(path, "line %d: an index is JSON in UTF-8, and this is not: %s", error.line,
               error.text);
    const char *spec;
    json_int_t code_size, count, width = 0, height = 0, tangent_bits = 0;
    json_t *parts = NULL;
    if (json_unpack_ex(root, &error, 0, "{ss,s?I,sI,sI,s?I,s?I,s?O}", "spec", &spec, "tangent_bits",
                       &tangent_bits, "code_size", &code_size, "count", &count, "width", &width,
                       "height", &height, "parts", &parts) != 0)
        refuse(path, "it is not an index as pack --index writes it: %s", error.text);
    require_plain_spec(path, spec);
    if (code_size < 1 || code_size > 4 || count < 1)
        refuse(path, "its code_size must be from 1 to 4, and its count at least 1");
    if (tangent_bits && (tangent_bits < NPK_TANGENT_BITS_MIN || tangent_bits > MOST_TANGENT_BITS))
        refuse(path, "its tangent_bits must be from %d to %d", NPK_TANGENT_BITS_MIN,
               MOST_TANGENT_BITS);
    if (width || height)
        refuse_for(path, size_problem(width, height));
    if (width && width * height != count)
        refuse(path, "its count is not its width times its height");
    const code_index index = {path,
                              text_of("%s", spec),
                              (uint32_t)tangent_bits,
                              (size_t)code_size,
                              (uint64_t)count,
                              {(uint32_t)width, (uint32_t)height},
                              parts};
    json_decref(root);
    return index;
}

void free_index(code_index *index) {
    free(index->spec);
    json_decref(index->parts);
}
