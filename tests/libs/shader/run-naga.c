/* run-naga FILE...: has wgpu-native, and so naga, check each as WGSL. On an error the library
 * prints it and aborts. Its package has no webgpu.h, so this declares the little that it needs. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *text;
    size_t length;
} string_view;

typedef struct {
    const void *next;
    uint32_t mode;
    void (*callback)(uint32_t status, void *device, string_view message, void *found, void *unused);
    void *found, *unused;
} device_request;

typedef struct {
    const void *next;
    uint32_t type;
    string_view text;
} wgsl_source;

typedef struct {
    const wgsl_source *source;
    string_view label;
} module_description;

void *wgpuCreateInstance(const void *description);
size_t wgpuInstanceEnumerateAdapters(void *instance, const void *options, void **adapters);
uint64_t wgpuAdapterRequestDevice(void *adapter, const void *description, device_request request);
void *wgpuDeviceCreateShaderModule(void *device, const module_description *description);

static void take_device(uint32_t status, void *device, string_view message, void *found,
                        void *unused) {
    (void)status, (void)message, (void)unused;
    *(void **)found = device;
}

int main(int argc, char **argv) {
    enum { WGSL = 2 };
    static char text[1 << 23];
    void *adapters[64], *device = NULL;
    if (wgpuInstanceEnumerateAdapters(wgpuCreateInstance(NULL), NULL, adapters))
        wgpuAdapterRequestDevice(adapters[0], NULL,
                                 (device_request){.callback = take_device, .found = &device});
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        const size_t size = file ? fread(text, 1, sizeof text, file) : 0;
        if (!device || !size || size == sizeof text) {
            fprintf(stderr, "there is no device, or %s cannot be read\n", argv[i]);
            exit(EXIT_FAILURE);
        }
        fclose(file);
        const wgsl_source source = {NULL, WGSL, {text, size}};
        wgpuDeviceCreateShaderModule(device, &(module_description){&source, {argv[i], SIZE_MAX}});
        printf("compiled %s\n", argv[i]);
    }
    return EXIT_SUCCESS;
}
