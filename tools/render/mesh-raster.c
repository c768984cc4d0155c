#include "mesh-raster.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tools/base/child.h>
#include <tools/formats/formats.h>

enum { SECONDS = 60 };

typedef struct {
    const char *path;
    bool flip_y;
    int messages;
    mesh_raster *shared;
} raster_job;

static void leave_at_once(void) { _exit(EXIT_BAD_INPUT); }

static void draw_in_child(void *context) {
    const raster_job *job = context;
    /* A reader that stops must not run the parent's handlers, nor name the file's folder. */
    atexit(leave_at_once);
    dup2(job->messages, STDERR_FILENO);
    const char *name = file_name(job->path);
    char *folder = text_of("%.*s.", (int)(name - job->path), job->path);
    if (chdir(folder) != 0)
        refuse(name, "cannot read it: %s", strerror(errno));
    free(folder);

    geometry mesh = load_geometry(format_of(name)->read_mesh, name);
    for (size_t i = 0; job->flip_y && i < mesh.vertex_count; i++)
        mesh.normals[i].y = -mesh.normals[i].y;
    const char *problem = rasterize(&job->shared->drawn, &mesh);
    snprintf(job->shared->problem, sizeof job->shared->problem, "%s", problem ? problem : "");
    free_geometry(&mesh);
}

/* What a reader said as it stopped, or else how the child died. */
static void explain(const raster_job *job, const char *death) {
    char said[4096] = "", *name = printable(file_name(job->path)), *lead = text_of(": %s: ", name);
    const char *cause =
        pread(job->messages, said, sizeof said - 1, 0) > 0 ? strstr(said, lead) : NULL;
    char *problem = job->shared->problem;
    if (cause)
        cause += strlen(lead);
    snprintf(problem, sizeof job->shared->problem, "%s%.*s", cause ? "" : "reading its triangles ",
             (int)strcspn(cause ? cause : death, "\n"), cause ? cause : death);
    free(lead);
    free(name);
}

mesh_raster *rasterize_file(const char *path, bool flip_y) {
    FILE *messages = tmpfile();
    raster_job job = {
        path, flip_y, messages ? fileno(messages) : -1,
        mmap(NULL, sizeof(mesh_raster), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)};
    if (!messages || job.shared == MAP_FAILED)
        stop("cannot start a child process: %s", strerror(errno));
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        strcpy(job.shared->problem, "it is not a regular file, and cannot be read twice");
    } else {
        const child_end end =
            run_child(&(child_job){.work = draw_in_child, .context = &job, .patience = SECONDS});
        if (*end.death)
            explain(&job, end.death);
    }
    fclose(messages);
    return job.shared;
}

void free_mesh_raster(mesh_raster *taken) {
    if (taken)
        munmap(taken, sizeof *taken);
}
