#include "unit.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct chunk {
    struct chunk *next;
    size_t size, used;
    char bytes[];
};

void npks_refuse(unit *u, const char *format, ...) {
    if (failed(u))
        return;
    char what[400], where[48] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    if (u->blamed.line)
        snprintf(where, sizeof where, u->is_file ? ":%u:%u" : ", line %u, column %u",
                 u->blamed.line, u->blamed.column);
    u->status = npks_fail(u->error, NPK_ERROR_PLUGIN, "%s%.500s%s: %s",
                          u->is_file ? "" : "the shader of ", u->origin, where, what);
    for (char *at = u->error ? u->error->message : what; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7F)
            *at = '?';
}

void npks_out_of_memory(unit *u) {
    if (!failed(u))
        u->status = npks_fail(u->error, NPK_ERROR_MEMORY, "out of memory");
}

void *npks_allocate(unit *u, size_t size) {
    enum { ALIGNMENT = 8, CHUNK = 1 << 16 };
    if (size > MEMORY_MAX || u->used + size > MEMORY_MAX)
        npks_refuse(u, "it takes more than %d MiB to translate", MEMORY_MAX >> 20);
    if (failed(u))
        return NULL;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    u->used += size;
    if (!u->chunks || u->chunks->used + size > u->chunks->size) {
        const size_t room = size > CHUNK ? size : CHUNK;
        struct chunk *fresh = calloc(1, sizeof *fresh + room + ALIGNMENT);
        if (!fresh) {
            npks_out_of_memory(u);
            return NULL;
        }
        fresh->next = u->chunks;
        fresh->size = room;
        u->chunks = fresh;
    }
    u->chunks->used += size;
    return u->chunks->bytes + u->chunks->used - size;
}

void *npks_grow(unit *u, void *array, size_t count, size_t size) {
    if (array && count & (count - 1) && !failed(u))
        return array;
    void *larger = npks_allocate(u, (count ? 2 * count : 1) * size);
    return array && larger ? memcpy(larger, array, count * size) : larger;
}

char *npks_text(unit *u, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = npks_allocate(u, size);
    if (!text)
        return u->stand_in.word->text;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

uint32_t npks_hash(const char *start, size_t length) {
    uint32_t hash = 2166136261u; /* FNV-1a */
    while (length--)
        hash = (hash ^ (unsigned char)*start++) * 16777619u;
    return hash;
}

word *npks_word(unit *u, const char *start, size_t length) {
    word **link = &u->words[npks_hash(start, length) % WORD_BUCKETS];
    while (*link && (strncmp((*link)->text, start, length) != 0 || (*link)->text[length]))
        link = &(*link)->next;
    if (!*link) {
        *link = npks_allocate(u, sizeof(word) + length + 1);
        if (!*link)
            return u->stand_in.word;
        memcpy((*link)->text, start, length);
    }
    return *link;
}

const char *npks_contents(unit *u, const npks_buffer *buffer) {
    if (buffer->failed)
        npks_out_of_memory(u);
    return buffer->length && !failed(u) ? buffer->text : "";
}

npk_status npks_free_unit(unit *u) {
    const npk_status status = u->status;
    for (struct chunk *next; u->chunks; u->chunks = next) {
        next = u->chunks->next;
        free(u->chunks);
    }
    free(u->source.text);
    free(u->line.text);
    free(u->body.text);
    free(u->text.text);
    free(u);
    return status;
}

bool npks_is_among(const char *text, const char *words) {
    const size_t length = strlen(text);
    for (const char *at = words; length && (at = strstr(at, text)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}
