#include "formats.h"

#include <ctype.h>
#include <string.h>

#include <tools/formats/array/npy.h>
#include <tools/formats/array/raw.h>
#include <tools/formats/image/baked.h>
#include <tools/formats/image/map.h>
#include <tools/formats/mesh/mesh.h>
#include <tools/formats/text/code-text.h>
#include <tools/formats/text/table.h>

#define RAW_CODES read_raw_codes, &raw_writer
#define NO_CODES NULL, NULL

static const file_format formats[] = {
    {".bin", "raw codes; also any extension not listed", IS_RAW, NULL, NULL, RAW_CODES},
    {".gltf .glb", "glTF mesh", IS_MESH | HOLDS_FRAMES, read_gltf, NULL, NO_CODES},
    {".obj", "Wavefront mesh", IS_MESH, read_obj, NULL, NO_CODES},
    {".ply", "PLY mesh or point cloud", IS_MESH, read_ply, NULL, NO_CODES},
    {".fbx", "FBX mesh", IS_MESH | HOLDS_FRAMES, read_fbx, NULL, NO_CODES},
    {".stl", "STL mesh", IS_MESH, read_stl, NULL, NO_CODES},
    {".f32", "raw float32 x, y, z", IS_RAW | HOLDS_FRAMES, read_raw_normals, &raw_writer, NO_CODES},
    {".png", "PNG image", IS_MAP, read_png_map, &png_map_writer, read_baked, &baked_writer},
    {".exr", "OpenEXR image", IS_MAP | HAS_LAYERS, read_exr, &exr_writer, NO_CODES},
    {".tga", "TGA image", IS_MAP | MISNAMES_CODES, read_tga, NULL, RAW_CODES},
    {".jpg .jpeg", "JPEG image", IS_MAP | MISNAMES_CODES, read_jpeg, NULL, RAW_CODES},
    {".npy", "NumPy array", IS_MAP | HOLDS_FRAMES | MISNAMES_CODES, read_npy, &npy_writer,
     RAW_CODES},
    {".xyz .pts .asc", "text point cloud", MISNAMES_CODES, read_point_cloud, NULL, RAW_CODES},
    {".txt .csv .tsv", "text, one a line; also - for a standard stream", HOLDS_FRAMES, read_text,
     &text_writer, read_text_codes, &code_text_writer},
    {".dds", "DDS texture", MISNAMES_CODES, NULL, NULL, RAW_CODES},
    {".ktx .ktx2", "KTX texture", MISNAMES_CODES, NULL, NULL, RAW_CODES},
    {".basis .astc .pvr .pkm .vtf", "compressed texture", MISNAMES_CODES, NULL, NULL, RAW_CODES},
    {".tif .tiff .bmp .webp .gif .psd .hdr .ppm .pfm .avif .jxl", "picture", MISNAMES_CODES, NULL,
     NULL, RAW_CODES},
    {".json .npz .zip .gz", "structured file", MISNAMES_CODES, NULL, NULL, RAW_CODES},
};

static const file_format unlisted = {NULL, NULL, IS_RAW, NULL, NULL, RAW_CODES};
/* Such as /dev/stdin. */
static const file_format bare = {NULL, NULL, HOLDS_FRAMES, read_text, &text_writer, RAW_CODES};

const file_format *format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_extension(strcmp(path, "-") == 0 ? ".txt" : path, formats[i].extensions))
            return &formats[i];
    return strchr(basename(path), '.') ? &unlisted : &bare;
}

static bool has_use(const file_format *format, file_use use) {
    return use == READ_NORMALS    ? format->read_normals != NULL
           : use == WRITE_NORMALS ? format->write_normals != NULL
                                  : format->read_codes != NULL;
}

static bool is_advised(const file_format *format, file_use use) {
    return has_use(format, use) && !(use == KEEP_CODES && format->traits & MISNAMES_CODES);
}

static const char *const headings[] = {"normals are read from", "normals are written to",
                                       "codes go in"};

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
    const char *lead = use == KEEP_CODES ? "files of this kind hold normals; "
                       : use == READ_NORMALS && has_extension(path, ".bin")
                           ? "a .bin holds codes, which unpack and transcode read; "
                           : "";
    refuse(path, "%s%s%s files, or as text with the name -", lead, headings[use / 2],
           advised_for(use, 0).text);
}

void require_frames(const char *path, file_use use) {
    const file_format *format = format_of(path);
    if (use == KEEP_CODES && format->read_codes == read_baked)
        refuse(path,
               "a baked PNG holds no tangents; the codes of frames go in .bin files, or text");
    if (use != KEEP_CODES && !(has_use(format, use) && format->traits & HOLDS_FRAMES))
        refuse(path,
               "normpack %s no tangents in files of this kind; frames are %s%s files, or as "
               "text with the name -",
               use == READ_NORMALS ? "finds" : "puts",
               use == READ_NORMALS ? "read from" : "written to",
               advised_for(use, HOLDS_FRAMES).text);
}

void print_formats(unsigned uses) {
    for (file_use use = READ_NORMALS; use <= KEEP_CODES; use *= 2) {
        if (!(uses & use))
            continue;
        printf("\n%c%s:\n", toupper((unsigned char)*headings[use / 2]), headings[use / 2] + 1);
        for (size_t i = 0; i < COUNT_OF(formats); i++)
            if (is_advised(&formats[i], use))
                printf("  %-21s %s\n", formats[i].extensions, formats[i].name);
    }
}
