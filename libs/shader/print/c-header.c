/* What a C header needs around its formula: types, the functions that C lacks, and the public ones.
 */
#include <string.h>

#include "print.h"

/* `$` is the prefix, and `@` what goes in front of a function. A helper may need earlier ones. */
static const struct {
    const char *name, *needs, *text;
} helpers[] = {
    {"bits", "",
     "@ uint32_t $bits(float value) {\n    uint32_t bits;\n    memcpy(&bits, &value, sizeof "
     "bits);\n    return bits;\n}\n"},
    {"from_bits", "",
     "@ float $from_bits(uint32_t bits) {\n    float value;\n    memcpy(&value, &bits, sizeof "
     "value);\n    return value;\n}\n"},
    {"int_bits", "bits", "@ int32_t $int_bits(float value) { return (int32_t)$bits(value); }\n"},
    {"from_int_bits", "from_bits",
     "@ float $from_int_bits(int32_t bits) { return $from_bits((uint32_t)bits); }\n"},
    /* Not fmaf(a, b, -0.0f): clang makes a product of it, and gcc loses its zero's sign. */
    {"mul", "",
     "// A product that is rounded, even where the compiler would fuse it with a sum.\n"
     "@ float $mul(float a, float b) {\n"
     "#if defined(__CUDA_ARCH__)\n"
     "    return __fmul_rn(a, b);\n"
     "#elif (defined(__SSE2__) && !defined(__FMA__) && !defined(__FMA4__)) || defined(__wasm__)\n"
     "    return a * b;\n"
     "#else\n"
     "    return copysignf(a * b + 0.0f, a * b);\n"
     "#endif\n"
     "}\n"},
    {"select", "bits from_bits",
     "// Without a branch, which normals would mispredict.\n"
     "@ float $select(bool condition, float yes, float no) {\n"
     "#if defined(__CUDA_ARCH__)\n"
     "    return condition ? yes : no;\n"
     "#else\n"
     "    const uint32_t mask = 0u - (uint32_t)condition;\n"
     "    return $from_bits(($bits(yes) & mask) | ($bits(no) & ~mask));\n"
     "#endif\n"
     "}\n"},
    {"negate_if", "bits from_bits",
     "@ float $negate_if(bool condition, float a) {\n"
     "    return $from_bits($bits(a) ^ (uint32_t)condition << 31);\n"
     "}\n"},
    {"min", "", "@ float $min(float a, float b) { return a < b ? a : b; }\n"},
    {"max", "", "@ float $max(float a, float b) { return a > b ? a : b; }\n"},
    {"clamp", "min max",
     "@ float $clamp(float a, float low, float high) {\n    return $min($max(a, low), high);\n}\n"},
    {"fract", "", "@ float $fract(float a) { return a - floorf(a); }\n"},
    {"mix", "mul",
     "@ float $mix(float a, float b, float t) {\n    return $mul(a, 1.0f - t) + $mul(b, t);\n}\n"},
    {"sign", "", "@ float $sign(float a) { return (float)((a > 0.0f) - (a < 0.0f)); }\n"},
    {"step", "", "@ float $step(float edge, float a) { return a < edge ? 0.0f : 1.0f; }\n"},
    {"iabs", "",
     "@ int32_t $iabs(int32_t a) { return a < 0 ? (int32_t)(0u - (uint32_t)a) : a; }\n"},
    {"imin", "", "@ int32_t $imin(int32_t a, int32_t b) { return a < b ? a : b; }\n"},
    {"imax", "", "@ int32_t $imax(int32_t a, int32_t b) { return a > b ? a : b; }\n"},
    {"iclamp", "imin imax",
     "@ int32_t $iclamp(int32_t a, int32_t low, int32_t high) {\n    return $imin($imax(a, low), "
     "high);\n}\n"},
    {"umin", "", "@ uint32_t $umin(uint32_t a, uint32_t b) { return a < b ? a : b; }\n"},
    {"umax", "", "@ uint32_t $umax(uint32_t a, uint32_t b) { return a > b ? a : b; }\n"},
    {"uclamp", "umin umax",
     "@ uint32_t $uclamp(uint32_t a, uint32_t low, uint32_t high) {\n    return $umin($umax(a, "
     "low), high);\n}\n"},
    /* Both sides of a ?: may be worked out, so as on a GPU, nothing may trap. */
    {"idiv", "",
     "@ int32_t $idiv(int32_t a, int32_t b) { return b ? (int32_t)((int64_t)a / b) : 0; }\n"},
    {"irem", "", "@ int32_t $irem(int32_t a, int32_t b) { return b && b != -1 ? a % b : 0; }\n"},
    {"udiv", "", "@ uint32_t $udiv(uint32_t a, uint32_t b) { return b ? a / b : 0u; }\n"},
    {"urem", "", "@ uint32_t $urem(uint32_t a, uint32_t b) { return b ? a % b : 0u; }\n"},
    {"within", "",
     "@ int32_t $within(int32_t i, int32_t length) { return i >= 0 && i < length ? i : 0; }\n"},
};
enum { HELPER_COUNT = sizeof helpers / sizeof *helpers };

