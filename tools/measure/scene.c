#include "scene.h"

#include <stdlib.h>

#include <tools/base/support.h>

/* Lengths are in metres, and the floor is y = 0. */
static const vector eye_position = {0, 1.7f, 0}, sphere_centre = {3.9f, 1.15f, 3.5f};
static const float sphere_radius = 1.15f, wall_height = 5.5f;

static const struct {
    normal normal;
    float distance; /* from the origin */
} walls[WALLS] = {{{1, 0, 0}, 2.6f}, {{-1, 0, 0}, 14}, {{0, 0, -1}, 22}, {{0, 0, 1}, 10}};

static double radians(double degrees) { return degrees * (M_PI / 180); }

frame frame_of(camera eye) {
    const double yaw = radians(eye.yaw_deg), pitch = radians(eye.pitch_deg);
    const vector level = {(float)sin(yaw), 0, (float)cos(yaw)}, up = {0, 1, 0};
    return (frame){
        .right = {level.z, 0, -level.x},
        .up = along(scaled(up, (float)cos(pitch)), (float)-sin(pitch), level),
        .forward = along(scaled(up, (float)sin(pitch)), (float)cos(pitch), level),
    };
}

normal ray_through(camera eye, double x, double y) {
    return unit_normal(x, y, 1 / tan(radians(eye.fov_deg) / 2));
}

zone visible_zone(camera eye) {
    const normal corner = ray_through(eye, (double)SCENE_WIDTH / SCENE_HEIGHT, 1);
    return (zone){-1, hypotf(corner.x, corner.y)};
}

/* An exactly flat floor would be one code from edge to edge. Real ones are not: these long swells
 * tilt it by up to 3 degrees. */
static normal floor_normal(vector at) {
    const double first = 0.035 * sin(0.35 * at.x + 1.9 * at.z);
    const double second = 0.015 * sin(1.1 * at.x - 0.7 * at.z);
    return unit_normal(0.2 * first + 0.85 * second, 1, first - 0.55 * second);
}

/* Each distance is along the ray, and infinite for a miss. */
static float distance_to_plane(normal ray, normal plane, float distance) {
    const float approach = -dot(ray, plane);
    return approach > 0 ? (dot(eye_position, plane) + distance) / approach : INFINITY;
}

static float distance_to_sphere(normal ray) {
    const vector centre = minus(sphere_centre, eye_position);
    const float nearest = dot(centre, ray);
    const float half_chord2 =
        sphere_radius * sphere_radius - dot(centre, centre) + nearest * nearest;
    return nearest > 0 && half_chord2 > 0 ? nearest - sqrtf(half_chord2) : INFINITY;
}

hit cast_ray(normal ray) {
    float distances[SURFACE_SKY];
    distances[SURFACE_FLOOR] = distance_to_plane(ray, (normal){0, 1, 0}, 0);
    distances[SURFACE_SPHERE] = distance_to_sphere(ray);
    for (size_t i = 0; i < WALLS; i++)
        distances[i] = distance_to_plane(ray, walls[i].normal, walls[i].distance);
    size_t nearest = 0;
    for (size_t i = 1; i < SURFACE_SKY; i++)
        if (distances[i] < distances[nearest])
            nearest = i;

    const vector at = along(eye_position, distances[nearest], ray);
    if (!(at.y <= wall_height))
        return (hit){.surface = SURFACE_SKY};
    if (nearest < WALLS)
        return (hit){(surface)nearest, at, walls[nearest].normal};
    if (nearest == SURFACE_FLOOR)
        return (hit){SURFACE_FLOOR, at, floor_normal(at)};
    return (hit){SURFACE_SPHERE, at, direction_of(minus(at, sphere_centre))};
}

float sunlight_at(hit point) {
    const vector centre = minus(sphere_centre, point.position);
    const float nearest = dot(centre, TO_SUN);
    if (point.surface == SURFACE_SPHERE || nearest <= 0)
        return 1;
    const float clearance = (float)length_of(along(centre, -nearest, TO_SUN)) - sphere_radius;
    return saturated(0.5f + clearance / (0.15f * nearest));
}

static float openness(float distance) { return 1 - 0.5f / (1 + 1.5f * distance); }

float skylight_at(hit point) {
    float light = point.surface == SURFACE_FLOOR ? 1 : openness(point.position.y);
    for (size_t i = 0; i < WALLS; i++)
        if (point.surface != i)
            light *= openness(dot(point.position, walls[i].normal) + walls[i].distance);
    const vector centre = minus(sphere_centre, point.position);
    const float hidden = 0.9f * sphere_radius * sphere_radius / dot(centre, centre);
    return point.surface == SURFACE_SPHERE ? light : light * (1 - hidden);
}

scene_pixel *cast_scene(camera eye, size_t width, size_t height) {
    const frame axes = frame_of(eye);
    scene_pixel *pixels = allocate(width * height, sizeof *pixels), *next = pixels;
    for (size_t row = 0; row < height; row++) {
        for (size_t column = 0; column < width; column++, next++) {
            const double x = ((double)(2 * column + 1) - (double)width) / (double)height;
            const double y = 1 - (double)(2 * row + 1) / (double)height;
            next->ray = to_world(&axes, ray_through(eye, x, y));
            next->seen = cast_ray(next->ray);
        }
    }
    return pixels;
}

dataset scene_dataset(camera eye) {
    const frame axes = frame_of(eye);
    const size_t area = (size_t)SCENE_WIDTH * SCENE_HEIGHT;
    scene_pixel *pixels = cast_scene(eye, SCENE_WIDTH, SCENE_HEIGHT);
    normal *normals = allocate(area, sizeof *normals);
    size_t count = 0;
    for (size_t i = 0; i < area; i++)
        if (pixels[i].seen.surface != SURFACE_SKY)
            normals[count++] = to_view(&axes, pixels[i].seen.normal);
    free(pixels);
    char *name = text_of("the built-in scene (field of view %g, yaw %g, pitch %g)", eye.fov_deg,
                         eye.yaw_deg, eye.pitch_deg);
    return dataset_of(DATA_SCENE, name, normals, count);
}
