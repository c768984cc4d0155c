/* reload INI NAME: prints the codec's spec, then reloads it for each line of input. */
#include <stdio.h>

#include <normpack/normpack.h>

typedef struct {
    npk_registry *registry;
    npk_codec *codec;
} packer;

static void close_packer(packer old) {
    npk_codec_close(old.codec);
    npk_registry_close(old.registry);
}

/* After a failure the engine carries on with what it had. */
static void reload(packer *current, const char *name) {
    packer fresh = {NULL, NULL};
    npk_error error;
    if (npk_registry_reload(&fresh.registry, current->registry, &error) != NPK_OK ||
        npk_codec_open(&fresh.codec, fresh.registry, name, &error) != NPK_OK) {
        fprintf(stderr, "not reloaded: %s\n", error.message);
        close_packer(fresh);
        return;
    }
    close_packer(*current); /* with threads: once none is using it */
    *current = fresh;
}

int main(int argc, char **argv) {
    packer current = {NULL, NULL};
    npk_error error = {.message = "usage: reload INI NAME"};
    if (argc != 3 || npk_registry_open(&current.registry, argv[1], &error) != NPK_OK ||
        npk_codec_open(&current.codec, current.registry, argv[2], &error) != NPK_OK) {
        fprintf(stderr, "%s\n", error.message);
        close_packer(current);
        return 1;
    }
    for (char line[100];; reload(&current, argv[2])) {
        puts(npk_codec_spec(current.codec));
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin))
            break;
    }
    close_packer(current);
    return 0;
}