static uint64_t constructor_bit(data_type type) {
    return (uint64_t)1 << (HELPER_COUNT + 3 * (type.base - BASE_INT) + type.size - 2);
}

const char *npks_c_helper(printer *p, const char *name) {
    for (size_t i = 0; i < HELPER_COUNT; i++)
        p->helpers |= (uint64_t)(strcmp(helpers[i].name, name) == 0) << i;
    if (strncmp(name, "make_", 5) == 0) {
        npks_c_type(p, npks_type_named(name + 5));
        p->helpers |= constructor_bit(npks_type_named(name + 5));
    }
    return npks_text(p->u, "%s%s", p->prefix, name);
}

static void note_shape(printer *p, data_type type) {
    bool is_known = is_scalar(type);
    for (size_t i = 0; i < p->shape_count; i++)
        is_known |= same_type(p->shapes[i], type);
    if (is_known)
        return;
    data_type *all = npks_grow(p->u, p->shapes, p->shape_count, sizeof type);
    if (!all)
        return;
    all[p->shape_count++] = type;
    p->shapes = all;
}

const char *npks_c_type(printer *p, data_type type) {
    const data_type element = type_of(type.base, type.size);
    const char *name = npks_type_name(p->u, element);
    note_shape(p, element);
    note_shape(p, type);
    if (type.length)
        return npks_text(p->u, "%sarray_of_%u_%s", p->prefix, type.length, name);
    if (type.size > 1)
        return npks_text(p->u, "%s%s", p->prefix, name);
    return is_integer(type) ? npks_text(p->u, "%s32_t", name) : name;
}

const char *npks_c_inline(printer *p) { return npks_text(p->u, "%sINLINE", p->prefix); }

static void add_filled(printer *p, npks_buffer *to, const char *text) {
    for (; *text; text++) {
        const char *filling = *text == '$' ? p->prefix : *text == '@' ? npks_c_inline(p) : NULL;
        npks_add_span(to, filling ? filling : text, filling ? strlen(filling) : 1);
    }
}

static void add_constructor(printer *p, data_type type) {
    const char *name = npks_c_type(p, type), *part = npks_c_type(p, type_of(type.base, 1));
    npks_buffer *to = &p->u->text;
    add_filled(p, to, npks_text(p->u, "@ %s $make_%s(", name, npks_type_name(p->u, type)));
    for (uint32_t i = 0; i < type.size; i++)
        npks_add(to, "%s%s %c", i ? ", " : "", part, "xyzw"[i]);
    npks_add(to, ") {\n    const %s made = {%.*s};\n    return made;\n}\n\n", name,
             (int)(3 * type.size - 2), "x, y, z, w");
}

void npks_c_preamble(printer *p) {
    npks_buffer *to = &p->u->text;
    add_filled(
        p, to,
        "#include <math.h>\n#include <stdbool.h>\n#include <stdint.h>\n#include <string.h>\n\n"
        "#if defined(__CUDACC__)\n#define $PUBLIC static __host__ __device__ __forceinline__\n"
        "#define @ $PUBLIC\n"
        "#elif defined(__GNUC__)\n#define $PUBLIC static inline __attribute__((unused))\n"
        "#define @ $PUBLIC __attribute__((always_inline))\n"
        "#else\n#define $PUBLIC static inline\n#define @ $PUBLIC\n#endif\n\n");
    for (size_t i = 0; i < p->shape_count; i++) {
        const data_type type = p->shapes[i];
        const char *part = npks_c_type(p, type_of(type.base, type.length ? type.size : 1));
        const char *members = type.length
                                  ? npks_text(p->u, "at[%u]", type.length)
                                  : npks_text(p->u, "%.*s", (int)(3 * type.size - 2), "x, y, z, w");
        npks_add(to, "typedef struct { %s %s; } %s;\n", part, members, npks_c_type(p, type));
    }
    npks_add(to, "\n");
    for (size_t i = 0; i < p->shape_count; i++)
        if (is_vector(p->shapes[i]) && p->helpers & constructor_bit(p->shapes[i]))
            add_constructor(p, p->shapes[i]);
    for (size_t i = HELPER_COUNT; i--;)
        for (size_t k = 0; p->helpers >> i & 1 && k < i; k++)
            p->helpers |= (uint64_t)npks_is_among(helpers[k].name, helpers[i].needs) << k;
    for (size_t i = 0; i < HELPER_COUNT; i++)
        if (p->helpers >> i & 1)
            add_filled(p, to, npks_text(p->u, "%s\n", helpers[i].text));
}

