/* How to put a form to use: the commands to run, and the INI section to paste. */
#ifndef NORMPACK_ADVICE_RECIPE_H
#define NORMPACK_ADVICE_RECIPE_H

#include "ranking.h"

typedef struct {
    char **flags; /* the words that say how to read the files, ended by NULL; may be NULL */
    bool hides_folders;
} recipe_input;

typedef struct {
    uint32_t id; /* NPK_LANGUAGE_* */
    const char *title, *flag, *extension;
} shader_language;

enum { SHADER_LANGUAGES = 5 };
extern const shader_language shader_languages[SHADER_LANGUAGES]; /* GLSL first */

/* The `target` of npk_shader_options. */
uint32_t snippet_target(const choice *one, const shader_language *language);

/* Lines for a POSIX shell, to free. A list is for free_texts, and may be NULL. */
char **pack_commands(const ranking *among, const choice *one, recipe_input input);
char *snippet_command(const choice *one, const shader_language *language);
/* Both, with the shader in GLSL. */
char **commands_for(const ranking *among, const choice *one, recipe_input input);

/* Makes a smaller glTF beside this one: a standard one, or with a spec one of our frames. NULL for
 * any other kind of file. */
char *gltf_command(const char *path, const char *frame_spec, uint32_t tangent_bits);
char **gltf_commands(const dataset *data, bool hides_folders); /* the standard ones */

/* A whole INI file that opens this codec with these options, to free. */
char *section_for(const form *one);

#endif
