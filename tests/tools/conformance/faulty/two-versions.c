/* A sound first version, beside a second whose claim is wrong. */
#include "sound.h"

SOUND_SCHEME(growing, sound_open, PLAIN_FORM);

static const char *open_second(const npk_request *request, npk_instance *instance) {
    sound_open(request, instance);
    instance->max_error_deg = 0.5;
    return NULL;
}

static const npk_scheme second = {.size = sizeof second,
                                  .version = 2,
                                  .name = "growing",
                                  .description = "",
                                  .default_bits = 16,
                                  .facing = 1,
                                  .open = open_second,
                                  PLAIN_FORM};

NPK_PLUGIN(growing, &growing, &second);
