/* The normpack plugin ABI. Self-contained; valid C99 and C++. A plugin does not link the library.
 *
 *           core            plugin       plugin or core     core
 * pack    load, guard  -->  encode  -->  quantize     -->   store
 * unpack  store        <--  decode  <--  dequantize   <--   load
 *
 * A plugin fills in an npk_scheme and names it in NPK_PLUGIN. The core owns strides, tails, bad
 * input, mirroring and the `precise` search, so a plugin is its formula and little else.
 *
 * These rules bind a plugin in every form and on every path, also where it refuses or memory runs
 * out. `normpack check` holds it to them.
 *
 * THE HOST'S PROCESS. Loading leaves the floating-point modes alone, so never link with
 * -ffast-math. A plugin exports only npk_plugin_entry. It prints nothing on stdout, and nothing on
 * stderr. It never exits, aborts or hangs. It leaves the process's state as it was: locale,
 * environment, random seed, signals, directory, limits, threads and child processes. It stays
 * within the memory that it has allocated, and reads none that it has not set. Unloading frees
 * whatever it still holds.
 *
 * ANY CODEC, whatever it claims, comes far nearer than a constant answer would. Its errors are
 * those of its cells: axes, poles and seams are no worse than their neighbours, and no gap lies
 * between two branches of its formula. It rounds to nearest, and repacking a decoded normal soon
 * stops moving it. Each width, storage and option has an effect.
 *
 * THE CORE'S ARITHMETIC is part of every format. All of it is IEEE float32, rounded to nearest
 * even, with denormals and without fused multiply-adds.
 *
 * Facing. Before the guard, a normal becomes (y, z, x) if the spec's `facing` is along x, and
 * (z, x, y) if along y. Then, if that facing's sign is not the scheme's, the last coordinate
 * changes sign. Both are undone after decode, so a plugin always works in its own frame.
 *
 * Guard, for each normal alone. Let s = (x*x + y*y) + z*z and m = max(|x|, |y|, |z|).
 *   1. If m is 0, or a coordinate is NaN or infinite: the facing axis, counted as invalid.
 *   2. If |s - 1| <= 2^-20: passed on bit for bit.
 *   3. Otherwise multiplied by 2^100 if m < 2^-50, or by 2^-90 if m > 2^50; then each coordinate
 *      is divided by the square root of the new s. NPK_CLAIM_ANY_LENGTH skips that division.
 *   A normal outside the domain is counted, and encoded like any other.
 *
 * The standard quantizer gives each component b = bits / components bits, the first component
 * lowest. NaN counts as 0. With c the component clamped to [-1, 1]:
 *   snorm  M = 2^(b-1) - 1   q = round(c * M), two's complement    back: max(q * (1/M), -1)
 *   unorm  M = 2^b - 1       q = round((c * 0.5 + 0.5) * M)        back: (2q - M) * (1/M)
 *   half   the nearest IEEE half, not clamped to [-1, 1]; infinities are written and read as
 *          +-65504, and NaN is read as 0.
 * With `precise`, each component may also take the next code on its other side (the higher one if
 * it sits on a code; for half, the larger magnitude). Candidate k takes the other code for the
 * components whose bit is set in k. The lowest k whose decoded vector is at the least squared
 * distance, (dx*dx + dy*dy) + dz*dz, from the normal wins.
 *
 * GROWTH. A struct that starts with `size` may grow at its end and is reached only by pointer.
 * Whoever allocates it sets `size` to its sizeof. Members past `size` count as zero, and zero means
 * the older behaviour; test for a member newer than this ABI version with NPK_HAS. So a plugin
 * writes nothing past an older core's `size`, and takes a newer core's larger structs and blocks.
 * Other structs never change.
 */
#ifndef NORMPACK_PLUGIN_H
#define NORMPACK_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define NPK_EXTERN_C extern "C"
#else
#define NPK_EXTERN_C
#endif

#if defined(__cplusplus) || defined(_MSC_VER)
#define NPK_RESTRICT __restrict
#else
#define NPK_RESTRICT restrict
#endif

#if defined(_WIN32)
#define NPK_EXPORT NPK_EXTERN_C __declspec(dllexport)
#elif defined(__GNUC__)
#define NPK_EXPORT NPK_EXTERN_C __attribute__((visibility("default")))
#else
#define NPK_EXPORT NPK_EXTERN_C
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The core refuses a plugin with any other. Growth never changes it: a plugin that needs a newer
 * member of npk_request or npk_instance tests for it with NPK_HAS, and refuses to open. */
#define NPK_ABI_VERSION 1u

#define NPK_HAS(type, pointer, member)                                                             \
    ((pointer)->size >= offsetof(type, member) + sizeof((pointer)->member))

