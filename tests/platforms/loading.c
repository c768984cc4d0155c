/* loading PLUGIN-FOLDER: loads, reloads and refuses plugins from an INI in a folder with a
 * non-ASCII name, which it makes in the current one. */
#include "expect.h"

#include <sys/stat.h>

#define FOLDER "Z\xC3\xBCrich \xE6\xB3\x95\xE7\xB7\x9A \xF0\x9F\x8C\x90"
#define INI FOLDER "/normpack.ini"

#ifdef _WIN32
#include <windows.h>
#define EXTENSION ".dll"

static const wchar_t *wide(const char *text) {
    static wchar_t converted[1000];
    MultiByteToWideChar(CP_UTF8, 0, text, -1, converted, 1000);
    return converted;
}
#define fopen(path, mode) _wfopen(wide(path), L##mode)
#define mkdir(path, mode) CreateDirectoryW(wide(path), NULL)
#define setenv(name, value, replace) SetEnvironmentVariableW(L##name, wide(value))
#else
#define EXTENSION ".so"
#endif
#define PLUGIN FOLDER "/m\xC3\xADne" EXTENSION

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static char image[1 << 22];

static size_t read_image(const char *folder, const char *name) {
    char path[1000];
    snprintf(path, sizeof path, "%s/%s" EXTENSION, folder, name);
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    const size_t size = fread(image, 1, sizeof image, file);
    EXPECT(feof(file) && fclose(file) == 0);
    return size;
}

static void write_ini(const char *hot_reload) {
    char text[200];
    snprintf(text, sizeof text,
             "\xEF\xBB\xBF[normpack]\r\nhot_reload = %s\r\n[mine]\r\nplugin = m\xC3\xADne.so\r\n",
             hot_reload);
    write_file(INI, text, strlen(text));
}

static int is_working(const npk_codec *codec, const char *name) {
    float normal[3];
    uint32_t code = 0;
    npk_pack(codec, &code, 0, (const float[]){0, 0, 2}, 0, 1, NULL);
    npk_unpack(codec, normal, 0, &code, 0, 1);
    return normal[2] == 1 && strcmp(npk_codec_scheme(codec)->name, name) == 0;
}

static void load_and_reload(const char *built) {
    write_ini("true");
    write_file(PLUGIN, image, read_image(built, "oct"));
    npk_registry *old, *fresh;
    setenv("NORMPACK_CONFIG", INI, 1);
    EXPECT_OK(npk_registry_open(&old, NULL, &error));
    EXPECT(strstr(npk_registry_plugin(old, 0), "m\xC3\xADne" EXTENSION));
    npk_codec *before = codec_of(old, "mine");

    write_file(PLUGIN, image, read_image(built, "hexband")); /* over the one that is loaded */
    EXPECT_OK(npk_registry_reload(&fresh, old, &error));
    npk_registry_close(old);
    npk_codec *after = codec_of(fresh, "mine");
    EXPECT(is_working(before, "oct") && is_working(after, "hexband"));

    write_file(PLUGIN, image, 2000);
    EXPECT_REFUSAL(npk_registry_reload(&old, fresh, &error), NPK_ERROR_PLUGIN, "truncated");
    EXPECT(is_working(after, "hexband"));
    npk_codec_close(before);
    npk_codec_close(after);
    npk_registry_close(fresh);
}

static void expect_refusal(const void *bytes, size_t size, const char *words) {
    write_file(PLUGIN, bytes, size);
    npk_registry *registry = registry_on(0, INI);
    npk_codec *codec;
    EXPECT_REFUSAL(npk_codec_open(&codec, registry, "mine", &error), NPK_ERROR_PLUGIN, words);
    EXPECT(strstr(error.message, FOLDER));
    npk_registry_close(registry);
}

static void refuse_damage(const char *built, const char *hot_reload) {
    write_ini(hot_reload);
    const size_t size = read_image(built, "oct");
    for (size_t cut = 0; cut < size / 2; cut += 1 + cut / 4)
        expect_refusal(image, cut, "truncated");
    expect_refusal("<html>Not found</html>", 22, "it is not a");
#ifdef _WIN32
    image[((IMAGE_DOS_HEADER *)image)->e_lfanew + 4]++;
#else
    image[18]++;
#endif
    expect_refusal(image, size, "another architecture");
}

/* Wine keeps such a file locked, so this comes last. */
static void refuse_missing_dependency(const char *built) {
    write_ini("false");
    const size_t size = read_image(built, "oct");
    const char *c_library = strcmp(EXTENSION, ".dll") == 0 ? "msvcrt.dll" : "libc.so";
    char *name = image;
    while (strncmp(name, c_library, strlen(c_library)) != 0)
        EXPECT(++name < image + size);
    *name = 'x';
    expect_refusal(image, size, *c_library == 'm' ? "a DLL that it needs is missing" : "xibc.so");
}

static void refuse_paths(void) {
    npk_registry *registry;
    EXPECT_REFUSAL(npk_registry_open(&registry, FOLDER, &error), NPK_ERROR_CONFIG, "directory");
    EXPECT_REFUSAL(npk_registry_open(&registry, "none.ini", &error), NPK_ERROR_CONFIG, "No such");
#ifdef _WIN32
    EXPECT_REFUSAL(npk_registry_open(&registry, "Z\xFCrich.ini", &error), NPK_ERROR_CONFIG,
                   "UTF-8");
    EXPECT_REFUSAL(npk_registry_open(&registry, "NUL", &error), NPK_ERROR_CONFIG, "regular file");
#endif
}

/* Windows stops at 260 characters unless it is asked in the right way. */
static void load_from_a_long_path(const char *built) {
    char path[700] = FOLDER;
    for (int level = 0; level < 4; level++) {
        snprintf(path + strlen(path), 100, "/%090d", level);
        mkdir(path, 0777);
    }
    memcpy(path + strlen(path), "/oct" EXTENSION, sizeof "/oct" EXTENSION);
    write_file(path, image, read_image(built, "oct"));
    const npk_registry_options options = {
        .size = sizeof options, .flags = NPK_REGISTRY_NO_INI, .plugin_path = path};
    npk_registry *registry;
    EXPECT_OK(npk_registry_open_with(&registry, &options, &error));
    npk_registry_close(registry);
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    mkdir(FOLDER, 0777);
    load_and_reload(argv[1]);
    refuse_damage(argv[1], "false");
    refuse_damage(argv[1], "true");
    refuse_paths();
    load_from_a_long_path(argv[1]);
    refuse_missing_dependency(argv[1]);
    puts("Plugins load, reload and are refused as they should be.");
    return 0;
}
