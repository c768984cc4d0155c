/* Any bytes are refused with a line of theirs, or give well-formed sections. */
#include "fuzz.h"

#include <core/registry/config.h>

static void require_well_formed(const npki_config *config, const npki_section *section,
                                unsigned lines) {
    REQUIRE(npki_is_name(section->spec.name));
    REQUIRE(npki_config_find(config, section->spec.name) == section);
    REQUIRE(!section->plugin || *section->plugin == '/');
    for (size_t i = 0; i < section->spec.count; i++) {
        const npki_setting *setting = &section->spec.settings[i];
        REQUIRE(npki_is_name(setting->key) && *setting->value);
        REQUIRE(npki_spec_find(&section->spec, setting->key) == setting);
        REQUIRE(setting->line > section->line && setting->line <= lines);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    unsigned lines = 1;
    for (size_t i = 0; i < size; i++)
        lines += data[i] == '\n';
    FILE *file = fmemopen((void *)data, size, "r");
    REQUIRE(file);
    npki_config config = {.path = strdup("/game/normpack.ini")};
    npk_error error;
    const npk_status status = npki_config_parse(&config, file, &error);
    if (status != NPK_OK) {
        REQUIRE(status == NPK_ERROR_CONFIG && error.line >= 1 && error.line <= lines);
        require_clear_error(&error, status);
    }
    for (size_t i = 0; status == NPK_OK && i < config.count; i++)
        require_well_formed(&config, &config.sections[i], lines);
    npki_config_free(&config);
    fclose(file);
    return 0;
}
