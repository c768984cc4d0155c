#include "sphere.h"

#include <math.h>

#include "support.h"

/* SplitMix64: Steele, Lea and Flood, 2014. */
uint64_t random_bits(uint64_t *seed) {
    uint64_t bits = *seed += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

double random_signed(uint64_t *seed) { return (double)(random_bits(seed) >> 11) * 0x1p-52 - 1; }

normal unit_normal(double x, double y, double z) {
    const double length = sqrt(x * x + y * y + z * z);
    return (normal){(float)(x / length), (float)(y / length), (float)(z / length)};
}

normal normal_at_height(double x, double y, double z) {
    const double factor = sqrt((1 - z) * (1 + z) / (x * x + y * y));
    return (normal){(float)(x * factor), (float)(y * factor), (float)z};
}

/* No sine or cosine: their last bits differ between C libraries. */
void random_normals(normal *normals, size_t count, zone within, uint64_t *seed) {
    const double middle = ((double)within.z_max + within.z_min) / 2;
    for (size_t i = 0; i < count;) {
        const double x = random_signed(seed), y = random_signed(seed), radius2 = x * x + y * y;
        if (radius2 <= 1 && radius2 > 0)
            normals[i++] =
                normal_at_height(x, y, middle + random_signed(seed) * (within.z_max - middle));
    }
}

normal normal_near(normal at, double degrees, zone within, uint64_t *seed) {
    const double reach = degrees * (M_PI / 180);
    const double x = at.x + reach * random_signed(seed), y = at.y + reach * random_signed(seed);
    const normal moved = unit_normal(x, y, at.z + reach * random_signed(seed));
    const float z = fminf(fmaxf(moved.z, within.z_min), within.z_max);
    return z == moved.z ? moved : normal_at_height(x, y, z);
}

typedef struct {
    normal *normals;
    size_t count;
    zone within;
} collection;

static void add(collection *to, normal n) {
    if (n.z >= to->within.z_min && n.z <= to->within.z_max)
        to->normals[to->count++] = n;
}

/* With every sign, and each coordinate in each place: 24 normals. */
static void add_images(collection *to, double a, double b, double c) {
    normal n = unit_normal(a, b, c);
    for (int turn = 0; turn < 3; turn++, n = (normal){n.y, n.z, n.x})
        for (int signs = 0; signs < 8; signs++)
            add(to,
                (normal){signs & 1 ? -n.x : n.x, signs & 2 ? -n.y : n.y, signs & 4 ? -n.z : n.z});
}

size_t hard_normals(normal normals[HARD_NORMALS_MAX], zone within) {
    static const double offsets[] = {0,    1e-45, 1e-39, 1e-30, 1e-20, 1e-15, 1e-10, 1e-7, 1e-6,
                                     1e-5, 1e-4,  3e-4,  1e-3,  3e-3,  1e-2,  3e-2,  0.1};
    collection all = {normals, 0, within};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        const double near = offsets[i];
        add_images(&all, near, 0, 1);
        add_images(&all, 0, near, 1);
        add_images(&all, near, near, 1);
        add_images(&all, near, near / 3, 1);
        add_images(&all, 1, 1, 1 + near);
        for (int step = 1; step <= 7; step++) {
            add_images(&all, near, step / 8.0, 1);
            add_images(&all, near, 1, step / 7.0);
        }
    }
    uint64_t seed = 1;
    for (int i = 0; i < 96; i++) {
        const double a = random_signed(&seed), b = random_signed(&seed);
        add_images(&all, a, b, 0);
        add_images(&all, a, a, b);
    }
    for (int i = 0; i < 1024; i++) {
        const double x = i < 9 ? i % 3 - 1 : random_signed(&seed);
        const double y = i < 9 ? (i - i % 3) / 3.0 - 1 : random_signed(&seed);
        const float rim = within.z_min > -1 ? within.z_min : within.z_max;
        if (rim < 1 && (x != 0 || y != 0))
            add(&all, normal_at_height(x, y, rim));
    }
    return all.count;
}

normal with_z_on_axis(normal n, uint32_t axis) {
    return axis == 0 ? (normal){n.z, n.x, n.y} : axis == 1 ? (normal){n.y, n.z, n.x} : n;
}

double length_of(normal a) {
    return sqrt((double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z);
}

double degrees_between(normal a, normal b) {
    const double x = (double)a.y * b.z - (double)a.z * b.y;
    const double y = (double)a.z * b.x - (double)a.x * b.z;
    const double z = (double)a.x * b.y - (double)a.y * b.x;
    const double sine = sqrt(x * x + y * y + z * z);
    const double cosine = (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
    if (sine >= cosine / 64 || isnan(sine + cosine))
        return atan2(sine, cosine) * (180 / M_PI);
    /* Nearly every error is this small, and the series is good to 1e-11 at a fraction of the cost.
     */
    const double t = sine / cosine;
    return t * (1 - t * t * (1.0 / 3 - t * t / 5)) * (180 / M_PI);
}

double bound_degrees(uint32_t bits, zone within) {
    const double cell_area = 2 * M_PI * (within.z_max - within.z_min) / ldexp(1, (int)bits);
    return sqrt(cell_area / (1.5 * sqrt(3))) * (180 / M_PI);
}
