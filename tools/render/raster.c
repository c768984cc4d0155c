#include "raster.h"

#include <stdlib.h>

#include <tools/measure/dataset.h>

enum { MARGIN = 20, LEAST_SIDE = VIEW_SIDE / 2, LEAST_COVERED = 200, MOST_TESTS = 500000000 };

typedef struct {
    const triangle *source;
    const placement *placed;
    float depth;
} nearest;

typedef struct {
    const geometry *mesh;
    raster *into;
    double low[3], high[3]; /* of the corners, while they are measured */
    double size[3];         /* and once they are fitted */
    transform view;         /* from the world to the space that is being worked in */
    position bias;          /* the sum of the normals, by area */
    double area;
    double middle; /* the column of the view that is being painted */
    nearest *seen;
    uint64_t tests;
} painter;

static position moved(const transform *by, position from) {
    position to;
    for (size_t i = 0; i < 3; i++)
        to.at[i] = by->rows[i][0] * from.at[0] + by->rows[i][1] * from.at[1] +
                   by->rows[i][2] * from.at[2] + by->rows[i][3];
    return to;
}

static bool find_corners(position corners[3], const geometry *mesh, const triangle *of,
                         const transform *by) {
    for (size_t i = 0; i < 3; i++) {
        if (of->corners[i] >= mesh->vertex_count || !has_direction(mesh->normals[of->corners[i]]))
            return false;
        corners[i] = moved(by, mesh->positions[of->corners[i]]);
        if (!isfinite(corners[i].at[0] + corners[i].at[1] + corners[i].at[2]))
            return false;
    }
    return true;
}

typedef void triangle_visitor(painter *with, const position corners[3], nearest which);

static void visit_triangles(painter *with, triangle_visitor *visit) {
    const geometry *mesh = with->mesh;
    for (size_t p = 0; p < mesh->placement_count; p++) {
        const placement *placed = &mesh->placements[p];
        const transform by = combined(&with->view, &placed->to_world);
        for (size_t i = 0; i < placed->shown.count && with->tests <= MOST_TESTS; i++) {
            const triangle *source = &mesh->triangles[placed->shown.first + i];
            position corners[3];
            if (find_corners(corners, mesh, source, &by))
                visit(with, corners, (nearest){source, placed, 0});
        }
    }
}

static void widen_bounds(painter *with, const position corners[3], nearest which) {
    (void)which;
    for (const position *at = corners; at < corners + 3; at++)
        for (size_t i = 0; i < 3; i++) {
            with->low[i] = at->at[i] < with->low[i] ? at->at[i] : with->low[i];
            with->high[i] = at->at[i] > with->high[i] ? at->at[i] : with->high[i];
        }
}

/* Centres the view on the mesh, and scales the longest of its first `axes` to `size`. False if it
 * has no extent. */
static bool fit_view(painter *with, size_t axes, double size) {
    for (size_t i = 0; i < 3; i++)
        with->low[i] = INFINITY, with->high[i] = -INFINITY;
    visit_triangles(with, widen_bounds);
    double extent = 0;
    for (size_t i = 0; i < axes; i++)
        extent = fmax(extent, with->high[i] - with->low[i]);
    transform fit = {0};
    for (size_t i = 0; i < 3; i++) {
        fit.rows[i][i] = size / extent;
        fit.rows[i][3] = -(with->low[i] + with->high[i]) / 2 * size / extent;
        with->size[i] = (with->high[i] - with->low[i]) * size / extent;
    }
    with->view = combined(&fit, &with->view);
    return isnormal(extent);
}

/* What a transform does to normals, but for their length: its inverse, transposed. */
static frame for_normals(const transform *of) {
    double largest = 0;
    for (size_t i = 0; i < 9; i++)
        largest = fmax(largest, fabs(of->rows[i / 3][i % 3]));
    vector rows[3];
    for (size_t i = 0; i < 3; i++)
        rows[i] = as_normal((position){
            {of->rows[i][0] / largest, of->rows[i][1] / largest, of->rows[i][2] / largest}});
    const float sign = dot(rows[0], cross(rows[1], rows[2])) < 0 ? -1 : 1;
    return (frame){scaled(cross(rows[1], rows[2]), sign), scaled(cross(rows[2], rows[0]), sign),
                   scaled(cross(rows[0], rows[1]), sign)};
}

/* As long as twice its area. */
static vector perpendicular(const position corners[3]) {
    const vector first = as_normal(corners[0]);
    return cross(minus(as_normal(corners[1]), first), minus(as_normal(corners[2]), first));
}

/* Windings are often at odds, so the stored normal tells which side is the front. */
static void weigh_side(painter *with, const position corners[3], nearest which) {
    const frame turn = for_normals(&which.placed->to_world);
    const vector side = perpendicular(corners);
    const vector stored = to_view(&turn, with->mesh->normals[which.source->corners[0]]);
    const vector front = scaled(side, dot(side, stored) < 0 ? -1 : 1);
    with->bias.at[0] += front.x, with->bias.at[1] += front.y, with->bias.at[2] += front.z;
    with->area += sqrtf(dot(side, side));
}

/* A solid is seen from the front, a little above and to the right. A sheet, whose normals do not
 * cancel, is seen from the side that it faces. */
static transform camera_for(painter *with) {
    visit_triangles(with, weigh_side);
    const vector bias = scaled(as_normal(with->bias), with->area > 0 ? (float)(1 / with->area) : 0);
    const vector up = with->mesh->is_z_up ? (vector){0, 0, 1} : (vector){0, 1, 0};
    vector to_eye =
        with->mesh->is_z_up ? (vector){0.45f, -0.83f, 0.33f} : (vector){0.45f, 0.33f, 0.83f};
    if (dot(bias, bias) > 0.1f)
        to_eye = along(to_eye, 1.5f - dot(to_eye, direction_of(bias)), direction_of(bias));
    const vector forward = direction_of(scaled(to_eye, -1)), aside = cross(forward, up);
    const vector right = has_direction(aside) ? direction_of(aside) : (vector){1, 0, 0};
    const vector above = cross(right, forward);
    return (transform){{{right.x, right.y, right.z, 0},
                        {above.x, above.y, above.z, 0},
                        {forward.x, forward.y, forward.z, 0}}};
}

