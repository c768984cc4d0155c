/* The built-in scene: a walled yard with a gently uneven floor and a glossy sphere. Both the world
 * and view space are Direct3D's: x to the right, y up, z away from the camera. */
#ifndef NORMPACK_MEASURE_SCENE_H
#define NORMPACK_MEASURE_SCENE_H

#include "dataset.h"
#include "vector.h"

typedef struct {
    double fov_deg;   /* vertical */
    double yaw_deg;   /* to the right */
    double pitch_deg; /* upwards */
} camera;

#define DEFAULT_CAMERA ((camera){.fov_deg = 60, .yaw_deg = 20, .pitch_deg = -6})
#define TO_SUN ((normal){0.48f, 0.36f, -0.80f})

enum { SCENE_WIDTH = 960, SCENE_HEIGHT = 540, WALLS = 4 };

/* The walls come first: they alone are exactly flat. */
typedef enum { SURFACE_FLOOR = WALLS, SURFACE_SPHERE, SURFACE_SKY } surface;

typedef struct {
    surface surface;
    vector position;
    normal normal; /* in the world; zero for the sky */
} hit;

frame frame_of(camera eye);
/* The direction in view space through a point of the screen, whose top and bottom are y = 1, -1. */
normal ray_through(camera eye, double x, double y);
/* The view-space normals that can face the camera somewhere on the screen. */
zone visible_zone(camera eye);
/* From the camera, along a direction in the world. */
hit cast_ray(normal ray);
/* How much of the sun, and of the sky, reaches a point: from 0 to 1. */
float sunlight_at(hit point);
float skylight_at(hit point);

typedef struct {
    normal ray; /* in the world */
    hit seen;
} scene_pixel;

/* Rows from the top, to free. */
scene_pixel *cast_scene(camera eye, size_t width, size_t height);
/* The G-buffer's normals, in view space. The sky has none. */
dataset scene_dataset(camera eye);

#endif