/* Names of codecs, options and choices: 1 to this many ASCII letters, digits, '_' and '-'.
 * Letter case never matters. */
#define NPK_NAME_MAX 48

/* Instruction sets, as bits of a mask. */
#define NPK_ISA_SCALAR 0x01u
#define NPK_ISA_SSE2 0x02u
#define NPK_ISA_AVX2 0x04u   /* and FMA */
#define NPK_ISA_AVX512 0x08u /* F, DQ, BW and VL */
#define NPK_ISA_NEON 0x10u
#define NPK_ISA_SIMD128 0x20u /* WebAssembly's */

/* Storages, as bits of a mask. */
#define NPK_STORAGE_SNORM 0x1u
#define NPK_STORAGE_UNORM 0x2u
#define NPK_STORAGE_HALF 0x4u /* two components; needs NPK_WIDTH(32) */
#define NPK_STORAGE_ALL (NPK_STORAGE_SNORM | NPK_STORAGE_UNORM | NPK_STORAGE_HALF)

/* Widths, as bits of a mask. A width is the total precision of one normal, from 8 to 32 bits. */
#define NPK_WIDTH(bits) ((uint64_t)1 << (bits))
#define NPK_WIDTHS_EVEN UINT64_C(0x155555500)

/* ---- Block functions ----------------------------------------------------------------------------
 *
 * Each array holds one coordinate of `count` items, is 64-byte aligned and overlaps no other.
 * `count` is a multiple of 16, at most npk_request.block_size; every item is valid. Write every
 * item of every output, nothing outside the block, and no input. A codec with two components
 * ignores `w`.
 *
 * Block functions are pure: an item's result depends on that item and `state` alone. They do not
 * allocate or throw, do no I/O, and keep the floating-point state, which is the default one. They
 * write to no global, thread-local or not, and not to `state`. They read nothing outside the block,
 * and use at most 64 KiB of stack. Many threads call them at once. */

typedef struct npk_encoder {
    uint32_t size;
    /* Unit normals to finite components, inside the domain or not. What the guard passes counts as
     * unit, so a coordinate may be just beyond 1. The standard snorm and unorm storages keep the
     * range [-1, 1]. */
    void (*encode)(const void *state, size_t count, const float *NPK_RESTRICT x,
                   const float *NPK_RESTRICT y, const float *NPK_RESTRICT z, float *NPK_RESTRICT u,
                   float *NPK_RESTRICT v, float *NPK_RESTRICT w);
} npk_encoder;

typedef struct npk_decoder {
    uint32_t size;
    /* Any finite components, however large, to normals of length 1 +- 1e-6. */
    void (*decode)(const void *state, size_t count, const float *NPK_RESTRICT u,
                   const float *NPK_RESTRICT v, const float *NPK_RESTRICT w, float *NPK_RESTRICT x,
                   float *NPK_RESTRICT y, float *NPK_RESTRICT z);
} npk_decoder;

/* Replaces the standard quantizer. If npk_request.precise is set, it searches the surrounding
 * codes for the one whose decoded vector is nearest, or `open` refuses. `precise` changes neither
 * the layout nor what a code means. */
typedef struct npk_quantizer {
    uint32_t size;
    /* Components to codes, with no bit set outside the layout. x, y and z are what encode saw. */
    void (*quantize)(const void *state, size_t count, const float *NPK_RESTRICT x,
                     const float *NPK_RESTRICT y, const float *NPK_RESTRICT z,
                     const float *NPK_RESTRICT u, const float *NPK_RESTRICT v,
                     const float *NPK_RESTRICT w, uint32_t *NPK_RESTRICT codes);
    /* Any codes within the layout, even ones never written, to finite components. */
    void (*dequantize)(const void *state, size_t count, const uint32_t *NPK_RESTRICT codes,
                       float *NPK_RESTRICT u, float *NPK_RESTRICT v, float *NPK_RESTRICT w);
} npk_quantizer;

/* ---- Opening ----------------------------------------------------------------------------------
 */

/* What the host asks for. The core has checked it against the npk_scheme. It stays valid, at the
 * same address, until after `close`.
 *
 * A plugin uses no instruction set but those allowed, whatever the processor has, and runs on any
 * processor that has them; scalar is the architecture's baseline. Layout, domain and the meaning of
 * codes are the same on each. No code depends on `facing`, since the core turns and mirrors. */
