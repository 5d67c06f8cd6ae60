// The built-in studio: a grey room with a darker floor, and five softboxes. Its light is white, so
// that colours stay true. A white surface comes out below white, and from the usual views each face
// of a box gets a shade of its own.
#include "base/array.h"
#include "render/tables/tables.h"

typedef struct softbox {
    pvy_vec3 toward;
    double half_width, half_height; // At distance 1.
    double radiance;
} softbox;

static const softbox softboxes[] = {
    {{-0.56, 0.64, 0.52}, 0.42, 0.36, 4.1}, // The key light, high on the left.
    {{0.1, 1, -0.25}, 0.5, 0.22, 1.2},      // Overhead.
    {{-0.2, 0.05, 1}, 0.5, 0.42, 0.5},      // The fill, which a mirror facing the camera shows.
    {{-0.6, -0.5, 0.6}, 0.5, 0.35, 0.45},   // A card on the floor, which upright metal shows.
    {{0.8, 0.25, -0.6}, 0.09, 0.6, 1.8}};   // A strip behind on the right, for a rim.

static double smooth_step(double from, double to, double value) {
    double t = fmin(fmax((value - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

static double softbox_radiance(const softbox *box, pvy_vec3 direction) {
    const double softness = 0.05;
    pvy_vec3 axis = pvy_unit(box->toward);
    pvy_vec3 across = pvy_unit(pvy_cross(pvy_xyz(0, 1, 0), axis));
    double depth = fmax(pvy_dot(direction, axis), 1e-9);
    double x = fabs(pvy_dot(direction, across)) / depth;
    double y = fabs(pvy_dot(direction, pvy_cross(axis, across))) / depth;
    return box->radiance * smooth_step(softness, -softness, x - box->half_width) *
           smooth_step(softness, -softness, y - box->half_height);
}

double studio_radiance(pvy_vec3 direction) {
    // The camera usually looks down, which raises the horizon ahead of it.
    double height = pvy_dot(direction, pvy_unit(pvy_xyz(0, 1, 0.3)));
    double walls = 0.39 + 0.12 * height - 0.18 * direction.x;
    double floor = 0.26 - 0.12 * height - 0.16 * direction.x;
    double radiance = floor + (walls - floor) * smooth_step(-0.14, -0.04, height);
    for (size_t i = 0; i < COUNT_OF(softboxes); i++) {
        radiance += softbox_radiance(&softboxes[i], direction);
    }
    return radiance;
}
