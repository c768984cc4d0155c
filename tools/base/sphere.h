/* Normals to test with, and the angle between two. The same seed gives the same bits anywhere. */
#ifndef NORMPACK_BASE_SPHERE_H
#define NORMPACK_BASE_SPHERE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    float x, y, z;
} normal;

static inline float squared_length(normal n) { return n.x * n.x + n.y * n.y + n.z * n.z; }

/* False if it is zero, NaN or infinite. */
static inline bool has_direction(normal n) {
    return isfinite(n.x) && isfinite(n.y) && isfinite(n.z) && (n.x != 0 || n.y != 0 || n.z != 0);
}

/* A closed interval of z. */
typedef struct {
    float z_min, z_max;
} zone;

#define WHOLE_SPHERE ((zone){-1, 1})

/* Each advances `seed`. */
uint64_t random_bits(uint64_t *seed);
double random_signed(uint64_t *seed);                                            /* in [-1, 1) */
void random_normals(normal *normals, size_t count, zone within, uint64_t *seed); /* even by area */

/* Where codecs go wrong: axes, poles, seams, the zone's rim, both zeros and denormals, and points
 * ever closer to each. Returns how many of them lie in the zone. */
enum { HARD_NORMALS_MAX = 16384 };
size_t hard_normals(normal normals[HARD_NORMALS_MAX], zone within);

normal unit_normal(double x, double y, double z);
/* The unit normal at height z in the direction of (x, y). */
normal normal_at_height(double x, double y, double z);

/* A random normal in the zone, each of whose coordinates is moved by up to this angle. */
normal normal_near(normal at, double degrees, zone within, uint64_t *seed);

/* Turns the coordinates as `facing` does, so that z comes to lie on that axis: 0, 1 or 2. */
normal with_z_on_axis(normal n, uint32_t axis);

double length_of(normal a);
/* Accurate for tiny angles, and for any lengths. */
double degrees_between(normal a, normal b);
/* The largest error that no codec of this many bits can beat: that of equal hexagons. */
double bound_degrees(uint32_t bits, zone within);
#define BOUND_MEAN_RATIO 0.6080 /* their mean error over their largest */

#endif
