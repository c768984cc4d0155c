/* Every way into an open codec, for the checks that watch what a call does besides its work. */
#ifndef NORMPACK_CHECK_PATHS_H
#define NORMPACK_CHECK_PATHS_H

#include "subject.h"

/* One call of a block function or a kernel, ready to be made. */
typedef struct {
    shown name;
    uintptr_t identity; /* the same for the same function, called in the same way */
    void (*call)(void *arguments);
    void *arguments;
} path;

/* Makes the call. False ends the walk. */
typedef bool path_watcher(const path *next, void *context);

typedef enum {
    SHORT_PATHS, /* each function on the fewest items */
    ALL_PATHS    /* also hard and rare inputs, each placement of a run, and runs that are refused */
} path_choice;

/* On one thread at a time. `watcher` may be NULL. Returns a hash of the results. */
uint64_t take_paths(const subject *tested, const npk_codec *codec, path_choice which,
                    path_watcher *watcher, void *context);

/* What the extensions of an open codec answer. */
typedef struct {
    const void *golden, *shader, *chooser;
    uintptr_t pack, unpack, any_stride;
    uint64_t constants;  /* a hash of what the shader's `prepare` defines */
    const char *refusal; /* its result */
} extension_answers;

extension_answers ask_extensions(const npk_codec *codec);

#endif
