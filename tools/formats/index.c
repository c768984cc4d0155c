#include "index.h"

#include <inttypes.h>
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

static uint64_t digest_from(const char *path, const char *text) {
    const size_t prefix = strlen(DIGEST_PREFIX), digits = 16;
    if (strlen(text) != prefix + digits || strncmp(text, DIGEST_PREFIX, prefix) != 0 ||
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
    const char *spec, *digest = NULL;
    json_int_t code_size, count, width = 0, height = 0, tangent_bits = 0, spare_code = -1;
    json_t *parts = NULL;
    if (json_unpack_ex(root, &error, 0, "{ss,s?s,s?I,s?I,sI,sI,s?I,s?I,s?O}", "spec", &spec,
                       "digest", &digest, "spare_code", &spare_code, "tangent_bits", &tangent_bits,
                       "code_size", &code_size, "count", &count, "width", &width, "height", &height,
                       "parts", &parts) != 0)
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
    const code_index index = {.path = path,
                              .spec = text_of("%s", spec),
                              .tangent_bits = (uint32_t)tangent_bits,
                              .code_size = (size_t)code_size,
                              .count = (uint64_t)count,
                              .uses_spare = spare_code != -1,
                              .has_digest = digest != NULL,
                              .spare_code = (uint32_t)spare_code,
                              .digest = digest ? digest_from(path, digest) : 0,
                              .size = {(uint32_t)width, (uint32_t)height},
                              .parts = parts};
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
    if (index->uses_spare && !count_spare_codes(&codes, &index->spare_code, 1))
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
