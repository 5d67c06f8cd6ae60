// Seeded random numbers, cameras and shapes, the same on every platform.
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include "pivotry/pivotry.h"

#include <stdbool.h>
#include <stdint.h>

static uint64_t random_state = 1;

// From 0 up to 1. A linear congruential generator with the constants of Knuth's MMIX.
static inline double random_fraction(void) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (double)(random_state >> 11) / 9007199254740992.0;
}

static inline double random_between(double low, double high) {
    return low + (high - low) * random_fraction();
}

static inline int random_below(int count) {
    return (int)(random_fraction() * count);
}

static inline double random_scale(void) {
    return pow(10, random_below(19) - 9);
}

static inline pvy_vec3 random_point(void) {
    pvy_vec3 point;
    point.x = random_between(-1, 1);
    point.y = random_between(-1, 1);
    point.z = random_between(-1, 1);
    return point;
}

static inline pvy_vec3 random_direction(void) {
    return pvy_unit(random_point());
}

static inline pvy_quat random_rotation(void) {
    pvy_vec3 axis = random_direction();
    return pvy_quat_about(axis, random_between(-PVY_PI, PVY_PI));
}

static inline pvy_vec2 random_pixel(const pvy_camera *camera) {
    double x = random_between(0, camera->width);
    return pvy_xy(x, random_between(0, camera->height));
}

// Any pose, aspect and lens, off-centre and orthographic included, at a distance near `scale`.
static inline pvy_camera random_camera(double scale) {
    pvy_camera camera = pvy_default_camera();
    double width = 100 + random_below(1900);
    pvy_set_viewport(&camera, width, 100 + random_below(1900));
    pvy_set_world_up(&camera, random_direction());
    camera.eye = pvy_scale(random_point(), scale);
    camera.orientation = random_rotation();
    camera.distance = scale * random_between(0.5, 2);
    int lens = random_below(4);
    if (lens == 0) {
        pvy_set_orthographic(&camera, scale * random_between(0.5, 2));
    } else if (lens == 1) {
        pvy_vec3 corner = random_point();
        pvy_vec3 size = pvy_add(random_point(), pvy_xyz(1.2, 1.2, 0));
        pvy_set_frustum(&camera, corner.x, corner.x + size.x, corner.y, corner.y + size.y, 1, 2);
    } else {
        pvy_set_perspective(&camera, pvy_radians(random_between(2, 130)));
    }
    camera.lens.near_plane = 0.1 * scale;
    camera.lens.far_plane = 10 * scale;
    return camera;
}

enum { BLOB, SHELL, RING, SHEET, LINE, NEEDLE, LATTICE, SHAPE_KINDS };

static inline pvy_vec3 random_point_of(int kind) {
    pvy_vec3 p = random_point();
    switch (kind) {
    case SHELL:
        return pvy_unit(p);
    case RING:
        return pvy_unit(pvy_xyz(p.x, p.y, 0));
    case SHEET:
        return pvy_xyz(p.x, p.y, 0);
    case LINE:
        return pvy_xyz(p.x, 0, 0);
    case NEEDLE:
        return pvy_xyz(p.x, p.y * 1e-3, p.z * 1e-3);
    case LATTICE: // Full of duplicates and of points on one line, plane, circle or sphere.
        return pvy_xyz(round(p.x), round(p.y), round(p.z));
    default:
        return p;
    }
}

static inline pvy_point_set random_shape(pvy_vec3 *points, int count, double scale,
                                         pvy_vec3 center) {
    int kind = random_below(SHAPE_KINDS);
    pvy_quat turn = random_below(4) ? random_rotation() : pvy_quat_about(center, 0);
    for (int i = 0; i < count; i++) {
        points[i] = pvy_add_scaled(center, pvy_rotate(turn, random_point_of(kind)), scale);
    }
    return pvy_double_points(&points[0].x, (size_t)count);
}

#endif