typedef struct {
    size_t first, end;
} span;

/* The pixels whose centres lie among three coordinates. */
static span pixels_among(const double at[3], size_t count) {
    const double first = ceil(fmin(fmin(at[0], at[1]), at[2]));
    const double end = floor(fmax(fmax(at[0], at[1]), at[2])) + 1;
    return (span){(size_t)fmin(fmax(first, 0), (double)count),
                  (size_t)fmin(fmax(end, 0), (double)count)};
}

static void paint(painter *with, const position corners[3], nearest which) {
    raster *into = with->into;
    double x[3], y[3];
    for (size_t i = 0; i < 3; i++) {
        x[i] = with->middle + corners[i].at[0];
        y[i] = (double)(into->height - 1) / 2 - corners[i].at[1];
    }
    const double area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
    const double per_area = 1 / area, slack = -1e-7; /* so that no crack opens on an edge */
    const span columns = pixels_among(x, into->width), rows = pixels_among(y, into->height);
    for (size_t row = rows.first; isnormal(area) && row < rows.end; row++) {
        with->tests += columns.end - columns.first;
        for (size_t column = columns.first; column < columns.end; column++) {
            const double across = (double)column - x[0], down = (double)row - y[0];
            const double second = (across * (y[2] - y[0]) - down * (x[2] - x[0])) * per_area;
            const double third = (down * (x[1] - x[0]) - across * (y[1] - y[0])) * per_area;
            if (second < slack || third < slack || 1 - second - third < slack)
                continue;
            which.depth = (float)((1 - second - third) * corners[0].at[2] +
                                  second * corners[1].at[2] + third * corners[2].at[2]);
            const size_t at = row * into->width + column;
            if (with->seen[at].source && with->seen[at].depth <= which.depth)
                continue;
            with->seen[at] = which;
            into->fragments[at] = (fragment){0, (float)second, (float)third};
        }
    }
}

static facet facet_of(const painter *with, nearest which) {
    const transform by = combined(&with->view, &which.placed->to_world);
    facet made = {.to_camera = for_normals(&by)};
    position corners[3] = {0};
    find_corners(corners, with->mesh, which.source, &by);
    vector sum = {0};
    for (size_t i = 0; i < 3; i++) {
        made.corners[i] = direction_of(with->mesh->normals[which.source->corners[i]]);
        sum = along(sum, 1, made.corners[i]);
    }
    /* Seen from behind, it is lit as a two-sided material would be. */
    const vector side = perpendicular(corners);
    const frame axes = made.to_camera;
    if (dot(side, to_view(&axes, sum)) * side.z > 0)
        made.to_camera =
            (frame){scaled(axes.right, -1), scaled(axes.up, -1), scaled(axes.forward, -1)};
    return made;
}

static bool is_same(nearest a, nearest b) { return a.source == b.source && a.placed == b.placed; }

/* Pixels share a facet with the one to their left or above. Returns how many have one. */
static size_t gather_facets(const painter *with) {
    raster *into = with->into;
    size_t covered = 0;
    for (size_t at = into->width; at < into->width * into->height; at++) {
        const nearest here = with->seen[at];
        if (!here.source)
            continue;
        const size_t other = is_same(here, with->seen[at - 1]) ? at - 1 : at - into->width;
        if (!is_same(here, with->seen[other]))
            into->facets[into->facet_count++] = facet_of(with, here);
        into->fragments[at].facet = is_same(here, with->seen[other]) ? into->fragments[other].facet
                                                                     : (uint32_t)into->facet_count;
        covered++;
    }
    return covered;
}

static size_t side_for(double extent) {
    return (size_t)fmin(fmax(ceil(extent) + 2 * MARGIN, LEAST_SIDE), VIEW_SIDE);
}

/* Into the left or the right half. Returns how many pixels are covered. */
static size_t paint_view(painter *with, size_t half) {
    const size_t width = with->into->width;
    with->middle = (double)((2 * half + 1) * width - 2) / 4;
    with->seen = allocate(width * with->into->height, sizeof *with->seen);
    visit_triangles(with, paint);
    const size_t covered = gather_facets(with);
    free(with->seen);
    return covered;
}

const char *rasterize(raster *into, const geometry *mesh) {
    static const char too_small[] = "its triangles cover next to nothing in a view of them all";
    if (!mesh->placed_triangles)
        return "it has no faces";
    painter with = {.mesh = mesh, .into = into, .view = NO_TRANSFORM};
    if (!fit_view(&with, 3, 1))
        return with.low[0] < INFINITY ? too_small
                                      : "none of its triangles has sound positions and normals";
    const transform camera = camera_for(&with);
    with.view = combined(&camera, &with.view);
    if (!fit_view(&with, 2, VIEW_SIDE - 2 * MARGIN))
        return too_small;
    into->width = 2 * side_for(with.size[0]);
    into->height = side_for(with.size[1]);
    into->triangle_count = mesh->placed_triangles;
    const size_t covered = paint_view(&with, 0);
    const transform half_turn = {{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}}};
    with.view = combined(&half_turn, &with.view);
    paint_view(&with, 1);
    return with.tests > MOST_TESTS   ? "its triangles overlap too much to draw in a few seconds"
           : covered < LEAST_COVERED ? too_small
                                     : NULL;
}
