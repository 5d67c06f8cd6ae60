#include "pivotry/camera.h"

#include "checks.h"
#include "rotation.h"

#include <string.h>

pvy_camera pvy_default_camera(void) {
    double slope = tan(pvy_radians(30) / 2);
    pvy_camera camera;
    memset(&camera, 0, sizeof camera);
    camera.eye.z = 1;
    camera.orientation.w = 1;
    camera.distance = 1;
    camera.world_up.y = 1;
    camera.lens.projection = PVY_PERSPECTIVE;
    camera.lens.left = camera.lens.bottom = -slope;
    camera.lens.right = camera.lens.top = slope;
    camera.lens.near_plane = 0.01;
    camera.lens.far_plane = 100;
    camera.width = camera.height = 512;
    return camera;
}

// The product or quotient of two numbers between this bound and its reciprocal is finite, so every
// matrix of a valid camera is finite too.
static const double pvy_largest = 1e150;

static bool is_coordinate(double value) {
    return fabs(value) <= pvy_largest;
}

static bool is_extent(double value) {
    return value >= 1 / pvy_largest && value <= pvy_largest;
}

static bool is_lens(const pvy_lens *lens) {
    if (!is_extent(lens->right - lens->left) || !is_extent(lens->top - lens->bottom)) {
        return false;
    }
    // The planes of a perspective lens must differ in their reciprocals too.
    if (lens->projection == PVY_PERSPECTIVE) {
        return is_extent(lens->near_plane) && lens->far_plane > lens->near_plane * (1 + 1e-15);
    }
    double depth = lens->far_plane - lens->near_plane;
    return lens->projection == PVY_ORTHOGRAPHIC && isfinite(depth) && depth >= 1 / pvy_largest;
}

// Loose enough for values that have been stored as floats.
static bool is_unit(double squared_length) {
    return fabs(squared_length - 1) < 1e-5;
}

pvy_status pvy_check_camera(const pvy_camera *camera) {
    if (!camera) {
        return PVY_INVALID;
    }
    pvy_quat q = camera->orientation;
    pvy_vec3 eye = camera->eye;
    bool valid = is_coordinate(eye.x) && is_coordinate(eye.y) && is_coordinate(eye.z) &&
                 is_extent(camera->distance) &&
                 is_unit(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w) &&
                 is_unit(pvy_dot(camera->world_up, camera->world_up)) && is_lens(&camera->lens) &&
                 is_extent(camera->width) && is_extent(camera->height);
    return valid ? PVY_OK : PVY_INVALID;
}

pvy_vec3 pvy_right(const pvy_camera *camera) {
    return pvy_rotated(camera->orientation, pvy_xyz(1, 0, 0));
}

pvy_vec3 pvy_up(const pvy_camera *camera) {
    return pvy_rotated(camera->orientation, pvy_xyz(0, 1, 0));
}

pvy_vec3 pvy_forward(const pvy_camera *camera) {
    return pvy_rotated(camera->orientation, pvy_xyz(0, 0, -1));
}

pvy_vec3 pvy_target(const pvy_camera *camera) {
    return pvy_add_scaled(camera->eye, pvy_forward(camera), camera->distance);
}

pvy_status pvy_look_at(pvy_camera *camera, pvy_vec3 eye, pvy_vec3 target, pvy_vec3 up) {
    if (!camera || !pvy_is_positive(pvy_length(up))) {
        return PVY_INVALID;
    }
    pvy_vec3 back = pvy_unit(pvy_subtract(eye, target));
    pvy_vec3 right = pvy_cross(pvy_unit(up), back);
    if (pvy_length(right) < 1e-12) {
        right = pvy_rotated(pvy_front_orientation(up), pvy_xyz(1, 0, 0));
    }
    // Rounding leaves a short cross product not quite perpendicular, so orthogonalise it.
    pvy_vec3 top = pvy_unit(pvy_cross(back, right));

    pvy_camera changed = *camera;
    changed.eye = eye;
    changed.distance = pvy_length(pvy_subtract(eye, target));
    changed.orientation = pvy_quat_from_axes(pvy_cross(top, back), top, back);
    return pvy_commit(camera, &changed);
}

pvy_status pvy_set_world_up(pvy_camera *camera, pvy_vec3 up) {
    if (!camera) {
        return PVY_INVALID;
    }
    pvy_camera changed = *camera;
    changed.world_up = pvy_unit(up);
    return pvy_commit(camera, &changed);
}

pvy_status pvy_set_view(pvy_camera *camera, double azimuth, double elevation) {
    if (!camera) {
        return PVY_INVALID;
    }
    pvy_quat turn = pvy_quat_multiply(pvy_quat_about(pvy_xyz(0, 1, 0), azimuth),
                                      pvy_quat_about(pvy_xyz(1, 0, 0), -elevation));
    pvy_camera changed = *camera;
    changed.orientation = pvy_quat_multiply(pvy_front_orientation(camera->world_up), turn);
    changed.eye = pvy_add_scaled(pvy_target(camera), pvy_forward(&changed), -camera->distance);
    return pvy_commit(camera, &changed);
}

pvy_status pvy_set_view_around(pvy_camera *camera, int index, int count) {
    return pvy_set_view_in_band(camera, index, count, -PVY_PI / 2, PVY_PI / 2, 0);
}

