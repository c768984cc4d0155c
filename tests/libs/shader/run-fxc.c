/* run-fxc FILE...: compiles each as a pixel shader of model 4, and prints its assembly. A Windows
 * program, linked with d3dcompiler_47.dll. */
#define COBJMACROS
#include <d3dcompiler.h>
#include <stdio.h>
#include <stdlib.h>

static void print_blob(FILE *to, ID3DBlob *text) {
    if (text)
        fputs(ID3D10Blob_GetBufferPointer(text), to);
}

int wmain(int argc, wchar_t **argv) {
    for (int i = 1; i < argc; i++) {
        ID3DBlob *code = NULL, *messages = NULL, *assembly = NULL;
        const HRESULT status =
            D3DCompileFromFile(argv[i], NULL, NULL, "main", "ps_4_0", D3DCOMPILE_ENABLE_STRICTNESS,
                               0, &code, &messages);
        print_blob(stderr, messages);
        if (FAILED(status) ||
            FAILED(D3DDisassemble(ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code),
                                  0, NULL, &assembly)))
            return EXIT_FAILURE;
        print_blob(stdout, assembly);
        printf("compiled %ls\n", argv[i]);
    }
    return EXIT_SUCCESS;
}
