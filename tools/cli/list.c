#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include <tools/base/catalog.h>
#include <tools/base/text.h>

static int run(const arguments *given) {
    npk_registry *registry = open_config();
    const size_t count = npk_registry_count(registry);
    json_t *entries = flag_value(given, "json") ? json_array() : NULL;
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        if (strlen(npk_registry_name(registry, i)) > width)
            width = strlen(npk_registry_name(registry, i));

    for (size_t i = 0; i < count; i++) {
        const char *name = npk_registry_name(registry, i), *path = npk_registry_plugin(registry, i);
        npk_error error;
        const bool opens = entry_opens(name, &error);
        const char *status = opens ? "ok" : "error";
        if (entries) {
            json_array_append_new(entries, json_pack("{ss,so,ss,so}", "name", name, "plugin",
                                                     json_text(path), "status", status, "error",
                                                     json_text(opens ? NULL : error.message)));
        } else {
            printf("%-*s  %-5s  ", (int)width, name, status);
            put_printable(opens ? path : error.message, stdout);
            putchar('\n');
        }
    }
    if (entries)
        print_json(entries);
    npk_registry_close(registry);
    return EXIT_SUCCESS;
}

const command list_command = {
    .name = "list",
    .usage = "[--json]",
    .summary = "List the codecs in the config, and whether each opens",
    .example = "normpack --config game/normpack.ini list",
    .flags = (const flag[]){{.name = "json", .help = "print JSON"}, {0}},
    .run = run,
};
