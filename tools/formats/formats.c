#include "formats.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/catalog.h>
#include <tools/formats/array/npy.h>
#include <tools/formats/array/raw.h>
#include <tools/formats/array/signature.h>
#include <tools/formats/image/baked.h>
#include <tools/formats/image/map.h>
#include <tools/formats/text/code-text.h>
#include <tools/formats/text/table.h>
#include <tools/formats/texture/texture-read.h>

#include "recorded.h"

#define RAW_CODES .read_codes = read_raw_codes, .write_codes = &raw_writer
#define IMAGE(reader) .read_image = (reader), .read_normals = read_map_normals
#define MESH(reader) .read_mesh = (reader), .read_normals = read_mesh_normals
#define TEXTURE(kind)                                                                              \
    .container = (kind), .read_normals = read_texture_normals, .read_spec = read_texture_spec

static void read_mesh_normals(const normal_source *source, const sink *to) {
    stream_mesh(format_of(source->path)->read_mesh, source, to);
}

static void read_map_normals(const normal_source *source, const sink *to) {
    const image_sink map = open_map(source, to);
    format_of(source->path)->read_image(source, &map);
    close_map(&map);
}

static char *read_texture_spec(const char *path) {
    const texture_header header = load_texture_header(format_of(path)->container, path);
    return *header.spec ? text_of("%s", header.spec) : NULL;
}

static void read_texture_normals(const normal_source *source, const sink *to) {
    char *spec = source->codec ? NULL : recorded_spec(source->path);
    npk_codec *own = spec && strcmp(spec, PLAIN_SPEC) != 0 ? open_stored_codec(spec) : NULL;
    free(spec);
    read_texture(format_of(source->path)->container, source, own ? own : source->codec, to);
    npk_codec_close(own);
}

static const file_format formats[] = {
    {".bin", "raw codes; also .dat, .oct or any name of no known format", IS_RAW | HOLDS_FRAMES,
     RAW_CODES},
    {".gltf .glb .vrm", "glTF mesh", IS_MESH | HOLDS_FRAMES, MESH(read_gltf)},
    {".obj", "Wavefront mesh", IS_MESH, MESH(read_obj)},
    {".ply", "PLY mesh or point cloud", IS_MESH, MESH(read_ply)},
    {".fbx", "FBX mesh", IS_MESH | HOLDS_FRAMES, MESH(read_fbx)},
    {".stl", "STL mesh", IS_MESH, MESH(read_stl)},
    {".f32", "raw float32 x, y, z", IS_RAW | IS_LIST | HOLDS_FRAMES,
     .read_normals = read_raw_normals, .write_normals = &raw_writer},
    {".png", "PNG image", IS_MAP, IMAGE(read_png), .write_normals = &png_map_writer,
     .read_codes = read_baked, .write_codes = &baked_writer, .read_spec = read_png_spec,
     .depths = 8 | 16, .storage = NPK_STORAGE_UNORM},
    {".exr", "OpenEXR image", IS_MAP | HAS_LAYERS, IMAGE(read_exr), .write_normals = &exr_writer},
    {".tga", "TGA image", IS_MAP | ONCE_RAW, IMAGE(read_tga)},
    {".jpg .jpeg", "JPEG image", IS_MAP | ONCE_RAW, IMAGE(read_jpeg)},
    {".tif .tiff", "TIFF image", IS_MAP | ONCE_RAW, IMAGE(read_tiff)},
    {".bmp", "BMP image", IS_MAP | ONCE_RAW, IMAGE(read_bmp)},
    {".psd", "Photoshop image", IS_MAP | ONCE_RAW, IMAGE(read_psd)},
    {".npy", "NumPy array", IS_MAP | IS_LIST | HOLDS_FRAMES | ONCE_RAW, .read_normals = read_npy,
     .write_normals = &npy_writer, .read_codes = read_npy_codes, .write_codes = &npy_code_writer},
    {".xyz .pts .asc", "text point cloud", IS_TABLE | IS_LIST | ONCE_RAW,
     .read_normals = read_point_cloud},
    {".txt .csv .tsv", "text, one a line; also - for a standard stream",
     IS_TABLE | IS_LIST | HOLDS_FRAMES, .read_normals = read_text, .write_normals = &text_writer,
     .read_codes = read_text_codes, .write_codes = &code_text_writer},
    {".dds", "DDS texture", IS_MAP | HAS_LEVELS | ONCE_RAW, TEXTURE(&dds_container)},
    {".ktx2", "KTX2 texture", IS_MAP | HAS_LEVELS | ONCE_RAW, TEXTURE(&ktx2_container)},
    /* Names that promise what we do not write. */
    {".ktx .basis .astc .pvr .pkm .vtf .crn", "compressed texture", .traits = ONCE_RAW},
    {".webp .gif .hdr .ppm .pgm .pnm .pfm .avif .heic .jxl .jp2 .qoi .ico .svg .psb .xcf .kra .spp "
     ".sbs .sbsar",
     "picture", .traits = ONCE_RAW},
    {".blend .usd .usda .usdc .usdz .dae .abc .3ds .3mf .max .ma .mb .c4d .ztl .x3d .wrl .off .drc "
     ".mtl .vtk .vtp .step .stp .las .laz .e57 .pcd .splat .spz .uasset .unity .prefab .tscn .tres",
     "scene or point cloud", .traits = ONCE_RAW},
    {".c .h .cc .cpp .cxx .hh .hpp .inc .inl .cu .m .mm .cs .rs .go .zig .java .swift .py .js .mjs "
     ".ts .lua .sh .bat .glsl .vert .frag .comp .hlsl .wgsl .metal .shader .cmake .mk",
     "source file", .traits = ONCE_RAW},
    {".json .xml .yaml .yml .toml .ini .html .htm .css .md .pdf .doc .docx .xls .xlsx .ods .ipynb "
     ".npz .mat .h5 .hdf5 .pkl .pt .parquet .safetensors .sqlite",
     "document or data set", .traits = ONCE_RAW},
    {".zip .gz .tgz .tar .bz2 .xz .zst .7z .rar .so .dll .dylib .a .o .lib .exe .wasm .spv",
     "archive or program", .traits = ONCE_RAW},
};