// A point of the unit square, from (0, 0.5) at seed 0. The steps are 2^32 over the plastic number
// and over its square (the R2 sequence), so nearby seeds land far apart.
static pvy_vec2 offsets_for_seed(uint32_t seed) {
    uint32_t across = seed * 0xC13FA9A9U;
    uint32_t down = seed * 0x91E10DA5U + 0x80000000U;
    return pvy_xy(across / 4294967296.0, down / 4294967296.0);
}

pvy_status pvy_set_view_in_band(pvy_camera *camera, int index, int count, double min_elevation,
                                double max_elevation, uint32_t seed) {
    bool is_band = min_elevation >= -PVY_PI / 2 && min_elevation <= max_elevation &&
                   max_elevation <= PVY_PI / 2;
    if (index < 0 || index >= count || !is_band) {
        return PVY_INVALID;
    }
    pvy_vec2 offsets = offsets_for_seed(seed);
    // Slices of a sphere that have equal heights have equal areas, and each gets one view.
    double top = sin(max_elevation);
    double height = top - (top - sin(min_elevation)) * (index + offsets.y) / count;
    double step = min_elevation < max_elevation ? pvy_golden_angle : 2 * PVY_PI / count;
    return pvy_set_view(camera, step * index + 2 * PVY_PI * offsets.x,
                        asin(pvy_clamp(height, -1, 1)));
}

void pvy_view_angles(const pvy_camera *camera, double *azimuth, double *elevation) {
    pvy_quat from_front = pvy_quat_multiply(
        pvy_quat_inverse(pvy_front_orientation(camera->world_up)), camera->orientation);
    pvy_vec3 right = pvy_rotated(from_front, pvy_xyz(1, 0, 0));
    pvy_vec3 back = pvy_rotated(from_front, pvy_xyz(0, 0, 1));
    // `level` is the horizontal direction of the azimuth. At a pole `back` has no horizontal part,
    // so the direction comes from the camera's right axis.
    pvy_vec3 level = pvy_xyz(back.x, 0, back.z);
    pvy_vec3 level_by_right = pvy_xyz(-right.z, 0, right.x);
    if (pvy_length(level) < 1e-6) {
        level = level_by_right;
    } else if (pvy_dot(level, level_by_right) < 0) {
        level = pvy_scale(level, -1);
    }
    if (azimuth) {
        *azimuth = atan2(level.x, level.z);
    }
    if (elevation) {
        *elevation = atan2(back.y, pvy_dot(back, pvy_unit(level)));
    }
}

double pvy_depth_of(const pvy_camera *camera, pvy_vec3 point) {
    return pvy_dot(pvy_subtract(point, camera->eye), pvy_forward(camera));
}

// What the lens's edges are multiplied by to give model units at a depth.
static double spread_at(const pvy_camera *camera, double depth) {
    return camera->lens.projection == PVY_PERSPECTIVE ? depth : 1;
}

pvy_status pvy_project(const pvy_camera *camera, pvy_vec3 point, pvy_vec2 *pixel) {
    if (!pvy_is_camera(camera) || !pixel || !pvy_is_finite(point)) {
        return PVY_INVALID;
    }
    const pvy_lens *lens = &camera->lens;
    pvy_vec3 seen =
        pvy_rotated(pvy_quat_inverse(camera->orientation), pvy_subtract(point, camera->eye));
    double spread = spread_at(camera, -seen.z);
    if (spread <= 0) {
        return PVY_BEHIND;
    }
    double x = (seen.x / spread - lens->left) / (lens->right - lens->left) * camera->width;
    double y = (lens->top - seen.y / spread) / (lens->top - lens->bottom) * camera->height;
    if (!isfinite(x) || !isfinite(y)) {
        return PVY_INVALID;
    }
    *pixel = pvy_xy(x, y);
    return PVY_OK;
}

// The vector from the eye to the point at a pixel and a depth.
static pvy_vec3 offset_to(const pvy_camera *camera, pvy_vec2 pixel, double depth) {
    const pvy_lens *lens = &camera->lens;
    double spread = spread_at(camera, depth);
    double x = lens->left + (lens->right - lens->left) * (pixel.x / camera->width);
    double y = lens->top - (lens->top - lens->bottom) * (pixel.y / camera->height);
    return pvy_rotated(camera->orientation, pvy_xyz(x * spread, y * spread, -depth));
}

pvy_vec3 pvy_unproject(const pvy_camera *camera, pvy_vec2 pixel, double depth) {
    return pvy_add(camera->eye, offset_to(camera, pixel, depth));
}

pvy_ray pvy_pixel_ray(const pvy_camera *camera, pvy_vec2 pixel) {
    pvy_ray ray;
    if (camera->lens.projection == PVY_PERSPECTIVE) {
        ray.origin = camera->eye;
        ray.direction = pvy_unit(offset_to(camera, pixel, 1));
    } else {
        ray.origin = pvy_unproject(camera, pixel, camera->lens.near_plane);
        ray.direction = pvy_forward(camera);
    }
    return ray;
}

double pvy_pixel_size(const pvy_camera *camera, double depth) {
    return (camera->lens.top - camera->lens.bottom) * spread_at(camera, depth) / camera->height;
}