/* Statements that call `function` on the array `from`, and store its result in the array `into`. */
static void add_call(printer *p, const symbol *function, const char *from, const char *into) {
    npks_buffer *to = &p->u->body;
    const data_type given = function->parameters[0]->type, result = function->type;
    if (is_vector(given)) {
        npks_add(to, "    const %s given = {", npks_c_type(p, given));
        for (uint32_t i = 0; i < given.size; i++)
            npks_add(to, "%s[%u]%s", from, i, i + 1 < given.size ? ", " : "};\n");
        from = "given";
    }
    if (!into) {
        npks_add(to, "    return %s(%s);\n}\n", function->printed, from);
        return;
    }
    npks_add(to, "    const %s result = %s(%s);\n", npks_c_type(p, result), function->printed,
             from);
    npks_add(to, "    %s[0] = result.x;\n    %s[1] = result.y;\n    %s[2] = %s;\n}\n", into, into,
             into, result.size == 3 ? "result.z" : "0.0f");
}

/* Inlining is not forced here: gcc may then refuse a call through a pointer. */
void npks_c_codec_calls(printer *p, const symbol *pack, const symbol *unpack) {
    add_filled(p, &p->u->body, "\n$PUBLIC uint32_t $pack(const float normal[3]) {\n");
    add_call(p, pack, "normal", NULL);
    add_filled(p, &p->u->body, "\n$PUBLIC void $unpack(uint32_t code, float normal[3]) {\n");
    add_call(p, unpack, "code", "normal");
}

void npks_c_texture_call(printer *p, const symbol *decoder) {
    add_filled(p, &p->u->body,
               "\n$PUBLIC void $from_texture(const float texel[4], float normal[3]) {\n");
    add_call(p, decoder, "texel", "normal");
}

void npks_c_spare_calls(printer *p, uint32_t code, uint32_t mask) {
    add_filled(
        p, &p->u->body,
        npks_text(p->u,
                  "\n$PUBLIC uint32_t $spare_code(void) { return 0x%Xu; }\n"
                  "$PUBLIC int $is_spare(uint32_t code) { return (code & 0x%Xu) == 0x%Xu; }\n",
                  code, mask, code));
}

void npks_c_frame_calls(printer *p, const symbol *pack, const symbol *unpack) {
    add_filled(
        p, &p->u->body,
        npks_text(
            p->u,
            "\n$PUBLIC uint32_t $pack_frame(const float normal[3], const float tangent[4]) {\n"
            "    const $vec3 n = {normal[0], normal[1], normal[2]};\n"
            "    const $vec4 t = {tangent[0], tangent[1], tangent[2], tangent[3]};\n"
            "    return %s(n, t);\n}\n"
            "\n$PUBLIC void $unpack_frame(uint32_t code, float normal[3], float tangent[4]) {\n"
            "    $vec3 n;\n    $vec4 t;\n    %s(code, &n, &t);\n"
            "    normal[0] = n.x;\n    normal[1] = n.y;\n    normal[2] = n.z;\n"
            "    tangent[0] = t.x;\n    tangent[1] = t.y;\n    tangent[2] = t.z;\n"
            "    tangent[3] = t.w;\n}\n",
            pack->printed, unpack->printed));
}

void npks_c_formula_calls(printer *p, const symbol *encode, const symbol *decode) {
    npks_buffer *to = &p->u->body;
    npks_add(to, "\nenum { %scomponent_count = %u };\n", p->prefix, encode->type.size);
    add_filled(p, to, "\n@ void $to_components(const float normal[3], float components[3]) {\n");
    add_call(p, encode, "normal", "components");
    add_filled(p, to, "\n@ void $from_components(const float components[3], float normal[3]) {\n");
    add_call(p, decode, "components", "normal");
}
