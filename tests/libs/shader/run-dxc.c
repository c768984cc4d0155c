/* run-dxc FILE...: compiles each as a pixel shader with -WX, in HLSL 2018 and 2021. A Windows
 * program, linked with dxcompiler.dll. It declares the little that it needs of dxcapi.h. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

typedef struct {
    uint32_t a;
    uint16_t b, c;
    uint8_t d[8];
} guid;

static const guid compiler_class = {
    0x73E22D93, 0xE6CE, 0x47F3, {0xB5, 0xBF, 0xF0, 0x66, 0x4F, 0x39, 0xC1, 0xB0}};
static const guid compiler3_interface = {
    0x228B4687, 0x5A6A, 0x4730, {0x90, 0x0C, 0x97, 0x02, 0xB2, 0x20, 0x3F, 0x54}};
static const guid result_interface = {
    0xCEDB484A, 0xD4E9, 0x445A, {0xB9, 0x91, 0xCA, 0x21, 0xCA, 0x15, 0x7D, 0xC2}};

typedef struct {
    const char *text;
    size_t size;
    uint32_t code_page;
} buffer;

/* A COM object starts with a pointer to its methods, of which the first three are IUnknown's. */
typedef const struct blob_methods {
    void *unknown[3];
    const char *(*text)(void *self);
    size_t (*size)(void *self);
} * blob;

typedef const struct result_methods {
    void *unknown[3];
    int32_t (*status)(void *self, int32_t *status);
    void *object;
    int32_t (*messages)(void *self, blob **messages);
} * result;

typedef const struct compiler_methods {
    void *unknown[3];
    int32_t (*compile)(void *self, const buffer *source, const wchar_t **arguments, uint32_t count,
                       void *includes, const guid *wanted, result **found);
} * compiler;

int32_t DxcCreateInstance(const guid *class, const guid *wanted, compiler **found);

static buffer read_source(const char *path) {
    static char text[1 << 23];
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(text, 1, sizeof text, file) : 0;
    if (!size || size == sizeof text) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    enum { UTF8 = 65001 };
    return (buffer){text, size, UTF8};
}

static int compiles(compiler *dxc, const char *path, const wchar_t *version) {
    const wchar_t *arguments[] = {L"-T", L"ps_6_0", L"-WX", L"-Vd", L"-HV", version};
    const buffer source = read_source(path);
    result *outcome;
    blob *messages;
    int32_t status;
    if ((*dxc)->compile(dxc, &source, arguments, sizeof arguments / sizeof *arguments, NULL,
                        &result_interface, &outcome) ||
        (*outcome)->status(outcome, &status) || (*outcome)->messages(outcome, &messages)) {
        fprintf(stderr, "%s: DXC gives no result\n", path);
        return 0;
    }
    if (status)
        fprintf(stderr, "%s as HLSL %ls: %.*s\n", path, version, (int)(*messages)->size(messages),
                (*messages)->text(messages));
    return !status;
}

int main(int argc, char **argv) {
    compiler *dxc;
    if (DxcCreateInstance(&compiler_class, &compiler3_interface, &dxc)) {
        fputs("DXC does not start\n", stderr);
        return EXIT_FAILURE;
    }
    for (int i = 1; i < argc; i++) {
        if (!compiles(dxc, argv[i], L"2018") || !compiles(dxc, argv[i], L"2021"))
            return EXIT_FAILURE;
        printf("compiled %s\n", argv[i]);
    }
    return EXIT_SUCCESS;
}