typedef struct npk_request {
    uint32_t size;
    uint32_t bits;
    uint32_t storage;      /* one NPK_STORAGE_*; 0 if the scheme lists none */
    uint32_t precise;      /* 0 or 1 */
    int32_t facing;        /* +1 or -1, for information */
    uint32_t isas;         /* the instruction sets allowed; always has NPK_ISA_SCALAR */
    uint32_t block_size;   /* the largest `count` of any block */
    const double *options; /* the value of each of npk_scheme.options, in order */
} npk_request;

#define NPK_FIELD_SNORM 1u /* two's complement, read as a fraction in [-1, 1] */
#define NPK_FIELD_UNORM 2u /* unsigned, read as a fraction in [0, 1] */
#define NPK_FIELD_HALF 3u
#define NPK_FIELD_INT 4u  /* a two's complement integer */
#define NPK_FIELD_UINT 5u /* an unsigned integer, such as an index */

/* A run of bits in a code. Codes are stored little-endian. A field reads as its type says, and the
 * two lowest snorm values both mean -1. The fields hold no more precision than `bits`. */
typedef struct npk_field {
    uint8_t shift;
    uint8_t width;
    uint8_t type; /* NPK_FIELD_* */
} npk_field;

/* The six axes come back exactly, as far as they are in the domain. */
#define NPK_CLAIM_EXACT_AXES 0x01u
/* Codes and decoded floats are the same on every machine, instruction set and compiler. That rules
 * out estimates such as rsqrtps, and the C library's inexact functions, such as sinf. */
#define NPK_CLAIM_SAME_BITS 0x02u
/* Encode and quantize take a vector of any length from 2^-50 to 2^51. The core still normalizes
 * when it needs to: for a domain smaller than the sphere, and for its own `precise` search. */
#define NPK_CLAIM_ANY_LENGTH 0x04u
/* A blend of the stored fields of two nearby normals decodes to a normal near both: throughout the
 * domain, or only in the hemisphere that the codec faces. The first implies the second. */
#define NPK_CLAIM_FILTERABLE 0x08u
#define NPK_CLAIM_FILTERABLE_FRONT 0x10u
/* The codes are another program's format, which knows no `facing`: advice never turns the codec. */
#define NPK_CLAIM_FOREIGN_FORMAT 0x20u

/* Flaws kept in order to match someone else's format. Declared, they are warnings, not failures. */
#define NPK_FLAW_TRUNCATES 0x1u /* rounds down, not to nearest */
#define NPK_FLAW_DRIFTS 0x2u    /* repacking a decoded normal keeps moving it */

/* An open codec. The core zeroes it and sets `size`; `open` fills in what it needs. Whatever it
 * points to stays valid and unchanged until `close`. Instances never disturb each other. */
typedef struct npk_instance {
    uint32_t size;
    uint32_t isa; /* the one that the block functions use; 0 means NPK_ISA_SCALAR */
    void *state;  /* passed to the functions below; read-only once open returns */

    const npk_encoder *encoder;     /* required */
    const npk_decoder *decoder;     /* required */
    const npk_quantizer *quantizer; /* NULL: the standard one */
    /* Returns the extension with this NPK_EXTENSION_* id, or NULL for any that it lacks or does
     * not know. May itself be NULL. Any thread may call it. It and an extension's functions give
     * the same answer each time, leak nothing, and share globals only as `open` may. */
    const void *(*extension)(const void *state, const char *id);
    uint32_t components; /* 2 or 3; 0 means 2 */

    /* The layout. With the standard quantizer the core fills it in. */
    uint32_t code_size;   /* 1 to 4 bytes; 0 means the fewest that hold `bits` */
    uint32_t field_count; /* 0 means opaque: the lowest `bits` bits, in no stated form */
    npk_field fields[4];

    /* The claims, which `normpack check` holds the codec to. */
    uint32_t claims; /* NPK_CLAIM_* */
    uint32_t flaws;  /* NPK_FLAW_* */
    /* The domain: the normals with z_min <= z <= z_max in the scheme's own frame. It includes the
     * facing axis, and the codes reach all of it. Both 0 means the whole sphere. */
    float z_min;
    float z_max;
    /* No round trip in the domain errs by more; 0 means unclaimed. A claim of over twice the
     * largest error earns a warning. */
    double max_error_deg;

    /* Since 1.2, so test for them with NPK_HAS. A spare code stands for "no normal": it lies within
     * the layout, and packing never writes it, for any input. If the standard quantizer is used and
     * `open` names none, the core does: the most negative level in each snorm field, or infinity in
     * each half. Like the other codes, it never changes within a version. */
    uint32_t has_spare_code; /* 0 or 1 */
    uint32_t spare_code;
} npk_instance;

/* ---- Describing -------------------------------------------------------------------------------
 */

