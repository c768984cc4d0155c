/* Pictures, and the colours that stand for errors. */
#ifndef NORMPACK_RENDER_PICTURE_H
#define NORMPACK_RENDER_PICTURE_H

#include <tools/formats/image/png.h>
#include <tools/measure/vector.h>

typedef struct {
    uint8_t red, green, blue;
} pixel;

typedef struct {
    size_t width, height;
    pixel *pixels; /* rows from the top, to free */
} picture;

picture blank_picture(size_t width, size_t height);
static inline image_size picture_size(const picture *of) {
    return (image_size){(uint32_t)of->width, (uint32_t)of->height};
}

/* From red, green and blue in [0, 1]. */
pixel pixel_of(vector colour);
/* A blend of neighbouring stops; the first is at `place` 0, the next at 1. */
pixel pixel_among(const pixel *stops, size_t count, double place);

/* The heat scale is logarithmic: each stop is twice the error of the one before. */
enum { HEAT_STOPS = 6 };
extern const pixel heat_stops[HEAT_STOPS];

/* The error of the last stop that suits codecs of this size. */
double heat_top_for(uint32_t bits);
pixel heat_of(double error_deg, double top_deg);
/* Paints the scale over the bottom of a picture, if it has room. */
void draw_heat_legend(picture *onto, double top_deg);

#endif
