/* Searches for hexband's tables and prints tables.h: `make hexband-tables`.
 *
 * For a given radius, dynamic programming cuts the hemisphere into the bands that cover it with the
 * fewest points. The radius is then adjusted until those points just fill the codes. The only
 * arithmetic is + - * / and sqrt, so every machine prints the same tables.
 *
 * With an argument, it prints only the table of that width. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "band.h"

enum { MOST_EDGES = 900, ATTEMPTS = 8 };

/* ---- Geometry. Distances are chords of the unit sphere. ---- */

/* For angles up to a quarter turn. */
static double sine(double angle) {
    double sum = angle, term = angle;
    for (int n = 2; fabs(term) > 1e-13 * angle; n += 2) {
        term *= angle * angle * (-1.0 / (n * (n + 1)));
        sum += term;
    }
    return sum;
}

static double square(double a) { return a * a; }
static double ring_radius(double depth) { return sqrt(depth * (2 - depth)); }

/* 1 - cos of the longitude that is `part` of a column. */
static double versine(double part, int32_t columns) {
    return 2 * square(sine(M_PI * part / columns));
}

/* Between two depths, whose longitudes differ by the angle with this versine. */
static double distance2(double a, double b, double apart) {
    const double ra = ring_radius(a), rb = ring_radius(b);
    return square(a - b) + square(ra - rb) + 2 * ra * rb * apart;
}

/* The depth of the furthest ring on one side of `edge`, +1 or -1, that reaches the worst place on
 * it: half a column from the ring's points. NaN if none does. */
static double furthest_ring(double edge, double half_column, double radius, int side) {
    /* That place is (r, off, z) if the ring's point is in the plane y = 0. */
    const double r = ring_radius(edge) * (1 - half_column), z = 1 - edge;
    const double off2 = edge * (2 - edge) * half_column * (2 - half_column);
    const double along = 1 - square(radius) / 2;
    const double across = sqrt(square(radius) * (1 - square(radius) / 4) - off2);
    return 1 - (z * along - side * r * across) / (1 - off2);
}

/* The encoder parts two neighbouring rings along a zigzag (see nearest_ring in hexband.c). Are
 * its corners within reach of both? */
static bool rings_cover(double inner, double step, int32_t columns, double radius) {
    const double middle = inner + step / 2;
    const double slope = 2 * square(M_PI * middle * (2 - middle) / (columns * step));
    const double swing = slope > 2 ? 0.5 / slope : 0.25;
    const double near = versine(0.25 - swing, columns), far = versine(0.25 + swing, columns);
    const double deep = middle + swing * slope * step, shallow = middle - swing * slope * step;
    const double limit = square(radius);
    return distance2(deep, inner, near) <= limit && distance2(deep, inner + step, far) <= limit &&
           distance2(shallow, inner, far) <= limit &&
           distance2(shallow, inner + step, near) <= limit;
}

/* ---- One band ---- */

typedef struct {
    double radius;
    double from, to; /* the depths of its edges; `to` is 1 at the equator */
} strip;

/* Spreads the band's rings over the strip, and tells whether they cover it. */
static bool place_rings(strip s, hexband_band *band) {
    const double half_column = versine(0.5, band->columns);
    double inner = furthest_ring(s.from, half_column, s.radius, +1);
    double outer = s.to == 1 ? 1 : furthest_ring(s.to, half_column, s.radius, -1);
    if (band->rings == 1 ? !(outer <= inner) || s.to == 1 : !(inner < outer))
        return false;
    if (band->rings == 1)
        inner = outer = (inner + outer) / 2;
    const double step = band->rings == 1 ? 1 : (outer - inner) / (band->rings - 1);
    band->outer = (float)outer;
    band->step = (float)step;
    band->edge = (float)s.from;

    /* A point must pack into its own band again, so rings keep clear of the edges. */
    const double clearance = s.radius / 8, limit = square(s.radius) * (1 + 1e-5);
    if (inner - s.from < clearance * ring_radius(inner) ||
        (s.to < 1 && s.to - outer < clearance * ring_radius(outer)) ||
        distance2(s.from, inner, half_column) > limit ||
        distance2(s.to, outer, half_column) > limit)
        return false;
    /* Cells are tallest at one end and widest at the other. The tests check every ring. */
    return band->rings == 1 || (rings_cover(inner, step, band->columns, s.radius) &&
                                rings_cover(outer - step, step, band->columns, s.radius));
}

