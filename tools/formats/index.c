#include "index.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "recorded.h"
#include <tools/base/protect.h>

#define INDEX_PATTERN "{*\"code_size\"*\"count\"*\"parts\"*"
#define DIGEST_PREFIX "fnv1a64:"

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
    return open_output_of_kind(path, "the index to write", INDEX_PATTERN);
}

bool is_index(const char *path) {
    if (has_extension(path, ".json"))
        return true;
    const file_start start = start_of_file(path);
    return begins_as(&start, INDEX_PATTERN);
}

void write_index(output *out, const code_index *index) {
    const image_size size = index->size;
    json_t *root =
        json_pack("{ss,so*,so*,sI,sI,so,so*,so*,so}", "spec", index->spec,                        //
                  "tangent_bits", index->tangent_bits ? json_integer(index->tangent_bits) : NULL, //
                  "spare_code", index->uses_spare ? json_integer(index->spare_code) : NULL,       //
                  "code_size", (json_int_t)index->code_size, "count", (json_int_t)index->count,   //
                  "digest", json_sprintf(DIGEST_PREFIX "%016" PRIx64, index->digest),             //
                  "width", size.width ? json_integer(size.width) : NULL,                          //
                  "height", size.width ? json_integer(size.height) : NULL,                        //
                  "parts", index->parts ? json_incref(index->parts) : json_array());
    if (!root)
        stop("out of memory");
    json_dumpf(root, output_stream(out), JSON_INDENT(2));
    write_output(out, "\n", 1);
    json_decref(root);
}

/* 0 if a key that is not required is absent. JSON does not tell 2 from 2.0. */
static int64_t number_at(const json_t *root, const char *path, const char *key, bool is_required,
                         int64_t low, int64_t high) {
    const json_t *value = json_object_get(root, key);
    const double number = json_number_value(value);
    if ((value || is_required) && (!json_is_number(value) || number != floor(number) ||
                                   number < (double)low || number > (double)high))
        refuse(path, "its %s must be from %" PRId64 " to %" PRId64 ", as a whole number", key, low,
               high);
    return (int64_t)number;
}

static uint64_t digest_from(const char *path, const char *text) {
    const size_t prefix = strlen(DIGEST_PREFIX), digits = 16;
    if (!text || strlen(text) != prefix + digits || strncmp(text, DIGEST_PREFIX, prefix) != 0 ||
        strspn(text + prefix, "0123456789abcdefABCDEF") != digits)
        refuse(path, "its digest must be " DIGEST_PREFIX " and 16 hexadecimal digits");
    return strtoull(text + prefix, NULL, 16);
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
    const char *spec = json_string_value(json_object_get(root, "spec"));
    if (!spec)
        refuse(path, "it has no spec, so it is not an index as pack --index writes it");
    require_plain_spec(path, spec);
    const json_t *digest = json_object_get(root, "digest");
    const code_index index = {
        .path = path,
        .spec = text_of("%s", spec),
        .tangent_bits = (uint32_t)number_at(root, path, "tangent_bits", false, NPK_TANGENT_BITS_MIN,
                                            MOST_TANGENT_BITS),
        .code_size = (size_t)number_at(root, path, "code_size", true, 1, 4),
        .count = (uint64_t)number_at(root, path, "count", true, 1, INT64_C(1) << 53),
        .uses_spare = json_object_get(root, "spare_code") != NULL,
        .has_digest = digest != NULL,
        .spare_code = (uint32_t)number_at(root, path, "spare_code", false, 0, UINT32_MAX),
        .digest = digest ? digest_from(path, json_string_value(digest)) : 0,
        .size = {(uint32_t)number_at(root, path, "width", false, 1, LONGEST_SIDE),
                 (uint32_t)number_at(root, path, "height", false, 1, LONGEST_SIDE)},
        .parts = json_incref(json_object_get(root, "parts"))};
    const image_size size = index.size;
    if (size.width || size.height)
        refuse_for(path, size_problem(size.width, size.height));
    if (size.width && (uint64_t)size.width * size.height != index.count)
        refuse(path, "its count is not its width times its height");
    json_decref(root);
    return index;
}

coding open_index_coding(const code_index *index, const char *given, const char *flag,
                         uint32_t tangent_bits) {
    const char *path = index->path;
    if (tangent_bits && !index->tangent_bits)
        refuse(path, "it is the index of normals without tangents; leave --tangent-bits out");
    if (tangent_bits && tangent_bits != index->tangent_bits)
        refuse(path, "--tangent-bits %u contradicts the index's own, %u; leave it out",
               tangent_bits, index->tangent_bits);
    coding codes = open_coding(open_recorded_codec(path, "the index's", index->spec, given, flag),
                               index->tangent_bits);
    if (code_size_of(&codes) != index->code_size)
        refuse(path, "its code_size is %zu, but the %s of %s take %zu bytes", index->code_size,
               codes.frame ? "frames" : "codes", index->spec, code_size_of(&codes));
    if (index->uses_spare && find_spare_code(&codes, &index->spare_code, 1) != 0)
        refuse(path, "its spare_code is not that of %s", index->spec);
    codes.uses_spare = index->uses_spare;
    return codes;
}

void require_indexed_codes(const code_index *index, const char *path, uint64_t count,
                           uint64_t digest) {
    if (count != index->count)
        refuse(path, "it has %" PRIu64 " codes, but %s is the index of %" PRIu64, count,
               index->path, index->count);
    if (index->has_digest && digest != index->digest)
        refuse(path,
               "%s is the index of other codes, so one of the two is stale: pack again with "
               "--index. If you changed the codes yourself, remove its \"digest\"",
               index->path);
}

void free_index(code_index *index) {
    free(index->spec);
    json_decref(index->parts);
}
