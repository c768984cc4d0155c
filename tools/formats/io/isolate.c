#include "isolate.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/child.h>

#include <tools/base/protect.h>

typedef enum { BEGIN, NORMALS, PART, TEXTURE, PROBLEM } packet_kind;

typedef struct {
    mesh_part part; /* whose pointers only tell whether there are names */
    char name[1024], material[1024];
} part_packet;

typedef struct {
    packet_kind kind;
    union {
        image_size size;
        normal normals[LONGEST_RUN];
        part_packet part;
        char text[4096];
    };
} packet;

#define PACKET_HEAD offsetof(packet, normals)

typedef struct {
    const risky_reader *reader;
    const normal_source *source;
    file_contents file;
    const sink *to;
} relay;

static void send_packet(packet_kind kind, const void *body, size_t size) {
    packet sent;
    sent.kind = kind;
    memcpy(sent.normals, body, size);
    send_to_parent(&sent, PACKET_HEAD + size);
}

static void send_text(packet_kind kind, const char *text) {
    send_packet(kind, text, strnlen(text, sizeof((packet *)0)->text - 1));
}

void send_texture_name(const char *name) { send_text(TEXTURE, name); }

static void send_size(void *context, image_size size) {
    (void)context;
    send_packet(BEGIN, &size, sizeof size);
}

/* A run of frames takes several packets. */
static void send_items(void *context, void *items, size_t count) {
    const size_t size = item_size(((const normal_source *)context)->frames);
    const size_t most = LONGEST_RUN * sizeof(normal) / size;
    for (size_t done = 0; done < count; done += most)
        send_packet(NORMALS, (char *)items + done * size,
                    (count - done < most ? count - done : most) * size);
}

static void relay_part(void *context, const mesh_part *part) {
    (void)context;
    part_packet sent = {.part = *part};
    snprintf(sent.name, sizeof sent.name, "%s", part->name ? part->name : "");
    snprintf(sent.material, sizeof sent.material, "%s", part->material ? part->material : "");
    send_packet(PART, &sent, sizeof sent);
}

static void read_in_child(void *context) {
    const relay *job = context;
    normal_source source = *job->source;
    source.take_part = relay_part;
    char *problem = job->reader->read(&source, job->file, &(sink){send_size, send_items, &source});
    if (problem)
        send_text(PROBLEM, problem);
    free(problem);
}

static void receive(void *context, const void *message, size_t size) {
    const relay *job = context;
    packet got;
    memcpy(&got, message, size);
    size -= PACKET_HEAD;
    if (got.kind == BEGIN) {
        job->to->begin(job->to->context, got.size);
    } else if (got.kind == NORMALS) {
        job->to->take(job->to->context, got.normals, size / item_size(job->source->frames));
    } else if (got.kind == PART) {
        got.part.part.name = got.part.name;
        got.part.part.material = got.part.part.material ? got.part.material : NULL;
        send_part(job->source, &got.part.part);
    } else {
        got.text[size] = '\0';
        if (got.kind == PROBLEM)
            refuse(job->source->path, "%s", got.text);
        protect_referred(job->source->path, got.text, "a texture of the input");
    }
}

void decode_isolated(const risky_reader *reader, const normal_source *source, file_contents bytes,
                     const sink *to) {
    const double patience = reader->seconds + (double)(bytes.size >> 20);
    if (bytes.size >> 24)
        show_progress(0, 100, reader->library); /* which says nothing until it is done */
    const child_end end = run_child(
        &(child_job){read_in_child, receive, &(relay){reader, source, bytes, to}, patience});
    if (*end.death)
        refuse(source->path, "it is damaged, or too large for the memory (%s %s)", reader->library,
               end.death);
}

void read_isolated(const risky_reader *reader, const normal_source *source, const sink *to) {
    const file_contents file = load_input(source->path, reader->largest_gib);
    decode_isolated(reader, source, file, to);
    free(file.bytes);
}
