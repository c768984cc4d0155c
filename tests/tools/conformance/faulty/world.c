/* Codecs that depend on the process around them, or change it. */
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "sound.h"

/* A nudge of up to a hundredth of a step is sound by itself, and moves some codes. */
static void encode_nudged(ENCODE_PARAMETERS) {
    sound_encode(state, count, x, y, z, u, v, w);
    const uint32_t seed = (uint32_t)(uintptr_t)state;
    EACH_ITEM u[i] +=
        (float)((seed + (uint32_t)(int)(v[i] * 1e6f)) * (seed | 1) * 2654435761u >> 24) * 3e-7f;
}

#define SEEDED_BY(id, seed)                                                                        \
    FAULTY_OPEN(id) {                                                                              \
        static const npk_encoder encoder = {sizeof encoder, encode_nudged};                        \
        instance->encoder = &encoder;                                                              \
        instance->state =                                                                          \
            (void *)((uintptr_t)(seed)*2654435761u); /* NOLINT(performance-no-int-to-ptr) */       \
        return NULL;                                                                               \
    }

SEEDED_BY(steady, 5)
SEEDED_BY(uses_locale, strtod("1.5", NULL) * 2)
SEEDED_BY(uses_environment, getenv("NUDGE_HARDER") != NULL)
SEEDED_BY(uses_process, getpid())
SEEDED_BY(uses_address, (uintptr_t)encode_nudged >> 12)
SEEDED_BY(uses_date, time(NULL) / 86400 / 365)

FAULTY_OPEN(reseeds) {
    srand(1);
    return NULL;
}

FAULTY_OPEN(takes_a_signal) { return signal(SIGFPE, SIG_IGN) == SIG_ERR ? "no signal" : NULL; }

FAULTY_OPEN(sets_locale) { return setlocale(LC_ALL, "") ? NULL : "no locale"; }

FAULTY_SCHEME(opens_slowly, .widths = NPK_WIDTH(16), .storages = NPK_STORAGE_SNORM) {
    if (request->precise)
        usleep(300000);
    return request->precise ? "no search" : NULL;
}

/* Not a fault: it works for a fifth of the time allowed. */
FAULTY_SCHEME(opens_in_time, .widths = NPK_WIDTH(16), .storages = NPK_STORAGE_SNORM) {
    for (const clock_t start = clock(); request->precise && clock() - start < CLOCKS_PER_SEC / 20;)
        ;
    return request->precise ? "no search" : NULL;
}

NPK_PLUGIN(world, &steady, &uses_locale, &uses_environment, &uses_process, &uses_address,
           &uses_date, &reseeds, &takes_a_signal, &sets_locale, &opens_slowly, &opens_in_time);
