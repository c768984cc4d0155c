/* A plugin for the core's tests: an option of each type, two versions, and with -DTWIN a second
 * codec. Its first component is -DMARK, which tells one build of it from another. */
#include <stdlib.h>

#include <normpack/plugin.h>

#ifndef WIDTHS
#define WIDTHS NPK_WIDTHS_EVEN
#endif
#ifndef MARK
#define MARK 1
#endif

static void encode(const void *state, size_t count, const float *restrict x,
                   const float *restrict y, const float *restrict z, float *restrict u,
                   float *restrict v, float *restrict w) {
    (void)x, (void)z, (void)w;
    for (size_t i = 0; i < count; i++) {
        u[i] = *(const float *)state;
        v[i] = y[i];
    }
}

static void decode(const void *state, size_t count, const float *restrict u,
                   const float *restrict v, const float *restrict w, float *restrict x,
                   float *restrict y, float *restrict z) {
    (void)state, (void)u, (void)v, (void)w;
    for (size_t i = 0; i < count; i++) {
        x[i] = y[i] = 0;
        z[i] = 1;
    }
}

enum { GAIN, STEPS, FLIP, MODE };

static const char *open_probe(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, encode};
    static const npk_decoder decoder = {sizeof decoder, decode};
    if (request->options[STEPS] == 13)
        return "13 steps are unlucky; take 12 or 14";
    float *mark = malloc(sizeof *mark);
    if (!mark)
        return NPK_OUT_OF_MEMORY;
    *mark = MARK;
    instance->state = mark;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    return NULL;
}

#define OPTION(...) (&(const npk_option){.size = sizeof(npk_option), .help = "unused", __VA_ARGS__})

static const npk_option *const options[] = {
    [GAIN] = OPTION(.type = NPK_OPTION_REAL, .name = "gain", .default_value = 0.5, .minimum = -2.5,
                    .maximum = 1e30),
    [STEPS] = OPTION(.type = NPK_OPTION_INT, .name = "steps", .default_value = 4, .minimum = -20,
                     .maximum = 20),
    [FLIP] = OPTION(.type = NPK_OPTION_BOOL, .name = "flip"),
    [MODE] = OPTION(.type = NPK_OPTION_CHOICE, .name = "mode",
                    .choices = (const char *const[]){"exact", "fast", NULL}),
    NULL,
};

#define SCHEME(its_name, its_version)                                                              \
    {                                                                                              \
        .size = sizeof(npk_scheme), .version = (its_version), .name = (its_name),                  \
        .description = "for tests", .widths = WIDTHS, .default_bits = 16,                          \
        .storages = NPK_STORAGE_ALL, .facing = 1, .options = options, .open = open_probe,          \
        .close = free                                                                              \
    }

static const npk_scheme first = SCHEME("probe", 1), second = SCHEME("probe", 2);

#ifdef TWIN
static const npk_scheme twin = SCHEME("twin", 1);
NPK_PLUGIN(probe, &second, &first, &twin);
#else
NPK_PLUGIN(probe, &second, &first);
#endif