#define NPK_OPTION_BOOL 1u   /* 0 or 1 */
#define NPK_OPTION_INT 2u    /* a whole number from minimum to maximum */
#define NPK_OPTION_REAL 3u   /* a number from minimum to maximum */
#define NPK_OPTION_CHOICE 4u /* an index into choices */

#define NPK_OPTIONS_MAX 24

/* An option of the scheme's own. The core parses it and refuses values out of range. Its name may
 * not be plugin, codec, version, bits, storage, precise or facing. */
typedef struct npk_option {
    uint32_t size;
    uint32_t type; /* NPK_OPTION_* */
    const char *name;
    const char *help;     /* one line of UTF-8 */
    double default_value; /* finite */
    double minimum;
    double maximum;
    const char *const *choices; /* distinct names, ended by NULL */
} npk_option;

/* What `open` returns when an allocation fails. The host gets NPK_ERROR_MEMORY. */
#define NPK_OUT_OF_MEMORY "out of memory"

/* A codec before it is opened. Name, version and options fix its bytes for good: a change to what
 * codes mean is a second npk_scheme with a higher version, and defaults never change. */
typedef struct npk_scheme {
    uint32_t size;
    uint32_t version; /* from 1 */
    const char *name;
    const char *description; /* one line of UTF-8 */
    uint64_t widths;         /* NPK_WIDTH of each that it offers */
    uint32_t default_bits;
    /* NPK_STORAGE_* of each that it offers; the lowest is the default. 0, for a codec with its own
     * quantizer, means that the `storage` option does not apply. */
    uint32_t storages;
    int32_t facing;                   /* +1 or -1: the z axis that most normals point along */
    const npk_option *const *options; /* ended by NULL; may be NULL */

    /* Fills in `instance` and returns NULL, or frees what it allocated and returns the reason for
     * refusing, as a static string. Many threads may open and close at once, so a write to a global
     * needs a lock or an atomic operation. It returns within a quarter of a second. Results depend
     * on the request alone, and not on the locale, environment, date, files, addresses or random
     * seed. */
    const char *(*open)(const npk_request *request, npk_instance *instance);
    /* Releases all that `open` took, for an instance that opened. May be NULL. */
    void (*close)(void *state);
} npk_scheme;

typedef struct npk_plugin {
    uint32_t abi_version; /* NPK_ABI_VERSION */
    uint32_t size;
    const npk_scheme *const *schemes; /* ended by NULL */
} npk_plugin;

/* NPK_PLUGIN(id, &scheme, ...) defines the plugin's one exported symbol, npk_plugin_entry. Compiled
 * with -DNPK_LINKED it defines npk_plugin_<id> instead, so that a program can link many plugins;
 * the program declares each with NPK_DECLARE_PLUGIN(id). */
#define NPK_DECLARE_PLUGIN(id) NPK_EXTERN_C const npk_plugin *npk_plugin_##id(void)
#ifdef NPK_LINKED
#define NPK_PLUGIN_FUNCTION(id) NPK_DECLARE_PLUGIN(id)
#else
#define NPK_PLUGIN_FUNCTION(id) NPK_EXPORT const npk_plugin *npk_plugin_entry(void)
#endif
#define NPK_PLUGIN(id, ...)                                                                        \
    NPK_PLUGIN_FUNCTION(id) {                                                                      \
        static const npk_scheme *const npk_schemes[] = {__VA_ARGS__, NULL};                        \
        static const npk_plugin npk_self = {NPK_ABI_VERSION, sizeof(npk_plugin), npk_schemes};     \
        return &npk_self;                                                                          \
    }                                                                                              \
    NPK_PLUGIN_FUNCTION(id)

/* ---- Extension: golden vectors, which pin a format ---------------------------------------------
 *
 * `normpack check --write-golden FILE` writes C that defines `static const npk_golden golden`. Each
 * row applies to the spec that its `options` make, so one table serves every instance. Every row
 * must hold: bit for bit under NPK_CLAIM_SAME_BITS, and else within 0.0002 degrees. */
#define NPK_EXTENSION_GOLDEN "npk.golden/1"

typedef struct npk_golden_vector {
    const char *options; /* such as "version=1,bits=16" */
    float normal[3];
    uint32_t code;
    float decoded[3];
} npk_golden_vector;

/* A hash of the codes and decoded floats of a fixed set of inputs. Needs NPK_CLAIM_SAME_BITS. */
typedef struct npk_golden_digest {
    const char *options;
    uint64_t digest;
} npk_golden_digest;

typedef struct npk_golden {
    uint32_t size;
    const npk_golden_vector *vectors; /* ended by a row whose options are NULL */
    const npk_golden_digest *digests; /* likewise; may be NULL */
} npk_golden;

#ifdef __cplusplus
}
#endif

#endif
