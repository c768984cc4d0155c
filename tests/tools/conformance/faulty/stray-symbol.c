/* A helper that should have been static. */
#include "sound.h"

NPK_EXPORT int clamp(int value) { return value < 0 ? 0 : value; }

SOUND_SCHEME(untidy, sound_open, PLAIN_FORM);

NPK_PLUGIN(untidy, &untidy);
