/* A host that prints a hash of the codes and decoded floats of some forms. With -DNPK_LINKED it has
 * their plugins linked in. */
#include <inttypes.h>
#include <stdio.h>

#include <normpack/normpack.h>

NPK_DECLARE_PLUGIN(oct);
NPK_DECLARE_PLUGIN(hexband);
NPK_DECLARE_PLUGIN(cesium);

enum { COUNT = 3 * 20000 };

int main(void) {
    static const char *const specs[] = {"oct:bits=32,storage=unorm,precise=true", "hexband:bits=32",
                                        "cesium:bits=32"};
    npk_registry_options options = {.size = sizeof options};
#ifdef NPK_LINKED
    const npk_plugin *const linked[] = {npk_plugin_oct(), npk_plugin_hexband(), npk_plugin_cesium(),
                                        NULL};
    options.flags = NPK_REGISTRY_NO_INI;
    options.linked = linked;
#endif
    npk_registry *registry;
    if (npk_registry_open_with(&registry, &options, NULL) != NPK_OK)
        return 1;
    for (size_t s = 0; s < sizeof specs / sizeof *specs; s++) {
        static union {
            float values[COUNT];
            uint32_t bits[COUNT];
        } normals;
        static uint32_t codes[COUNT / 3];
        uint64_t hash = 1;
        for (size_t i = 0; i < COUNT; i++)
            normals.values[i] =
                (float)((int32_t)((hash = hash * 6364136223846793005u + 1) >> 40) - (1 << 23));
        npk_codec *codec;
        if (npk_codec_open(&codec, registry, specs[s], NULL) != NPK_OK)
            return 1;
        npk_pack(codec, codes, 0, normals.values, 0, COUNT / 3, NULL);
        npk_unpack(codec, normals.values, 0, codes, 0, COUNT / 3);
        for (size_t i = 0; i < COUNT; i++)
            hash = (hash * 31 + normals.bits[i]) * 31 + codes[i / 3];
        printf("%016" PRIx64 "\n", hash);
        npk_codec_close(codec);
    }
    npk_registry_close(registry);
    return 0;
}
