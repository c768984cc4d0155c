/* Opening an engine's format. Include it in place of scheme.h. */
#ifndef NORMPACK_KIT_ENGINE_SCHEME_H
#define NORMPACK_KIT_ENGINE_SCHEME_H

#include <stdlib.h>

#include "scheme.h"

typedef struct {
    uint32_t top;   /* the level of 1 */
    uint32_t width; /* of each of two fields, u lowest */
    uint8_t type;   /* NPK_FIELD_* */
    double slip;    /* how many levels the engine's rounding can move a component */
    uint32_t claims, flaws;
} engine_format;

/* The scheme closes with `free`. */
static const char *engine_open(const npk_request *request, npk_instance *instance,
                               engine_format format) {
    engine_grid *grid = malloc(sizeof *grid);
    if (!grid)
        return NPK_OUT_OF_MEMORY;
    *grid = (engine_grid){format.width, request->precise, (float)format.top, 1 / (float)format.top};
    builtin_open(request, instance);
    instance->state = grid;

    const uint8_t width = (uint8_t)format.width;
    instance->code_size = (2 * format.width + 7) / 8;
    instance->field_count = 2;
    instance->fields[0] = (npk_field){0, width, format.type};
    instance->fields[1] = (npk_field){width, width, format.type};

    /* Renormalizing would change a few codes, but the search measures from a unit normal. */
    instance->claims = format.claims | NPK_CLAIM_FOREIGN_FORMAT | NPK_CLAIM_SAME_BITS |
                       (request->precise ? 0 : NPK_CLAIM_ANY_LENGTH);
    instance->flaws = request->precise ? 0 : format.flaws;
    /* Cells are largest at the centre of a face: rhombi with a long diagonal of 3 sqrt(2) steps,
     * in which `precise` reaches only the circumcentre of a half. */
    const double reach = request->precise ? M_SQRT2 : 3 * M_SQRT2 * format.slip;
    instance->max_error_deg = builtin_claim(reach * 2 / format.top);
    return NULL;
}

#endif
