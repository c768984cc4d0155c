/* A plugin that stops inside each block until the test lets it go on, and reports its closing.
 * Its option is a socket. A block that is let go gives +x, and one that waited in vain -x. */
#include <poll.h>
#include <unistd.h>

#include <normpack/plugin.h>

static int socket_of(const void *state) { return (int)*(const double *)state; }

static void wait_at_gate(const void *state, size_t count, const float *restrict a,
                         const float *restrict b, const float *restrict c, float *restrict x,
                         float *restrict y, float *restrict z) {
    (void)a, (void)b, (void)c;
    struct pollfd test = {.fd = socket_of(state), .events = POLLIN};
    char byte;
    const int let_go =
        write(test.fd, "w", 1) == 1 && poll(&test, 1, 20000) == 1 && read(test.fd, &byte, 1) == 1;
    for (size_t i = 0; i < count; i++) {
        x[i] = let_go ? 1 : -1;
        y[i] = z[i] = 0;
    }
}

static const char *open_gate(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, wait_at_gate};
    static const npk_decoder decoder = {sizeof decoder, wait_at_gate};
    instance->state = (void *)request->options;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->components = 3;
    return NULL;
}

static void close_gate(void *state) { (void)!write(socket_of(state), "c", 1); }

static const npk_option socket_option = {.size = sizeof socket_option,
                                         .type = NPK_OPTION_INT,
                                         .name = "socket",
                                         .help = "a file descriptor",
                                         .maximum = 1 << 20};

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "gate",
    .description = "for tests",
    .widths = NPK_WIDTH(24),
    .default_bits = 24,
    .storages = NPK_STORAGE_SNORM,
    .facing = 1,
    .options = (const npk_option *const[]){&socket_option, NULL},
    .open = open_gate,
    .close = close_gate,
};

NPK_PLUGIN(gate, &scheme);
