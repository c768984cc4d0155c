/* Two codecs with one name and version. */
#include "sound.h"

SOUND_SCHEME(twin, sound_open, PLAIN_FORM);
SOUND_SCHEME(TWIN, sound_open, PLAIN_FORM);

NPK_PLUGIN(twins, &twin, &TWIN);
