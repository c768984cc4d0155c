/* The proof that hexband's tables cover the sphere within the claim.
 *
 * A band is symmetric about the meridian of each of its points, so half a column of it stands for
 * all. In that wedge each ring has one point. Borders run across the wedge: the band's two edges,
 * and a zigzag between each ring and the next. So every place of the band lies between two
 * consecutive borders, in the cell of the ring between them. A cap is convex, so it holds a cell if
 * it holds the corners; and along an edge, a circle of latitude, the furthest place is an end. It
 * is thus enough that each border's corners are within the radius of the points on both sides.
 *
 * The zigzags are the encoder's own, so their corners are also its worst inputs. */
#include <plugins/hexband/tables.h>

#include "points.h"

/* What rounding a table to float32 may add to its radius. */
#define TABLE_ROUNDING 1e-7

/* A place in the wedge. The points of even rings are at column 0, and of odd rings at 1/2. */
typedef struct {
    double depth, column;
} place;

typedef struct {
    place corners[4];
} border;

/* Ring 0 is the outer one, and rings count towards the pole. */
static place ring_point(const hexband_band *band, int ring) {
    return (place){band->outer - ring * (double)band->step, ring % 2 * 0.5};
}

static point point_of(const hexband_band *band, place at) {
    return point_at(at.depth, at.column / band->columns);
}

/* Border i is on the equator's side of ring i. */
static border border_of(const hexband_table *table, const hexband_band *band, int i) {
    if (i == 0 || i == band->rings) {
        const bool is_last = band == &table->bands[table->count - 1];
        const double depth = i ? band->edge : is_last ? 1 : band[1].edge;
        return (border){{{depth, 0}, {depth, 0}, {depth, 0.5}, {depth, 0.5}}};
    }
    const double middle = ring_point(band, i).depth + band->step / 2.0;
    const double slope = 2 * pow(M_PI * middle * (2 - middle) / band->columns / band->step, 2);
    const double swing = fmin(0.25, 0.5 / slope); /* a steep one stops at the rings */
    const double rise = swing * slope * band->step * (i % 2 ? -1 : 1);
    return (border){{{middle + rise, 0},
                     {middle + rise, 0.25 - swing},
                     {middle - rise, 0.25 + swing},
                     {middle - rise, 0.5}}};
}

static double covering_radius(const hexband_table *table) {
    double furthest = 0;
    for (const hexband_band *band = table->bands; band < table->bands + table->count; band++)
        for (int ring = 0; ring < band->rings; ring++)
            for (int side = 0; side < 2; side++) {
                const border line = border_of(table, band, ring + side);
                const point centre = point_of(band, ring_point(band, ring));
                for (int c = 0; c < 4; c++)
                    furthest = worse(furthest, chord(centre, point_of(band, line.corners[c])));
            }
    return 2 * asin(furthest / 2);
}

static const npk_codec *open_table(int table) {
    return open_spec("hexband:bits=%d", HEXBAND_LEAST_BITS + 2 * table);
}

START_TEST(the_bands_fill_the_hemisphere_and_the_codes) {
    const hexband_table *table = &hexband_tables[_i];
    const hexband_band *pole = table->bands, *equator = pole + table->count - 1;
    ck_assert(pole->edge == 0 && pole->outer == 0 && pole->rings * pole->columns == 1);
    ck_assert(equator->outer == 1 && equator->columns % 4 == 0);
    double points = 1;
    for (const hexband_band *band = pole + 1; band <= equator; band++) {
        ck_assert(band[-1].outer < band->edge &&
                  band->edge < ring_point(band, band->rings - 1).depth);
        points += (double)band->rings * band->columns;
    }
    /* Each point has a code, up to half the equator; each code has a point. */
    const double indices = ldexp(1, (int)npk_codec_request(open_table(_i))->bits - 1);
    ck_assert(points - equator->columns / 2.0 <= indices && indices <= points);
}
END_TEST

START_TEST(every_cell_lies_within_the_claim) {
    const double radius = covering_radius(&hexband_tables[_i]);
    ck_assert_double_eq_tol(radius, hexband_tables[_i].radius, TABLE_ROUNDING + radius * 1e-5);
    ck_assert_double_le(radius * (180 / M_PI), npk_codec_instance(open_table(_i))->max_error_deg);
}
END_TEST

START_TEST(the_proof_notices_a_hole) {
    for (int b = 1; b < hexband_tables[2].count; b++) {
        hexband_table thinned = hexband_tables[2];
        thinned.bands[b].columns -= 4;
        ck_assert_double_gt(covering_radius(&thinned), thinned.radius + 10 * TABLE_ROUNDING);
    }
}
END_TEST

/* The largest error around a border's corners, in random columns of either hemisphere. */
static double error_at_corners(const npk_codec *codec, const hexband_band *band, border line,
                               uint64_t *seed) {
    enum { COUNT = 16 };
    normal given[COUNT], decoded[COUNT];
    for (int i = 0; i < COUNT; i++) {
        place at = line.corners[i % 4];
        at.column += (double)(random_bits(seed) % (uint64_t)band->columns);
        at.depth *= 1 + 2e-7 * random_signed(seed);
        const point p = point_of(band, at);
        const double sign = i & 4 ? -1 : 1;
        given[i] = unit_normal(p.x * sign, i & 8 ? -p.y : p.y, p.z * sign);
    }
    round_trip(codec, decoded, given, COUNT, NULL);
    double largest = 0;
    for (int i = 0; i < COUNT; i++)
        largest = worse(largest, degrees_between(given[i], decoded[i]));
    return largest;
}

START_TEST(the_plugin_keeps_the_claim_at_the_corners_of_every_ring) {
    const hexband_table *table = &hexband_tables[_i];
    const npk_codec *codec = open_table(_i);
    uint64_t seed = 1;
    double largest = 0;
    for (const hexband_band *band = table->bands; band < table->bands + table->count; band++)
        for (int i = 0; i <= band->rings; i++)
            largest =
                worse(largest, error_at_corners(codec, band, border_of(table, band, i), &seed));
    ck_assert_double_le(largest, npk_codec_instance(codec)->max_error_deg);
    ck_assert_double_ge(largest, 0.9999 * table->radius * (180 / M_PI));
}
END_TEST

void add_tests(TCase *tests) {
    const int tables = COUNT_OF(hexband_tables);
    tcase_add_loop_test(tests, the_bands_fill_the_hemisphere_and_the_codes, 0, tables);
    tcase_add_loop_test(tests, every_cell_lies_within_the_claim, 0, tables);
    tcase_add_test(tests, the_proof_notices_a_hole);
    tcase_add_loop_test(tests, the_plugin_keeps_the_claim_at_the_corners_of_every_ring, 0, tables);
}
