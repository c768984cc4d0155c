/* A scheme whose size stops before its functions. */
#include "sound.h"

static const npk_scheme stunted = {
    .size = offsetof(npk_scheme, open), .version = 1, .name = "stunted"};

NPK_PLUGIN(stunted, &stunted);
