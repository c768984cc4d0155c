#include "picture.h"

#include <stdio.h>
#include <string.h>

#include <tools/base/support.h>

picture blank_picture(size_t width, size_t height) {
    return (picture){width, height, allocate(width * height, sizeof(pixel))};
}

static uint8_t byte_of(float level) { return (uint8_t)lrintf(255 * saturated(level)); }

pixel pixel_of(vector colour) {
    return (pixel){byte_of(colour.x), byte_of(colour.y), byte_of(colour.z)};
}

/* Lightness rises throughout, so the scale reads in grey and with any colour blindness. */
const pixel heat_stops[HEAT_STOPS] = {{10, 14, 48},   {36, 84, 170},  {176, 66, 160},
                                      {244, 112, 72}, {252, 196, 64}, {255, 252, 214}};

double heat_top_for(uint32_t bits) {
    return exp2(round(log2(16 * bound_degrees(bits, WHOLE_SPHERE))));
}

static double heat_stop_degrees(size_t stop, double top_deg) {
    return ldexp(top_deg, (int)stop - (HEAT_STOPS - 1));
}

static vector colour_of(pixel from) {
    return scaled((vector){from.red, from.green, from.blue}, 1 / 255.0f);
}

pixel pixel_among(const pixel *stops, size_t count, double place) {
    place = fmin(fmax(place, 0), (double)count - 1);
    const size_t below = (size_t)fmin(place, (double)count - 2);
    return pixel_of(mixed(colour_of(stops[below]), colour_of(stops[below + 1]),
                          (float)(place - (double)below)));
}

static pixel heat_at(double place) { return pixel_among(heat_stops, HEAT_STOPS, place); }

pixel heat_of(double error_deg, double top_deg) {
    return heat_at(HEAT_STOPS - 1 + log2(error_deg / top_deg));
}

/* ---- The legend ---- */

enum { GLYPH_WIDTH = 3, GLYPH_HEIGHT = 5, ADVANCE = 4, LEGEND_HEIGHT = 12, LEGEND_WIDTH = 240 };

/* Each octal digit is a row of three dots. The asterisk is drawn as a degree sign. */
static const char letters[] = "0123456789.e+-*";
static const uint16_t glyphs[] = {075557, 026227, 071747, 071717, 055711, 074717, 074757, 071122,
                                  075757, 075717, 000002, 007767, 002720, 000700, 075700};

typedef struct {
    picture *onto;
    size_t top, zoom; /* the legend's first row, and the size of a dot */
} pen;

static void draw_dot(pen with, size_t x, size_t y, pixel colour) {
    for (size_t row = 0; row < with.zoom; row++)
        for (size_t column = 0; column < with.zoom; column++)
            with.onto->pixels[(with.top + y * with.zoom + row) * with.onto->width + x * with.zoom +
                              column] = colour;
}

static void draw_label(pen with, size_t middle, size_t y, const char *label) {
    for (size_t x = middle + 1 - strlen(label) * ADVANCE / 2; *label; label++, x += ADVANCE) {
        const unsigned glyph = glyphs[strchr(letters, *label) - letters];
        for (size_t dot = 0; dot < (size_t)GLYPH_WIDTH * GLYPH_HEIGHT; dot++)
            if (glyph >> (GLYPH_WIDTH * GLYPH_HEIGHT - 1 - dot) & 1)
                draw_dot(with, x + dot % GLYPH_WIDTH, y + dot / GLYPH_WIDTH,
                         (pixel){255, 255, 255});
    }
}

void draw_heat_legend(picture *onto, double top_deg) {
    const size_t zoom = onto->width < 2 * (size_t)LEGEND_WIDTH ? 1 : (onto->width + 720) / 600;
    const size_t rows = LEGEND_HEIGHT * zoom;
    if (onto->width < LEGEND_WIDTH || onto->height < 4 * rows)
        return;
    const pen with = {onto, onto->height - rows, zoom};
    memset(onto->pixels + with.top * onto->width, 0, rows * onto->width * sizeof(pixel));
    const size_t span = onto->width / zoom / HEAT_STOPS;
    for (size_t x = 0; x < span * HEAT_STOPS; x++)
        for (size_t y = 1; y < 5; y++)
            draw_dot(with, x, y, heat_at((double)x / (double)span - 0.5));
    for (size_t stop = 0; stop < HEAT_STOPS; stop++) {
        char label[16];
        snprintf(label, sizeof label, "%.3g*", heat_stop_degrees(stop, top_deg));
        draw_label(with, stop * span + span / 2, 6, label);
    }
}
