/* What a codec does to the scene while the camera slowly turns. */
#ifndef NORMPACK_MEASURE_SWEEP_H
#define NORMPACK_MEASURE_SWEEP_H

#include <tools/base/accuracy.h>

#include "scene.h"

typedef struct {
    double max_deg;  /* the largest error at any moment */
    double jump_deg; /* the largest sudden change of a decoded normal */
    double swing;    /* the widest range of one wall's diffuse light, where full light is 255 */
} sweep_figures;

typedef struct sweep sweep;

/* The camera turns up to 15 degrees each way from `middle`, in yaw and in pitch. */
sweep *record_sweep(camera middle);
sweep_figures measure_sweep(const npk_codec *codec, const sweep *recorded);
void free_sweep(sweep *recorded);

#endif
