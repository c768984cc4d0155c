#include "image.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/child.h>

void send_texels(const image_sink *to, const void *texels, size_t count, sample_type samples) {
    for (size_t done = 0; done < count; done += LONGEST_RUN)
        to->take(to->context, (const char *)texels + done * texel_size(samples),
                 next_run(count - done));
}

/* A message from the child is its body and then one of these. */
enum { HEADER, TEXELS, PROBLEM };
enum { LARGEST_BODY = 1 << 14 };

typedef struct {
    const risky_image_reader *reader;
    const normal_source *source;
    const image_sink *to;
    image_header header;
} relay;

static void send_message(char kind, const void *body, size_t size) {
    char message[LARGEST_BODY + 1];
    for (size_t done = 0, part; done < size; done += part) {
        part = size - done < LARGEST_BODY ? size - done : LARGEST_BODY;
        memcpy(message, (const char *)body + done, part);
        message[part] = kind;
        send_to_parent(message, part + 1);
    }
}

static void relay_header(void *context, image_header header) {
    ((relay *)context)->header = header;
    send_message(HEADER, &header, sizeof header);
}

static void relay_texels(void *context, const void *texels, size_t count) {
    send_message(TEXELS, texels, count * texel_size(((relay *)context)->header.samples));
}

static void read_in_child(void *context) {
    relay *job = context;
    char *problem = job->reader->read(job->source, &(image_sink){relay_header, relay_texels, job});
    if (problem)
        send_message(PROBLEM, problem, strlen(problem));
    free(problem);
}

static void receive(void *context, const void *message, size_t size) {
    relay *job = context;
    const char *body = message, kind = body[--size];
    if (kind == PROBLEM)
        refuse(job->source->path, "%.*s", (int)size, body);
    if (kind == HEADER) {
        memcpy(&job->header, body, sizeof job->header);
        job->to->begin(job->to->context, job->header);
    } else {
        send_texels(job->to, body, size / texel_size(job->header.samples), job->header.samples);
    }
}

void read_image_in_child(const risky_image_reader *reader, const normal_source *source,
                         const image_sink *to) {
    FILE *file = open_input(source->path);
    const size_t size = require_size(file, source->path, reader->largest_gib);
    close_input(file, source->path);
    if (size >> 24)
        show_progress(0, 100, reader->library); /* which may say nothing until it is done */
    /* Long, because a small file may hold a vast flat image. */
    const double patience = 120 + (double)(size >> 20);
    relay job = {.reader = reader, .source = source, .to = to};
    const child_end end = run_child(&(child_job){read_in_child, receive, &job, patience});
    if (*end.death)
        refuse(source->path, "it is damaged, or too large for the memory (%s %s)", reader->library,
               end.death);
}
