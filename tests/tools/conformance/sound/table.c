/* The nearest of a table of irregular directions, built in `open`. */
#include "sound.h"

enum { FEWEST_BITS = 8, MOST_BITS = 10, TRIES = 24, GRID = 16, CELL_ROOM = 31 };

typedef struct {
    float x, y, z;
} direction;

/* The entries that can be nearest to a normal in one cell of a grid over the sphere. */
typedef struct {
    uint16_t count;
    uint16_t indices[CELL_ROOM];
} cell;

typedef struct {
    direction entries[1 << MOST_BITS];
    cell cells[GRID][GRID][GRID];
} table;

static float distance2(direction a, direction b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

/* Entries rise in z, so the search stops once z alone is too far. */
static float room_around(direction candidate, const direction *entries, int count) {
    float room = 5;
    for (int i = count - 1; i >= 0 && square(entries[i].z - candidate.z) < room; i--) {
        float gap = distance2(entries[i], candidate);
        room = gap < room ? gap : room;
    }
    return room;
}

/* Each entry takes the roomiest of a few seeded longitudes. */
static void scatter(direction *entries, int count) {
    uint32_t draws = 0;
    for (int i = 0; i < count; i++) {
        double z = (2.0 * i + 1) / count - 1;
        float most_room = -1;
        for (int attempt = 0; attempt < TRIES; attempt++) {
            double a = signed_fraction(scramble(++draws));
            double b = signed_fraction(scramble(++draws));
            double scale = sqrt((1 - z * z) / (a * a + b * b));
            direction candidate = {(float)(a * scale), (float)(b * scale), (float)z};
            float room = room_around(candidate, entries, i);
            if (room > most_room) {
                most_room = room;
                entries[i] = candidate;
            }
        }
    }
}

static int slot(double coordinate) { return (int)clamp((coordinate + 1) * GRID / 2, 0, GRID - 1); }

/* Lists an entry in every cell within reach of it. Returns 0 if one is full. */
static int enlist(table *self, int index, double reach) {
    direction entry = self->entries[index];
    for (int x = slot(entry.x - reach); x <= slot(entry.x + reach); x++)
        for (int y = slot(entry.y - reach); y <= slot(entry.y + reach); y++)
            for (int z = slot(entry.z - reach); z <= slot(entry.z + reach); z++) {
                cell *nearby = &self->cells[x][y][z];
                if (nearby->count == CELL_ROOM)
                    return 0;
                nearby->indices[nearby->count++] = (uint16_t)index;
            }
    return 1;
}

static void quantize(const void *state, size_t count, const float *x, const float *y,
                     const float *z, const float *u, const float *v, const float *w,
                     uint32_t *codes) {
    const table *self = state;
    (void)x, (void)y, (void)z;
    for (size_t i = 0; i < count; i++) {
        const cell *nearby = &self->cells[slot(u[i])][slot(v[i])][slot(w[i])];
        uint32_t best = 0;
        float least = 5;
        for (int k = 0; k < nearby->count; k++) {
            float gap = distance2(self->entries[nearby->indices[k]], (direction){u[i], v[i], w[i]});
            best = gap < least ? nearby->indices[k] : best;
            least = gap < least ? gap : least;
        }
        codes[i] = best;
    }
}

static void dequantize(const void *state, size_t count, const uint32_t *codes, float *u, float *v,
                       float *w) {
    const table *self = state;
    for (size_t i = 0; i < count; i++) {
        u[i] = self->entries[codes[i]].x;
        v[i] = self->entries[codes[i]].y;
        w[i] = self->entries[codes[i]].z;
    }
}

/* The search is always for the nearest, so `precise` changes nothing. */
static const char *open_codec(const npk_request *request, npk_instance *instance) {
    static const npk_encoder encoder = {sizeof encoder, normalize_block};
    static const npk_decoder decoder = {sizeof decoder, normalize_block};
    static const npk_quantizer quantizer = {sizeof quantizer, quantize, dequantize};
    /* The radius of each table's widest hole, measured, and a few percent more. */
    static const double widest_hole_deg[] = {11.2, 8.0, 5.9};
    double max_error_deg = widest_hole_deg[request->bits - FEWEST_BITS];
    int count = 1 << request->bits;
    table *self = calloc(1, sizeof *self);
    if (!self)
        return NPK_OUT_OF_MEMORY;
    scatter(self->entries, count);
    for (int i = 0; i < count; i++) {
        if (!enlist(self, i, max_error_deg * PI / 180)) {
            free(self);
            return "has too many directions in one cell";
        }
    }

    instance->state = self;
    instance->encoder = &encoder;
    instance->decoder = &decoder;
    instance->quantizer = &quantizer;
    instance->components = 3;
    instance->field_count = 1;
    instance->fields[0] = (npk_field){0, (uint8_t)request->bits, NPK_FIELD_UINT};
    instance->claims = NPK_CLAIM_SAME_BITS | NPK_CLAIM_ANY_LENGTH;
    instance->max_error_deg = max_error_deg;
    return NULL;
}

static const npk_scheme scheme = {
    .size = sizeof scheme,
    .version = 1,
    .name = "table",
    .description = "the nearest of a table of irregular directions",
    .widths = NPK_WIDTH(MOST_BITS + 1) - NPK_WIDTH(FEWEST_BITS),
    .default_bits = FEWEST_BITS,
    .facing = +1,
    .open = open_codec,
    .close = free,
};

NPK_PLUGIN(table, &scheme);
