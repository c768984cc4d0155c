#include "isolate.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <tests/conformance/child.h>

typedef enum { BEGIN, NORMALS, PROBLEM } packet_kind;

typedef struct {
    packet_kind kind;
    union {
        image_size size;
        normal normals[LONGEST_RUN];
        char problem[4096];
    };
} packet;

#define PACKET_HEAD offsetof(packet, normals)

typedef struct {
    const risky_reader *reader;
    const sink *to;
    FILE *file;
    size_t size;
} relay;

static void send_packet(packet_kind kind, const void *body, size_t size) {
    packet sent;
    sent.kind = kind;
    memcpy(sent.normals, body, size);
    send_to_parent(&sent, PACKET_HEAD + size);
}

static void send_size(void *context, image_size size) {
    (void)context;
    send_packet(BEGIN, &size, sizeof size);
}

static void send_normals(void *context, void *normals, size_t count) {
    (void)context;
    send_packet(NORMALS, normals, count * sizeof(normal));
}

static void read_in_child(void *context) {
    const relay *job = context;
    const file_contents file = {allocate(job->size + 2, 1), job->size};
    char *problem =
        fread(file.bytes, 1, file.size, job->file) == file.size
            ? job->reader->read(job->reader->context, file, &(sink){send_size, send_normals, NULL})
            : text_of("cannot read it: %s", ferror(job->file) ? strerror(errno) : "it shrank");
    if (problem)
        send_packet(PROBLEM, problem, strnlen(problem, sizeof((packet *)0)->problem));
    free(problem);
    free(file.bytes);
}

static void receive(void *context, const void *message, size_t size) {
    const relay *job = context;
    packet got;
    memcpy(&got, message, size);
    size -= PACKET_HEAD;
    if (got.kind == BEGIN)
        job->to->begin(job->to->context, got.size);
    else if (got.kind == NORMALS)
        job->to->take(job->to->context, got.normals, size / sizeof(normal));
    else
        refuse(job->reader->path, "%.*s", (int)size, got.problem);
}

void read_isolated(const risky_reader *reader, const sink *to) {
    FILE *file = open_input(reader->path);
    const int64_t size = size_of_input(file);
    if (size <= 0)
        refuse(reader->path, size ? "this format needs a regular file" : "it is empty");
    if (size > reader->largest_gib << 30)
        refuse(reader->path, "it has %" PRId64 " bytes; the limit is %" PRId64 " GiB", size,
               reader->largest_gib);
    const double patience = reader->seconds + (double)(size >> 20);
    const child_end end = run_child(
        &(child_job){read_in_child, receive, &(relay){reader, to, file, (size_t)size}, patience});
    if (*end.death)
        refuse(reader->path, "it is damaged, or too large for the memory (%s %s)", reader->library,
               end.death);
    close_input(file, reader->path);
}
