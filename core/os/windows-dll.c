/* Loading a DLL. */
#include "windows-paths.h"

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static bool read_at(FILE *file, long offset, void *to, size_t size) {
    return fseek(file, offset, SEEK_SET) == 0 && fread(to, size, 1, file) == 1;
}

/* The loader has one message for all of these, and may fill a cut section with zeros. */
static const char *image_problem(FILE *file) {
    extern const char own_image[] __asm__(
        "__ImageBase"); /* the linker's, which shows what is native */
    const IMAGE_DOS_HEADER *own_start = (const void *)own_image;
    const IMAGE_NT_HEADERS *own = (const void *)(own_image + own_start->e_lfanew);
    static const char not_a_dll[] = "it is not a DLL; build it for Windows, with -shared or /LD";
    IMAGE_DOS_HEADER start;
    IMAGE_NT_HEADERS headers;
    if (read_at(file, 0, &start, 2) && start.e_magic != IMAGE_DOS_SIGNATURE)
        return not_a_dll;
    if (!read_at(file, 0, &start, sizeof start) ||
        !read_at(file, start.e_lfanew, &headers, sizeof headers))
        return NPKI_TRUNCATED;
    if (headers.Signature != IMAGE_NT_SIGNATURE ||
        !(headers.FileHeader.Characteristics & IMAGE_FILE_DLL))
        return not_a_dll;
    if (headers.FileHeader.Machine != own->FileHeader.Machine)
        return NPKI_FOREIGN;
    uint64_t at = (uint64_t)start.e_lfanew + offsetof(IMAGE_NT_HEADERS, OptionalHeader) +
                  headers.FileHeader.SizeOfOptionalHeader;
    for (WORD i = 0; i < headers.FileHeader.NumberOfSections; i++) {
        IMAGE_SECTION_HEADER section;
        char last;
        if (!read_at(file, (long)(at + i * sizeof section), &section, sizeof section))
            return NPKI_TRUNCATED;
        const uint64_t end = (uint64_t)section.PointerToRawData + section.SizeOfRawData;
        if (section.SizeOfRawData && (end > INT32_MAX || !read_at(file, (long)end - 1, &last, 1)))
            return NPKI_TRUNCATED;
    }
    return NULL;
}

static const char *system_problem(const char *doing, DWORD code, npki_room *room) {
    if (code == ERROR_NOT_ENOUGH_MEMORY || code == ERROR_OUTOFMEMORY)
        return NPKI_NO_MEMORY;
    const char *why = code == ERROR_MOD_NOT_FOUND       ? "a DLL that it needs is missing"
                      : code == ERROR_PROC_NOT_FOUND    ? "a function that it needs is missing"
                      : code == ERROR_DLL_INIT_FAILED   ? "its start-up code failed"
                      : code == ERROR_SHARING_VIOLATION ? "it is still being written"
                      : code == ERROR_BAD_EXE_FORMAT    ? "it, or a DLL that it needs, is damaged"
                                                        : "Windows refused";
    snprintf(room->text, sizeof room->text, "%s%s (error %lu)", doing, why, code);
    return room->text;
}

/* A loaded DLL is locked, so a copy is loaded and the original is left free to be rebuilt. */
static const char *copy_to_temporary(npki_library *library, const wchar_t *original,
                                     npki_room *room) {
    wchar_t folder[MAX_PATH + 1], *copy = calloc(MAX_PATH, sizeof *copy);
    if (!copy)
        return NPKI_NO_MEMORY;
    library->private_copy.path = copy;
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"npk", 0, copy))
        *copy = 0;
    if (*copy && CopyFileW(original, copy, FALSE) &&
        SetFileAttributesW(copy, FILE_ATTRIBUTE_TEMPORARY))
        return NULL;
    return system_problem("hot_reload cannot copy it to the temporary folder: ", GetLastError(),
                          room);
}

static const char *file_problem(const char *path, const char *(*examine)(FILE *)) {
    const char *problem;
    FILE *file = npki_open_file(path, &problem);
    if (!file)
        return problem ? problem : NPKI_NO_MEMORY;
    problem = examine ? examine(file) : NULL;
    fclose(file);
    return problem;
}

static const char *load(npki_library *library, const wchar_t *path, DWORD flags, npki_room *room) {
    if (!npki_to_utf8(path, room))
        return "its path is too long";
    const char *problem = file_problem(room->text, image_problem);
    if (problem)
        return problem;
    DWORD hosts;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX, &hosts); /* no dialog */
    library->handle = LoadLibraryExW(path, NULL, flags);
    const DWORD code = GetLastError();
    SetThreadErrorMode(hosts, NULL);
    return library->handle ? NULL : system_problem("", code, room);
}

const char *npki_open_library(npki_library *library, const char *path, bool private_copy,
                              npki_room *room) {
    const char *problem = file_problem(path, NULL);
    wchar_t *original = problem ? NULL : npki_system_path(path);
    if (!original)
        return problem ? problem : NPKI_NO_MEMORY;
    /* The DLLs that it needs may lie beside the original, but never in the temporary folder. */
    if (!private_copy)
        problem = load(library, original, LOAD_WITH_ALTERED_SEARCH_PATH, room);
    else if ((problem = copy_to_temporary(library, original, room)) == NULL)
        problem = load(library, library->private_copy.path, 0, room);
    free(original);
    return problem;
}

npki_function npki_library_function(const npki_library *library, const char *name) {
    return (npki_function)GetProcAddress(library->handle, name);
}

void npki_close_library(npki_library *library) {
    if (library->handle)
        FreeLibrary(library->handle);
    if (library->private_copy.path)
        DeleteFileW(library->private_copy.path);
    free(library->private_copy.path);
}
