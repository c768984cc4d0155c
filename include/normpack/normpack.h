/* The normpack host API: open a registry, open a codec from it by name, pack and unpack.
 *
 *     npk_registry *registry;
 *     npk_codec *codec;
 *     npk_error error;
 *     if (npk_registry_open(&registry, NULL, &error) != NPK_OK ||
 *         npk_codec_open(&codec, registry, "oct:bits=16", &error) != NPK_OK)
 *         return complain(error.message);
 *     npk_pack(codec, codes, 0, normals, 0, count, NULL);
 *
 * Any number of threads may share a registry or a codec, until one closes it. The library has no
 * mutable globals and never prints, forks or exits. Results do not depend on the locale or the
 * floating-point state, and both are left as they were. A pointer returned by a handle lives as
 * long as the handle. A call that returns no status takes NULL only where it says so. On Windows,
 * paths are UTF-8.
 */
#ifndef NORMPACK_NORMPACK_H
#define NORMPACK_NORMPACK_H

#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Only the build of a DLL defines NPK_API_EXPORTS; its users need define nothing. */
#if defined(_WIN32) && defined(NPK_API_EXPORTS)
#define NPK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define NPK_API __attribute__((visibility("default")))
#else
#define NPK_API
#endif

/* The release of this header. Later ones only add to it. */
#define NPK_VERSION_MAJOR 1
#define NPK_VERSION_MINOR 2

/* Later releases may add statuses: treat any but NPK_OK as a failure. */
typedef int32_t npk_status;
#define NPK_OK 0
#define NPK_ERROR_ARGUMENT 1 /* a NULL pointer, or a bad stride or alignment */
#define NPK_ERROR_MEMORY 2
#define NPK_ERROR_CONFIG 3 /* the INI file or the environment */
#define NPK_ERROR_SPEC 4   /* an unknown codec, or a bad or refused option */
#define NPK_ERROR_PLUGIN 5 /* a plugin that does not load, or breaks the ABI */

/* Why a call failed; written only then. The caller owns it; wherever one is taken, NULL will do.
 * The message has no control characters, ends in "..." if cut, and quotes paths as they are, which
 * need not be UTF-8. Its wording may change in any release. */
typedef struct npk_error {
    npk_status status;
    uint32_t line;      /* in the INI file; 0 if no line is to blame */
    char message[1016]; /* one line for a person: what, where and what would be right */
} npk_error;

/* What the guard met. Zero it first; each call adds to it. Indices count through all the calls,
 * and mean something only where their count is not 0. Threads do not share a tally. */
typedef struct npk_tally {
    uint64_t count;   /* normals seen */
    uint64_t invalid; /* zero, NaN or infinite; packed as the facing axis */
    uint64_t first_invalid;
    uint64_t out_of_domain; /* packed by the formula and clamped: their error may be large */
    uint64_t first_out_of_domain;
    uint64_t reserved[11]; /* frame.h has the first two */
} npk_tally;

typedef struct npk_registry npk_registry;
typedef struct npk_codec npk_codec;

/* The library's release, such as "1.1.0". */
NPK_API const char *npk_version(void);

/* The NPK_ISA_* that this machine and build can run. */
NPK_API uint32_t npk_isas(void);

/* The name of one NPK_ISA_*, as $NORMPACK_ISA spells it; NULL for any other value. */
NPK_API const char *npk_isa_name(uint32_t isa);

/* ---- The registry: the names that can be opened -----------------------------------------------
 */

/* Parses an INI file and loads nothing. With `ini_path` NULL the file is $NORMPACK_CONFIG, else the
 * installed one. $NORMPACK_ISA forces an instruction set. A setuid or setgid program ignores both
 * variables. On failure *registry is NULL, as is the handle of every call that opens one. */
NPK_API npk_status npk_registry_open(npk_registry **registry, const char *ini_path,
                                     npk_error *error);

/* A library built without INI files needs this flag, and one built without the loader takes only
 * `linked` plugins. Asking for what was left out is NPK_ERROR_CONFIG or NPK_ERROR_PLUGIN. */
#define NPK_REGISTRY_NO_INI 0x1u

/* Zero it, set `size` to its sizeof, then set what you need. */
typedef struct npk_registry_options {
    uint32_t size;
    uint32_t flags;       /* NPK_REGISTRY_*; any other bit is NPK_ERROR_ARGUMENT */
    const char *ini_path; /* as for npk_registry_open */
    /* A plugin file to load now; each of its codecs becomes an entry under its own name. */
    const char *plugin_path;
    /* Plugins linked into the program (see NPK_DECLARE_PLUGIN), ended by NULL. Each codec becomes
     * an entry likewise. The first of a name wins, and the INI comes first. The array is copied. */
    const npk_plugin *const *linked;
    /* The NPK_ISA_* allowed besides scalar; the best that the machine has is used. 0 leaves the
     * choice to $NORMPACK_ISA and the machine. */
    uint32_t isas;
} npk_registry_options;

NPK_API npk_status npk_registry_open_with(npk_registry **registry,
                                          const npk_registry_options *options, npk_error *error);

/* Opens a new registry as `old` was opened, from the files as they are now. `old` and all open
 * codecs are untouched and keep their code; close `old` when no thread needs it. Fails if the INI
 * is bad, or if a spec that has been opened no longer opens, while its entry is still listed. A
 * rebuilt plugin is picked up only with `hot_reload = true` under [normpack]. */
NPK_API npk_status npk_registry_reload(npk_registry **fresh, const npk_registry *old,
                                       npk_error *error);

