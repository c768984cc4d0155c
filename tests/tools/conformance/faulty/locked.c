/* A lazy table that threads wait for, and do not race for. */
#include <pthread.h>

#include "sound.h"

static volatile int is_ready;

static void get_ready(void) { is_ready = 1; }

FAULTY_DECODE(lazy_but_locked) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, get_ready);
}

NPK_PLUGIN(locked, &lazy_but_locked);
