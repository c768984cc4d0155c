/* A libFuzzer harness for the mesh reader that READER names. A reader stops the command on bad
 * input, so exit becomes a jump here, and what the reader holds is listed for release. */
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <jansson.h>

#include <tools/base/protect.h>
#include <tools/formats/gltf/gltf.h>
#include <tools/formats/mesh/assimp.h>

#ifndef READER
#define READER read_gltf
#endif

enum { MOST_HELD = 1 << 14, MOST_BYTES = 1 << 22 };

static jmp_buf stopped;
static struct {
    void *thing;
    bool is_file;
} held[MOST_HELD];
static size_t held_count;
static uint64_t normals, parts_end;

static void require(bool condition) {
    if (!condition)
        abort();
}

static void *hold(void *thing, bool is_file) {
    require(held_count < MOST_HELD);
    held[held_count].thing = thing;
    held[held_count].is_file = is_file;
    held_count += thing != NULL;
    return thing;
}

static void let_go(const void *thing) {
    for (size_t i = held_count; i--;)
        if (held[i].thing == thing) {
            held[i] = held[--held_count];
            return;
        }
}

/* The sources under test are compiled with these in place of libc's. */
_Noreturn void fuzz_exit(int status) { longjmp(stopped, status); }

void *fuzz_calloc(size_t count, size_t size) {
    return count > MOST_BYTES / size ? NULL : hold(calloc(count, size), false);
}

void *fuzz_realloc(void *memory, size_t size) {
    let_go(memory);
    return hold(realloc(memory, size), false);
}

int fuzz_vasprintf(char **text, const char *format, va_list arguments) {
    const int length = vasprintf(text, format, arguments);
    hold(*text, false);
    return length;
}

void fuzz_free(void *memory) {
    let_go(memory);
    free(memory);
}

FILE *fuzz_fopen(const char *path, const char *mode) { return hold(fopen(path, mode), true); }

int fuzz_fclose(FILE *file) {
    let_go(file);
    return fclose(file);
}

/* No name in the input may reach a real file. */
void protect_input(const char *path, const char *role) { require(path && role); }
void protect_referred(const char *referrer, const char *name, const char *role) {
    require(referrer && name && role);
}
char *referred_path(const char *referrer, const char *name) {
    require(referrer && name);
    return text_of("%s", "");
}

/* These are a library's work, in a child process. */
void import_with_assimp(mesh_model *mesh, const char *fbx, size_t size) {
    require(mesh && !fbx && size);
    fuzz_exit(EXIT_BAD_INPUT);
}
mesh_arrays read_draco(gltf_file *gltf, const json_t *primitive, const mesh_model *mesh) {
    require(gltf && primitive && mesh);
    fuzz_exit(EXIT_BAD_INPUT);
}

/* This would load a plugin. */
mesh_arrays read_frames(gltf_file *gltf, const json_t *primitive, const mesh_model *mesh) {
    require(mesh && locate_codes(gltf, direction_accessor(gltf, primitive, NORMALS)).stride >= 4);
    fuzz_exit(EXIT_BAD_INPUT);
}

static void *json_memory(size_t size) { return hold(malloc(size), false); }

static void begin(void *context, image_size size) { require(!context && !size.width); }

static void take(void *context, void *items, size_t count) {
    require(!context && items && count >= 1 && count <= LONGEST_RUN);
    normals += count;
}

static void take_part(void *context, const mesh_part *part) {
    require(!context && part->first <= parts_end);
    if (part->first + part->count > parts_end)
        parts_end = part->first + part->count;
}

enum { SCENE_ORDER, FILE_ORDER, FRAMES, FRAMES_IN_FILE_ORDER, GEOMETRY, WAYS };

static void read_as(const char *path, int way) {
    if (way == GEOMETRY) {
        geometry kept = load_geometry(READER, path);
        for (size_t i = 0; i < kept.placement_count; i++)
            require(kept.placements[i].shown.first + kept.placements[i].shown.count <=
                    kept.triangle_count);
        free_geometry(&kept);
        return;
    }
    stream_mesh(READER,
                &(normal_source){.path = path,
                                 .floats = way >= FRAMES ? FRAME_FLOATS : NORMAL_FLOATS,
                                 .file_order = way % 2,
                                 .take_part = take_part},
                &(sink){begin, take, NULL});
}

static void read_once(const char *path, int way) {
    normals = parts_end = 0;
    if (!setjmp(stopped)) {
        read_as(path, way);
        require(!held_count && parts_end == normals); /* the parts cover the normals exactly */
    }
    while (held_count--)
        held[held_count].is_file ? (void)fclose(held[held_count].thing)
                                 : free(held[held_count].thing);
    held_count = 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    json_set_alloc_funcs(json_memory, fuzz_free);
    const int file = memfd_create("mesh", 0);
    require(write(file, data, size) == (ssize_t)size);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    for (int way = 0; way < WAYS; way++)
        read_once(path, way);
    close(file);
    return 0;
}
