#include "relay.h"

#include <stdlib.h>
#include <string.h>

#include <tools/base/child.h>

enum { SECONDS = 20, MESSAGE_SIZE = 1 << 14 };

typedef struct {
    void (*work)(const void *job);
    const void *job;
    block_list list;
    size_t size, filled; /* of the last block */
} relay;

void send_block(const void *bytes, size_t size) {
    size = bytes ? size : 0;
    send_to_parent(&size, sizeof size);
    for (size_t at = 0; at < size; at += MESSAGE_SIZE)
        send_to_parent((const char *)bytes + at,
                       size - at < MESSAGE_SIZE ? size - at : MESSAGE_SIZE);
}

void send_string(const char *text) { send_block(text, text ? strlen(text) + 1 : 0); }

void send_arrays(const mesh_arrays *arrays) {
    send_block(arrays, sizeof *arrays);
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++)
        send_block(arrays->values[which], arrays->count * axes_of(which) * sizeof(float));
    send_block(arrays->triangles, arrays->triangle_count * sizeof(triangle));
}

void *take_block(block_list *list) {
    return list->taken < list->count ? list->blocks[list->taken++] : NULL;
}

mesh_arrays take_arrays(block_list *list) {
    mesh_arrays *sent = take_block(list), arrays = *sent;
    free(sent);
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++)
        arrays.values[which] = take_block(list);
    arrays.triangles = take_block(list);
    return arrays;
}

static void work_in_child(void *context) {
    const relay *link = context;
    link->work(link->job);
}

static void receive(void *context, const void *message, size_t size) {
    relay *link = context;
    block_list *list = &link->list;
    if (link->filled < link->size) {
        memcpy((char *)list->blocks[list->count - 1] + link->filled, message, size);
        link->filled += size;
        return;
    }
    memcpy(&link->size, message, sizeof link->size);
    link->filled = 0;
    list->blocks = grow(list->blocks, list->count, sizeof *list->blocks);
    list->blocks[list->count++] = link->size ? allocate(link->size, 1) : NULL;
}

block_list run_library(const char *library, const char *path, size_t input_size,
                       void (*work)(const void *job), const void *job) {
    if (input_size >> 24)
        show_progress(0, 100, library); /* which says nothing until it is done */
    relay link = {.work = work, .job = job};
    const child_end end = run_child(&(child_job){.work = work_in_child,
                                                 .receive = receive,
                                                 .context = &link,
                                                 .patience = SECONDS + (double)(input_size >> 20)});
    if (*end.death)
        refuse(path, "it is damaged, or too large for the memory (%s %s)", library, end.death);
    return link.list;
}
