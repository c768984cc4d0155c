/* Checks of the plugin as a shared library, seen without the core's protection. */
#include "checks.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fenv.h>
#include <fnmatch.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

verdict check_load_state(const char *plugin_path) {
    const shown before = floating_point_modes();
    void *library = dlopen(plugin_path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return verdict_of(FAILED, "%s", dlerror());
    const shown after = floating_point_modes();
    dlclose(library);
    fesetenv(FE_DFL_ENV);
    if (strcmp(before.text, after.text) == 0)
        return verdict_of(PASSED, "%s", after.text);
    return verdict_of(FAILED,
                      "loading the plugin leaves %s; expected %s. Link it without -ffast-math, "
                      "-Ofast and -funsafe-math-optimizations",
                      after.text, before.text);
}

static bool read_at(int file, void *to, size_t size, uint64_t offset) {
    return pread(file, to, size, (off_t)offset) == (ssize_t)size;
}

/* Names that start with "__" are the toolchain's too. */
static bool is_expected(const char *name) {
    static const char *const expected[] = {"npk_plugin_entry", "_init", "_fini", "_end", "_edata"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        if (strcmp(name, expected[i]) == 0)
            return true;
    return strncmp(name, "__", 2) == 0;
}

typedef struct {
    const char *import; /* a pattern to look for; NULL looks for stray exports */
    size_t found;
    char first[120];
} symbol_search;

static void search_table(symbol_search *search, int file, const ElfW(Shdr) * symbols,
                         const ElfW(Shdr) * names) {
    ElfW(Sym) symbol;
    for (uint64_t at = 0;
         at < symbols->sh_size && read_at(file, &symbol, sizeof symbol, symbols->sh_offset + at);
         at += sizeof symbol) {
        char name[sizeof search->first] = "";
        if (pread(file, name, sizeof name - 1, (off_t)(names->sh_offset + symbol.st_name)) < 0)
            continue;
        const bool is_export = symbol.st_shndx != SHN_UNDEF && symbol.st_shndx != SHN_ABS &&
                               ELF64_ST_BIND(symbol.st_info) != STB_LOCAL;
        if (search->import ? is_export || fnmatch(search->import, name, 0) != 0
                           : !is_export || is_expected(name))
            continue;
        if (!search->found++)
            memcpy(search->first, name, sizeof name);
    }
}

/* False if the file has no section headers. */
static bool search_symbols(symbol_search *search, const char *plugin_path) {
    bool has_table = false;
    ElfW(Ehdr) header = {0};
    ElfW(Shdr) symbols, names;
    const int file = open(plugin_path, O_RDONLY | O_CLOEXEC);
    const size_t sections = read_at(file, &header, sizeof header, 0) ? header.e_shnum : 0;
    for (size_t i = 0; i < sections && !has_table; i++)
        has_table =
            read_at(file, &symbols, sizeof symbols, header.e_shoff + i * sizeof symbols) &&
            symbols.sh_type == SHT_DYNSYM &&
            read_at(file, &names, sizeof names, header.e_shoff + symbols.sh_link * sizeof names);
    if (has_table)
        search_table(search, file, &symbols, &names);
    close(file);
    return has_table;
}

bool imports_symbol(const char *plugin_path, const char *name) {
    symbol_search search = {.import = name};
    return search_symbols(&search, plugin_path) && search.found;
}

verdict check_imports(const char *plugin_path) {
    symbol_search ours = {.import = "npk_*"};
    if (!search_symbols(&ours, plugin_path))
        return verdict_of(SKIPPED, "the file has no section headers");
    if (!ours.found)
        return verdict_of(PASSED, "nothing of the library's");
    return verdict_of(FAILED,
                      "it calls %s, which a host that has the library linked in does not offer; a "
                      "plugin gets all that it needs from npk_request",
                      ours.first);
}

verdict check_exports(const char *plugin_path) {
    symbol_search stray = {0};
    if (!search_symbols(&stray, plugin_path))
        return verdict_of(SKIPPED, "the file has no section headers");
    if (!stray.found)
        return verdict_of(PASSED, "only npk_plugin_entry");
    return verdict_of(WARNED,
                      "%zu stray exported symbol%s, such as %s, which a host's own could replace; "
                      "make them static, or link with a version script that holds "
                      "{ global: npk_plugin_entry; local: *; };",
                      stray.found, stray.found > 1 ? "s" : "", stray.first);
}
