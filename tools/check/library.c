/* Checks of the plugin as a shared library, seen without the core's protection. */
#include "checks.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fenv.h>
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

static verdict judge_symbols(int file, const ElfW(Shdr) * symbols, const ElfW(Shdr) * names) {
    char example[120] = "";
    size_t stray = 0;
    ElfW(Sym) symbol;
    for (uint64_t at = 0;
         at < symbols->sh_size && read_at(file, &symbol, sizeof symbol, symbols->sh_offset + at);
         at += sizeof symbol) {
        char name[sizeof example] = "";
        if (symbol.st_shndx == SHN_UNDEF || symbol.st_shndx == SHN_ABS ||
            ELF64_ST_BIND(symbol.st_info) == STB_LOCAL ||
            pread(file, name, sizeof name - 1, (off_t)(names->sh_offset + symbol.st_name)) < 0 ||
            is_expected(name))
            continue;
        if (!stray++)
            memcpy(example, name, sizeof example);
    }
    if (!stray)
        return verdict_of(PASSED, "only npk_plugin_entry");
    return verdict_of(WARNED,
                      "%zu stray exported symbol%s, such as %s, which a host's own could replace; "
                      "make them static, or link with a version script that holds "
                      "{ global: npk_plugin_entry; local: *; };",
                      stray, stray > 1 ? "s" : "", example);
}

verdict check_exports(const char *plugin_path) {
    verdict result = verdict_of(SKIPPED, "the file has no section headers");
    ElfW(Ehdr) header = {0};
    ElfW(Shdr) symbols, names;
    const int file = open(plugin_path, O_RDONLY | O_CLOEXEC);
    const size_t sections = read_at(file, &header, sizeof header, 0) ? header.e_shnum : 0;
    for (size_t i = 0; i < sections; i++)
        if (read_at(file, &symbols, sizeof symbols, header.e_shoff + i * sizeof symbols) &&
            symbols.sh_type == SHT_DYNSYM &&
            read_at(file, &names, sizeof names, header.e_shoff + symbols.sh_link * sizeof names))
            result = judge_symbols(file, &symbols, &names);
    close(file);
    return result;
}