/* Fewer columns than this leave gaps on the outer edge; twice as many are never the best. */
static int32_t least_columns(strip s) { return (int32_t)(M_PI * ring_radius(s.to) / s.radius); }
static int32_t most_columns(strip s) { return 2 * least_columns(s) + 4; }

/* The band of so many rings with the fewest columns. It has no rings if there is none. */
static hexband_band band_with_rings(strip s, int32_t rings) {
    const int32_t unit = s.to == 1 ? 4 : 1; /* the equator has a point on each axis */
    hexband_band best = {0};
    for (int32_t low = least_columns(s) / unit, high = most_columns(s) / unit; low <= high;) {
        const int32_t middle = (low + high) / 2;
        hexband_band band = {.rings = rings, .columns = middle * unit};
        if (place_rings(s, &band)) {
            best = band;
            high = middle - 1;
        } else {
            low = middle + 1;
        }
    }
    return best;
}

static double points_in(hexband_band band) {
    return band.rings ? (double)band.rings * band.columns : HUGE_VAL;
}

static hexband_band cheapest_band(strip s) {
    /* Rings are furthest apart at the inner edge: by 1.5 radii in regular hexagons, 2 at most. */
    const double regular = (s.to - s.from) / (1.5 * s.radius * ring_radius(s.from));
    int32_t low = (int32_t)fmax(fmin(0.5 * regular, 1e6) - 1, 1);
    int32_t high = (int32_t)fmin(1.1 * regular, 1e6) + 2;
    while (high - low > 8) {
        const int32_t third = (high - low) / 3;
        if (points_in(band_with_rings(s, low + third)) <
            points_in(band_with_rings(s, high - third)))
            high -= third;
        else
            low += third;
    }
    hexband_band best = {0};
    for (int32_t rings = low; rings <= high; rings++) {
        const hexband_band band = band_with_rings(s, rings);
        if (points_in(band) < points_in(best))
            best = band;
    }
    return best;
}

/* ---- The hemisphere ---- */

/* Edge i of `count`, from the rim of the pole's own cap to the equator. The best bands are about
 * evenly spaced in the fourth root of the depth, so these are too. */
static double edge_depth(int i, int count, double radius) {
    const double cap = sqrt(sqrt(square(radius) / 2));
    return i == count ? 1 : square(square(cap + (1 - cap) * i / count));
}

/* The cheapest way found to cover the hemisphere down to an edge with some number of bands. */
typedef struct {
    double points;
    hexband_band last;
    int previous_edge;
} route;

static hexband_table cheapest_table(double radius, int edges) {
    static route routes[MOST_EDGES + 1][HEXBAND_BANDS];
    for (int to = 0; to <= edges; to++)
        for (int b = 0; b < HEXBAND_BANDS; b++)
            routes[to][b].points = HUGE_VAL;
    routes[0][0] = (route){.points = 1, .last = {.rings = 1, .columns = 1, .step = 1}};

    for (int to = 1; to <= edges; to++) {
        const int widest = to == edges ? edges / 3 : edges / 7;
        for (int from = to > widest ? to - widest : 0; from < to; from++) {
            const hexband_band band = cheapest_band(
                (strip){radius, edge_depth(from, edges, radius), edge_depth(to, edges, radius)});
            for (int b = 1; b < HEXBAND_BANDS; b++) {
                const double points = routes[from][b - 1].points + points_in(band);
                if (points < routes[to][b].points)
                    routes[to][b] = (route){points, band, from};
            }
        }
    }

    hexband_table table = {.radius = radius, .count = 1};
    for (int b = 1; b < HEXBAND_BANDS; b++)
        if (routes[edges][b].points < routes[edges][table.count - 1].points)
            table.count = b + 1;
    for (int b = table.count - 1, edge = edges; b >= 0; edge = routes[edge][b--].previous_edge)
        table.bands[b] = routes[edge][b].last;
    return table;
}

