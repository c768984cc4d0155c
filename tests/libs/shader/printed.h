/* For the tests that hand many printed forms to one run of a compiler. */
#ifndef NORMPACK_TESTS_SHADER_PRINTED_H
#define NORMPACK_TESTS_SHADER_PRINTED_H

#include <normpack/shader.h>
#include <tests/harness.h>
#include <tools/conformance/checks/shader/pairs.h>

enum { MOST_FORMS = 1024 };

typedef struct {
    printed_form at[MOST_FORMS];
    size_t count;
} form_list;

/* Each of the first three holds the one before it. */
typedef enum {
    USUAL_FORM,
    /* 16 bits; the narrowest, as unorm and turned; the widest, precise and mirrored */
    VARIED_FORMS,
    EVERY_FORM,  /* all that `normpack check` tries */
    FRAME_FORMS, /* one of each codec that has room, with tangent bits; the facings take turns */
} breadth;

/* The spec of a codec whose shader uses the whole language. */
char *whole_language(void);
/* A line for each built-in codec, and one for that. */
char *all_codecs(void);
/* Of one of those lines, or with NULL of them all. */
const form_list *forms_of(const char *name, breadth which);

/* With the prefix formN_, for the Nth of the list. */
const char *text_of_form(const form_list *forms, size_t index, uint32_t language);
/* Creates a file that holds every form's text, for the caller to add to and close. */
FILE *start_source(const char *path, const form_list *forms, uint32_t language);

/* A render target's channels. `bits` is 0 for halves, which to_target returns as they are. */
typedef struct {
    unsigned channels, bits;
    bool is_signed;
} texel_layout;
texel_layout texel_layout_of(const npk_codec *codec);

/* Runs a command that answers as pairs.h says, and fails the test if it is outside the tolerances.
 * If `exact` is not NULL, the codecs that it accepts must get the library's very bits. */
void assert_answers(const char *command, const form_list *forms, bool (*exact)(const npk_codec *));

#endif
