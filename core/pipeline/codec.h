/* An open codec's insides. Nothing in it changes after npk_codec_open. */
#ifndef NORMPACK_PIPELINE_CODEC_H
#define NORMPACK_PIPELINE_CODEC_H

#include "pipeline.h"

struct npk_codec {
    npki_plan plan;
    npki_pipeline pipeline;
    struct npki_module *module;
    const npk_scheme *scheme;
    npk_request request;
    uint32_t axis;
    npk_instance instance;
    double options[NPK_OPTIONS_MAX];
    char spec[128 + NPK_OPTIONS_MAX * (2 * NPK_NAME_MAX + 2)];
};

npki_plan npki_make_plan(const npk_codec *codec);

#endif