/* The two hemispheres share the equator, so each has codes for half of it. */
static double half_equator(const hexband_table *table) {
    return table->bands[table->count - 1].columns / 2.0;
}

static double codes_used(const hexband_table *table) {
    double points = 0;
    for (int b = 0; b < table->count; b++)
        points += points_in(table->bands[b]);
    return points - half_equator(table);
}

/* The radius of 2^bits equal hexagons, which no table can beat. */
static double bound(int bits) { return sqrt(8 * M_PI / sqrt(27) / ldexp(1, bits)); }

static hexband_table best_table(int bits) {
    const double codes = ldexp(1, bits - 1);
    const int edges = bits <= 18 ? MOST_EDGES : 240; /* with few rings, exact fits matter */
    hexband_table best = {0};
    double radius = bound(bits) * 1.01;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const hexband_table table = cheapest_table(radius, edges);
        /* Spare codes must fall on the other half of the equator. */
        const double spare = codes - codes_used(&table), room = half_equator(&table);
        if (spare >= 0 && spare <= room && (!best.count || radius < best.radius))
            best = table;
        radius *= sqrt(codes_used(&table) / (codes - (best.count ? 0 : room / 8)));
    }
    return best;
}

static void print_table(int bits) {
    const hexband_table table = best_table(bits);
    if (!table.count) {
        fprintf(stderr, "design: found no table that fills %d bits\n", bits);
        exit(EXIT_FAILURE);
    }
    /* An arc is longer than its chord by a 24th of the cube, and very little more. */
    const double arc = table.radius * (1 + square(table.radius) / 23);
    printf("    /* %d bits: %.4f times the bound, %.0f spare codes */\n", bits, arc / bound(bits),
           ldexp(1, bits) - 2 * codes_used(&table));
    printf("    {%.8e, %d, {\n", arc, table.count);
    for (const hexband_band *band = table.bands; band < table.bands + table.count; band++)
        printf("        {%5d, %6d, %.8ef, %.8ef, %.8ef},\n", band->rings, band->columns,
               band->outer, band->step, band->edge);
    puts("    }},");
}

int main(int argc, char **argv) {
    if (argc > 1) {
        const long bits = strtol(argv[1], NULL, 10);
        if (bits < HEXBAND_LEAST_BITS || bits > HEXBAND_MOST_BITS) {
            fprintf(stderr, "usage: design [BITS], from %d to %d\n", HEXBAND_LEAST_BITS,
                    HEXBAND_MOST_BITS);
            return EXIT_FAILURE;
        }
        print_table((int)bits);
        return EXIT_SUCCESS;
    }
    puts("/* Written by `make hexband-tables`. These numbers are the format: to change one is to "
         "make\n"
         " * a new version. Each row is a band: rings, columns, outer, step, edge. */\n"
         "#ifndef NORMPACK_HEXBAND_TABLES_H\n"
         "#define NORMPACK_HEXBAND_TABLES_H\n\n"
         "#include \"band.h\"\n\n"
         "/* clang-format off */\n"
         "static const hexband_table hexband_tables[] = {");
    for (int bits = HEXBAND_LEAST_BITS; bits <= HEXBAND_MOST_BITS; bits += 2)
        print_table(bits);
    puts("};\n/* clang-format on */\n\n#endif");
    return EXIT_SUCCESS;
}