/* Codecs opened from the registry stay usable. NULL does nothing. */
NPK_API void npk_registry_close(npk_registry *registry);

/* The entries, in the INI's order. They never change. Past the last, name and plugin are NULL. */
NPK_API size_t npk_registry_count(const npk_registry *registry);
NPK_API const char *npk_registry_name(const npk_registry *registry, size_t index);
/* The absolute path of the entry's plugin; NULL if it is linked in, or the section names none. */
NPK_API const char *npk_registry_plugin(const npk_registry *registry, size_t index);

/* Loads the plugin behind a spec and tells what its codec offers, without opening it. Of the spec's
 * options only `version` matters. *scheme lives as long as the registry. */
NPK_API npk_status npk_registry_describe(const npk_scheme **scheme, npk_registry *registry,
                                         const char *spec, npk_error *error);

/* ---- Codecs -----------------------------------------------------------------------------------
 */

/* Opens NAME[:key=value,...], such as "oct:bits=24,precise=true". NAME is an entry, whose plugin
 * loads now; the options override its INI section. A spec can never name a file.
 *
 *   bits     the total for one normal, 8 to 32, as the codec allows
 *   storage  snorm, unorm or half (which implies 32 bits), as the codec allows
 *   precise  true tries the surrounding codes and keeps the nearest; the decoder is the same
 *   facing   +x, -x, +y, -y, +z or -z: where most normals point
 *   version  the format version; the default is the codec's first
 *
 * A spec that gives all of version, bits, precise and facing is canonical: NAME is then the codec's
 * own name, whichever section provides it, and no section's options apply. If the section
 * of that name does not provide it, the entries are loaded in order until one does. */
NPK_API npk_status npk_codec_open(npk_codec **codec, npk_registry *registry, const char *spec,
                                  npk_error *error);

/* NULL does nothing. */
NPK_API void npk_codec_close(npk_codec *codec);

/* Bytes in one code: 1 to 4. */
NPK_API size_t npk_codec_code_size(const npk_codec *codec);

/* The canonical spec, with every option. Store it beside the codes: it means the same under any
 * INI that has the codec. */
NPK_API const char *npk_codec_spec(const npk_codec *codec);

/* The axis of `facing`: 0, 1 or 2 for x, y or z. Its sign is npk_request.facing. Since 1.1. */
NPK_API uint32_t npk_codec_axis(const npk_codec *codec);

/* The domain as the host sees it: the normals whose coordinate on that axis is from *z_min to
 * *z_max. */
NPK_API void npk_codec_domain(const npk_codec *codec, float *z_min, float *z_max);

/* What the codec offers; the options in force; and its layout and claims, with the defaults filled
 * in. plugin.h describes all three. Their functions and state are not the host's to use. */
NPK_API const npk_scheme *npk_codec_scheme(const npk_codec *codec);
NPK_API const npk_request *npk_codec_request(const npk_codec *codec);
NPK_API const npk_instance *npk_codec_instance(const npk_codec *codec);

/* The extension with this NPK_EXTENSION_* id, or NULL. */
NPK_API const void *npk_codec_extension(const npk_codec *codec, const char *id);

/* ---- Batches -----------------------------------------------------------------------------------
 *
 * A normal is three floats. Strides are in bytes, and 0 means tightly packed. Codes need no
 * alignment; floats and their strides need a float's. Buffers may interleave, but elements may not
 * overlap. No byte outside an element is written, and none past the last element is read. These
 * calls allocate nothing. Their one failure is NPK_ERROR_ARGUMENT, before any write. */

/* Normals of any length are normalized. Bad ones are counted in `tally`, which may be NULL, and do
 * not fail the call. Unused bits of a code are zero. */
NPK_API npk_status npk_pack(const npk_codec *codec, void *codes, size_t code_stride,
                            const float *normals, size_t normal_stride, size_t count,
                            npk_tally *tally);

/* Every code gives a finite unit vector. Unused bits are ignored. */
NPK_API npk_status npk_unpack(const npk_codec *codec, float *normals, size_t normal_stride,
                              const void *codes, size_t code_stride, size_t count);

/* Some codecs have a spare code, which npk_pack never writes, to mean "no normal" in a cleared
 * target or at a point without one. Every snorm and half form has one. Returns 1 and sets *code if
 * this codec does, and else 0. `code` may be NULL. Since 1.2. */
NPK_API int npk_codec_spare_code(const npk_codec *codec, uint32_t *code);

/* As npk_pack and npk_unpack, but an invalid normal packs as the spare code, and that unpacks as
 * (0, 0, 0). They fail with NPK_ERROR_ARGUMENT if the codec has none. Since 1.2. */
NPK_API npk_status npk_pack_with_spare(const npk_codec *codec, void *codes, size_t code_stride,
                                       const float *normals, size_t normal_stride, size_t count,
                                       npk_tally *tally);
NPK_API npk_status npk_unpack_with_spare(const npk_codec *codec, float *normals,
                                         size_t normal_stride, const void *codes,
                                         size_t code_stride, size_t count);

/* Packing without quantizing: an element is npk_instance.components floats. Decoding reads NaN as
 * 0 and an infinity as the largest float. */
NPK_API npk_status npk_encode(const npk_codec *codec, float *components, size_t component_stride,
                              const float *normals, size_t normal_stride, size_t count,
                              npk_tally *tally);
NPK_API npk_status npk_decode(const npk_codec *codec, float *normals, size_t normal_stride,
                              const float *components, size_t component_stride, size_t count);

#ifdef __cplusplus
}
#endif

#endif
