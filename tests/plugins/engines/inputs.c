#include "inputs.h"

#include <math.h>

#include <tools/base/support.h>

static normal near_tie(uint32_t divisions, uint64_t *seed) {
    const uint64_t x = random_bits(seed) % (divisions + 1);
    const uint64_t y = random_bits(seed) % (divisions + 1 - x);
    const uint64_t signs = random_bits(seed);
    const normal n = unit_normal((double)x, (double)y, (double)(divisions - x - y));
    return (normal){signs & 1 ? -n.x : n.x, signs & 2 ? -n.y : n.y, signs & 4 ? -n.z : n.z};
}

inputs unit_inputs(size_t random_count, uint32_t divisions) {
    normal *normals = allocate(HARD_NORMALS_MAX + NEAR_TIES + random_count, sizeof *normals);
    size_t count = hard_normals(normals, WHOLE_SPHERE);
    uint64_t seed = divisions;
    for (size_t i = 0; i < NEAR_TIES; i++)
        normals[count++] = near_tie(divisions, &seed);
    random_normals(normals + count, random_count, WHOLE_SPHERE, &seed);
    return (inputs){normals, count + random_count};
}

/* A denormal stays as it is, so that it can underflow to -0 when divided by the norm. */
static float stretched(float coordinate, float length) {
    return isnormal(coordinate) ? coordinate * length : coordinate;
}

void stretch_inputs(inputs given) {
    uint64_t seed = 1;
    for (normal *n = given.normals; n < given.normals + given.count; n++) {
        const float length = (float)exp2(8 * random_signed(&seed));
        *n = (normal){stretched(n->x, length), stretched(n->y, length), stretched(n->z, length)};
    }
}
