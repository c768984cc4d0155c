#include "formats.h"

#include <string.h>

#include <tools/formats/array/npy.h>
#include <tools/formats/array/raw.h>
#include <tools/formats/image/baked.h>
#include <tools/formats/image/map.h>
#include <tools/formats/text/code-text.h>
#include <tools/formats/text/table.h>

#define RAW_CODES .read_codes = read_raw_codes, .write_codes = &raw_writer
#define IMAGE(reader) .read_image = (reader), .read_normals = read_map_normals
#define MESH(reader) .read_mesh = (reader), .read_normals = read_mesh_normals

static void read_mesh_normals(const normal_source *source, const sink *to) {
    stream_mesh(format_of(source->path)->read_mesh, source, to);
}

static void read_map_normals(const normal_source *source, const sink *to) {
    const image_sink map = open_map(source, to);
    format_of(source->path)->read_image(source, &map);
    close_map(&map);
}

static const file_format formats[] = {
    {".bin", "raw codes; also any extension not listed", IS_RAW | HOLDS_FRAMES, RAW_CODES},
    {".gltf .glb .vrm", "glTF mesh", IS_MESH | HOLDS_FRAMES, MESH(read_gltf)},
    {".obj", "Wavefront mesh", IS_MESH, MESH(read_obj)},
    {".ply", "PLY mesh or point cloud", IS_MESH, MESH(read_ply)},
    {".fbx", "FBX mesh", IS_MESH | HOLDS_FRAMES, MESH(read_fbx)},
    {".stl", "STL mesh", IS_MESH, MESH(read_stl)},
    {".f32", "raw float32 x, y, z", IS_RAW | HOLDS_FRAMES, .read_normals = read_raw_normals,
     .write_normals = &raw_writer},
    {".png", "PNG image", IS_MAP, IMAGE(read_png), .write_normals = &png_map_writer,
     .read_codes = read_baked, .write_codes = &baked_writer, .read_spec = read_png_spec,
     .depths = 8 | 16, .storage = NPK_STORAGE_UNORM},
    {".exr", "OpenEXR image", IS_MAP | HAS_LAYERS, IMAGE(read_exr), .write_normals = &exr_writer},
    {".tga", "TGA image", IS_MAP | MISNAMES_CODES, IMAGE(read_tga), RAW_CODES},
    {".jpg .jpeg", "JPEG image", IS_MAP | MISNAMES_CODES, IMAGE(read_jpeg), RAW_CODES},
    {".tif .tiff", "TIFF image", IS_MAP | MISNAMES_CODES, IMAGE(read_tiff), RAW_CODES},
    {".bmp", "BMP image", IS_MAP | MISNAMES_CODES, IMAGE(read_bmp), RAW_CODES},
    {".psd", "Photoshop image", IS_MAP | MISNAMES_CODES, IMAGE(read_psd), RAW_CODES},
    {".npy", "NumPy array", IS_MAP | HOLDS_FRAMES | MISNAMES_CODES, .read_normals = read_npy,
     .write_normals = &npy_writer, RAW_CODES},
    {".xyz .pts .asc", "text point cloud", IS_TABLE | MISNAMES_CODES,
     .read_normals = read_point_cloud, RAW_CODES},
    {".txt .csv .tsv", "text, one a line; also - for a standard stream", IS_TABLE | HOLDS_FRAMES,
     .read_normals = read_text, .write_normals = &text_writer, .read_codes = read_text_codes,
     .write_codes = &code_text_writer},
    {".dds", "DDS texture", MISNAMES_CODES, RAW_CODES},
    {".ktx .ktx2", "KTX texture", MISNAMES_CODES, RAW_CODES},
    {".basis .astc .pvr .pkm .vtf", "compressed texture", MISNAMES_CODES, RAW_CODES},
    {".webp .gif .hdr .ppm .pfm .avif .jxl", "picture", MISNAMES_CODES, RAW_CODES},
    {".json .npz .zip .gz", "structured file", MISNAMES_CODES, RAW_CODES},
};

static const file_format unlisted = {.traits = IS_RAW | HOLDS_FRAMES, RAW_CODES};
/* Such as /dev/stdin. */
static const file_format bare = {.traits = IS_RAW | IS_TABLE | HOLDS_FRAMES,
                                 .read_normals = read_text,
                                 .write_normals = &text_writer,
                                 RAW_CODES};

const file_format *format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_extension(strcmp(path, "-") == 0 ? ".txt" : path, formats[i].extensions))
            return &formats[i];
    return strchr(basename(path), '.') ? &unlisted : &bare;
}

static bool has_use(const file_format *format, file_use use) {
    return use == READ_NORMALS    ? format->read_normals != NULL
           : use == WRITE_NORMALS ? format->write_normals != NULL
           : use == READ_CODES    ? format->read_codes != NULL
                                  : format->write_codes != NULL;
}

static bool is_advised(const file_format *format, file_use use) {
    return has_use(format, use) && !(use >= READ_CODES && format->traits & MISNAMES_CODES);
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
        if (is_advised(&formats[i], use) && (formats[i].traits & traits) == traits)
            end = stpcpy(stpcpy(end, " "), formats[i].extensions);
    return advised;
}

const file_format *require_format(const char *path, file_use use) {
    const file_format *format = format_of(path);
    if (has_use(format, use))
        return format;
    const char *lead = use >= READ_CODES ? "files of this kind hold normals; "
                       : use == READ_NORMALS && has_extension(path, ".bin")
                           ? "a .bin holds codes, which unpack and transcode read; "
                           : "";
    refuse(path, "%s%s are %s%s files, or as text with the name -", lead,
           use >= READ_CODES ? "codes" : "normals", verb_of(use), advised_for(use, 0).text);
}

void require_frames(const char *path, file_use use) {
    const file_format *format = format_of(path);
    if (!has_use(format, use) ||
        !(format->traits & (HOLDS_FRAMES | (use >= READ_CODES ? MISNAMES_CODES : 0))))
        refuse(path,
               "normpack %s no tangents in files of this kind; %s are %s%s files, or as text "
               "with the name -",
               use & (READ_NORMALS | READ_CODES) ? "finds" : "puts",
               use >= READ_CODES ? "the codes of frames" : "frames", verb_of(use),
               advised_for(use, HOLDS_FRAMES).text);
}

void require_trait(const char *path, file_use use, unsigned trait, const char *flag,
                   bool is_given) {
    if (is_given && !(format_of(path)->traits & trait))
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
            if (is_advised(&formats[i], use))
                printf("  %-21s %s\n", formats[i].extensions, formats[i].name);
    }
}