static const file_format unlisted = {.traits = IS_RAW | HOLDS_FRAMES, RAW_CODES};
/* Such as /dev/stdin. */
static const file_format bare = {.traits = IS_RAW | IS_TABLE | IS_LIST | HOLDS_FRAMES,
                                 .read_normals = read_text,
                                 .write_normals = &text_writer,
                                 RAW_CODES};

const file_format *format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_extension(strcmp(path, "-") == 0 ? ".txt" : path, formats[i].extensions))
            return &formats[i];
    return strchr(file_name(path), '.') ? &unlisted : &bare;
}

const file_format *format_for(const char *path, file_use use) {
    const file_format *format = format_of(path);
    if (use != READ_CODES || !(format->traits & ONCE_RAW))
        return format;
    const file_start start = start_of_file(path);
    return start.size && !likely_format(start.bytes, start.size, path) ? &unlisted : format;
}

static bool has_use(const file_format *format, file_use use) {
    return use == READ_NORMALS    ? format->read_normals != NULL
           : use == WRITE_NORMALS ? format->write_normals != NULL
           : use == READ_CODES    ? format->read_codes != NULL
                                  : format->write_codes != NULL;
}

static const char *verb_of(file_use use) {
    return use & (READ_NORMALS | READ_CODES) ? "read from" : "written to";
}

typedef struct {
    char text[400];
} extension_list;

static extension_list advised_for(file_use use, unsigned traits) {
    extension_list advised = {""};
    char *end = advised.text;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_use(&formats[i], use) && (formats[i].traits & traits) == traits)
            end = stpcpy(stpcpy(end, " "), formats[i].extensions);
    return advised;
}

const file_format *require_format(const char *path, file_use use) {
    const file_format *format = format_for(path, use);
    if (has_use(format, use))
        return format;
    const char *lead = format->container   ? "`normpack texture` writes these; "
                       : use >= READ_CODES ? format->read_normals
                                                 ? "files of this kind hold normals; "
                                                 : "its name promises another format; "
                       : use == READ_NORMALS && has_extension(path, ".bin")
                           ? "a .bin holds codes, which unpack and transcode read; "
                           : "";
    refuse(path, "%s%s are %s%s files, or as text with the name -", lead,
           use >= READ_CODES ? "codes" : "normals", verb_of(use), advised_for(use, 0).text);
}

void require_frames(const char *path, file_use use) {
    const file_format *format = format_for(path, use);
    if (!has_use(format, use) || !(format->traits & HOLDS_FRAMES))
        refuse(path,
               "normpack %s no tangents in files of this kind; %s are %s%s files, or as text "
               "with the name -",
               use & (READ_NORMALS | READ_CODES) ? "finds" : "puts",
               use >= READ_CODES ? "the codes of frames" : "frames", verb_of(use),
               advised_for(use, HOLDS_FRAMES).text);
}

void require_trait(const char *path, file_use use, unsigned trait, const char *flag,
                   bool is_given) {
    if (is_given && !(format_for(path, use)->traits & trait))
        refuse(path, "--%s is for%s files", flag, advised_for(use, trait).text);
}

unsigned depth_of_codes(const char *path, const file_format *format, const npk_codec *codec) {
    const unsigned size = (unsigned)npk_codec_code_size(codec), depth = 4 * size;
    if (format->depths && (size % 2 || !(format->depths & depth)))
        refuse(path, "a %s holds codes of 2 %s, but those of %s take %u", format->name,
               format->depths & 16 ? "or 4 bytes (bits=16 or 32)" : "bytes (bits=16)",
               npk_codec_spec(codec), size);
    return format->depths ? depth : 0;
}

void print_formats(unsigned uses) {
    for (file_use use = READ_NORMALS; use <= WRITE_CODES; use *= 2) {
        if (!(uses & use))
            continue;
        printf("\n%s are %s:\n", use >= READ_CODES ? "Codes" : "Normals", verb_of(use));
        for (size_t i = 0; i < COUNT_OF(formats); i++)
            if (has_use(&formats[i], use))
                printf("  %-21s %s\n", formats[i].extensions, formats[i].name);
    }
}
