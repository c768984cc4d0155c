#include "normals.h"

#include <stdlib.h>
#include <string.h>

#include "exr.h"
#include "map.h"
#include "mesh.h"
#include "raw.h"
#include "table.h"

static void read_text(const char *path, const sink *to) {
    FILE *file = open_input(path);
    char *problem = read_table(file, path, to);
    close_input(file, path);
    refuse_for(path, problem);
}

void read_normals(const normal_source *source, const sink *to) {
    const char *path = source->path;
    const file_kind kind = kind_of(path);
    if ((source->layer || source->range) && kind != KIND_EXR)
        refuse(path, "--layer and --range are for EXR images");
    if (source->width && kind != KIND_F32)
        refuse(path, "--width is for raw files, such as .f32");
    switch (kind) {
    case KIND_TEXT:
    case KIND_BARE:
        read_text(path, to);
        break;
    case KIND_F32:
        read_raw(path, sizeof(normal), "a normal (three float32)", source->width, to);
        break;
    case KIND_PNG:
        read_normal_map(path, to);
        break;
    case KIND_EXR:
        read_exr(source, to);
        break;
    case KIND_MESH:
        read_mesh(path, to);
        break;
    case KIND_BIN:
        refuse(path, "a .bin holds codes, which unpack and transcode read; name raw normals .f32");
    case KIND_UNKNOWN:
        close_input(open_input(path), path);
        refuse(path, "normals are read from .gltf, .glb, .obj, .ply, .fbx, .stl, .png, .exr, .f32, "
                     ".txt, .csv and .tsv files, or as text from the standard input (-)");
    }
}

typedef struct {
    normal_set set;
    size_t room;
} collector;

static void make_room(collector *all, size_t room) {
    all->set.normals = resize(all->set.normals, room, sizeof(normal));
    all->room = room;
}

static void begin_collecting(void *context, image_size size) {
    collector *all = context;
    all->set.size = size;
    make_room(all, size.width ? (size_t)size.width * size.height : LONGEST_RUN);
}

static void collect(void *context, void *normals, size_t count) {
    collector *all = context;
    if (all->set.count + count > all->room)
        make_room(all, 2 * all->room + count);
    memcpy(all->set.normals + all->set.count, normals, count * sizeof(normal));
    all->set.count += count;
}

normal_set load_normals(const normal_source *source) {
    collector all = {0};
    read_normals(source, &(sink){begin_collecting, collect, &all});
    return all.set;
}
