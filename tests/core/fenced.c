/* A host with a linked plugin, each of whose vtables ends where memory does. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include <normpack/normpack.h>

static void *fenced(const void *vtable, size_t size) {
    enum { PAGES = 1 << 16 };
    char *memory =
        mmap(NULL, 2 * PAGES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(memory + PAGES, PAGES, PROT_NONE);
    return memcpy(memory + PAGES - size, vtable, size);
}

#define IN const float *restrict
#define OUT float *restrict

static void copy(const void *state, size_t count, IN a, IN b, IN c, OUT d, OUT e, OUT f) {
    (void)state, (void)c, (void)f;
    memcpy(d, a, count * sizeof *d);
    memcpy(e, b, count * sizeof *e);
}

static void quantize(const void *state, size_t count, IN x, IN y, IN z, IN u, IN v, IN w,
                     uint32_t *restrict codes) {
    (void)state, (void)x, (void)y, (void)z, (void)v, (void)w;
    for (size_t i = 0; i < count; i++)
        codes[i] = (uint32_t)(42 * u[i]);
}

static void dequantize(const void *state, size_t count, const uint32_t *restrict codes, OUT u,
                       OUT v, OUT w) {
    (void)state, (void)w;
    for (size_t i = 0; i < count; i++)
        u[i] = v[i] = (float)codes[i] / 42;
}

static const char *open_fenced(const npk_request *request, npk_instance *instance) {
    (void)request;
    instance->encoder = fenced(&(npk_encoder){sizeof(npk_encoder), copy}, sizeof(npk_encoder));
    instance->decoder = fenced(&(npk_decoder){sizeof(npk_decoder), copy}, sizeof(npk_decoder));
    instance->quantizer = fenced(&(npk_quantizer){sizeof(npk_quantizer), quantize, dequantize},
                                 sizeof(npk_quantizer));
    return NULL;
}

static const npk_scheme scheme = {
    sizeof scheme, 1, "fenced", "for tests", NPK_WIDTH(8), 8, 0, 1, NULL, open_fenced, NULL};

NPK_PLUGIN(fenced, &scheme);

int main(void) {
    const npk_registry_options options = {.size = sizeof options,
                                          .flags = NPK_REGISTRY_NO_INI,
                                          .linked =
                                              (const npk_plugin *[]){npk_plugin_entry(), NULL}};
    npk_registry *registry;
    npk_codec *codec;
    uint8_t code = 0;
    if (npk_registry_open_with(&registry, &options, NULL) == NPK_OK &&
        npk_codec_open(&codec, registry, "fenced", NULL) == NPK_OK)
        npk_pack(codec, &code, 0, (const float[]){1, 0, 0}, 0, 1, NULL);
    printf("%#x\n", code);
    return 0;
}
