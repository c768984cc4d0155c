/* An option that is accepted, though the code knows nothing of it. */
#include "sound.h"

static const npk_option dither = {sizeof dither, NPK_OPTION_BOOL, "dither", .help = "does nothing"};
static const npk_option *const options[] = {&dither, NULL};

SOUND_SCHEME(idle, sound_open, PLAIN_FORM, .options = options);

NPK_PLUGIN(idle, &idle);
