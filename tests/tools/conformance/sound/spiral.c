/* An opaque index along a spiral from +z to -z, whose points are as far apart as its turns.
 * It leans on the C library's trigonometry, so it cannot claim the same bits everywhere. */
#include "sound.h"

typedef struct {
    double points;
    double winding; /* longitude gained for each radian from +z */
} spiral;

static void point_at(const spiral *self, uint32_t index, double point[3]) {
    double share = (index + 0.5) / self->points;
    double radius = 2 * sqrt(share * (1 - share));
    point[2] = 1 - 2 * share;
    double longitude = self->winding * atan2(radius, point[2]);
    point[0] = radius * cos(longitude);
    point[1] = radius * sin(longitude);
}

/* Takes the nearer of the points on the turns above and below. */
static uint32_t index_of(const spiral *self, double x, double y, double z) {
    double longitude = atan2(y, x);
    double turn = floor((self->winding * atan2(sqrt(x * x + y * y), z) - longitude) / (2 * PI));
    uint32_t best = 0;
    double least = INFINITY;
    for (int side = 0; side < 2; side++) {
        double polar = clamp((longitude + 2 * PI * (turn + side)) / self->winding, 0, PI);
        uint32_t index =
            (uint32_t)clamp(square(sin(polar / 2)) * self->points, 0, self->points - 1);
        double point[3];
        point_at(self, index, point);
        double distance2 = square(point[0] - x) + square(point[1] - y) + square(point[2] - z);
        if (distance2 < least) {
            least = distance2;
            best = index;
        }
    }
    return best;
}

static void quantize(const void *state, size_t count, const float *x, const float *y,
                     const float *z, const float *u, const float *v, const float *w,
                     uint32_t *codes) {
    (void)x, (void)y, (void)z;
    for (size_t i = 0; i < count; i++)
        codes[i] = index_of(state, u[i], v[i], w[i]);
}

static void dequantize(const void *state, size_t count, const uint32_t *codes, float *u, float *v,
                       float *w) {
    for (size_t i = 0; i < count; i++) {
        double point[3];
        point_at(state, codes[i], point);
        u[i] = (float)point[0];
        v[i] = (float)point[1];
        w[i] = (float)point[2];
    }
}

static const char *open_codec(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, normalize_block};
    static const npk_decoder decoder = {sizeof decoder, normalize_block};
    static const npk_quantizer quantizer = {sizeof quantizer, quantize, dequantize};
    if (request->precise)
        return NO_PRECISE;
    spiral *self = malloc(sizeof *self);
    if (!self)
        return NPK_OUT_OF_MEMORY;
    self->points = ldexp(1, (int)request->bits);
    self->winding = sqrt(PI * self->points);

    instance->state = self;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->quantizer = &quantizer;
    instance->components = 3;
    instance->claims = NPK_CLAIM_ANY_LENGTH;
    /* Half a cell's diagonal is 0.71 of the spacing; the spiral's ends leave wider holes. */
    instance->max_error_deg = claim_degrees(0.85 * 2 * PI / self->winding);
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "spiral",
    .description = "an index along a spiral from pole to pole",
    .widths = NPK_WIDTH(8) | NPK_WIDTH(11) | NPK_WIDTH(16) | NPK_WIDTH(21) | NPK_WIDTH(24) |
              NPK_WIDTH(32),
    .default_bits = 16,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(spiral, &scheme);
