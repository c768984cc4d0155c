/* Linked with the start-up file of -ffast-math, which turns on flush-to-zero. */
#include "sound.h"

SOUND_SCHEME(hasty, sound_open, PLAIN_FORM);

NPK_PLUGIN(hasty, &hasty);
