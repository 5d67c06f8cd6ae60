#include "pivotry/interchange.h"

#include "checks.h"
#include "edges.h"
#include "pivotry/lens.h"
#include "pivotry/matrices.h"
#include "rotation.h"

#include <string.h>

// Calibration files often keep only four decimals.
static const double pvy_rotation_tolerance = 1e-3;

static pvy_vec3 vector_at(const double *values) {
    return pvy_xyz(values[0], values[1], values[2]);
}

// The axes may have any length, and need not be exactly orthogonal. The result is NaN if they are
// parallel or zero.
static pvy_quat orientation_from(pvy_vec3 up, pvy_vec3 back) {
    back = pvy_scale(back, 1 / pvy_length(back));
    pvy_vec3 right = pvy_cross(up, back);
    right = pvy_scale(right, 1 / pvy_length(right));
    return pvy_quat_from_axes(right, pvy_cross(back, right), back);
}

pvy_status pvy_to_opencv(const pvy_camera *camera, pvy_opencv_camera *converted) {
    if (!pvy_is_camera(camera) || !converted || camera->lens.projection != PVY_PERSPECTIVE) {
        return PVY_INVALID;
    }
    const pvy_lens *lens = &camera->lens;
    double fx = camera->width / (lens->right - lens->left);
    double fy = camera->height / (lens->top - lens->bottom);
    pvy_vec3 x = pvy_right(camera);
    pvy_vec3 y = pvy_scale(pvy_up(camera), -1);
    pvy_vec3 z = pvy_forward(camera);
    pvy_opencv_camera result = {
        {fx, 0, -lens->left * fx - 0.5, 0, fy, lens->top * fy - 0.5, 0, 0, 1},
        {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z},
        {-pvy_dot(x, camera->eye), -pvy_dot(y, camera->eye), -pvy_dot(z, camera->eye)},
        camera->width,
        camera->height};
    *converted = result;
    return PVY_OK;
}

static bool is_near(pvy_vec3 row, pvy_vec3 axis) {
    return pvy_length(pvy_subtract(row, axis)) < pvy_rotation_tolerance;
}

// Solves R eye + t = 0 with R as it was given. At map coordinates, taking the transpose of a
// rounded R for its inverse would move the eye by metres.
static pvy_vec3 eye_from(const pvy_vec3 rows[3], pvy_vec3 translation) {
    pvy_vec3 first = pvy_cross(rows[1], rows[2]);
    pvy_vec3 sum = pvy_scale(first, translation.x);
    sum = pvy_add_scaled(sum, pvy_cross(rows[2], rows[0]), translation.y);
    sum = pvy_add_scaled(sum, pvy_cross(rows[0], rows[1]), translation.z);
    return pvy_scale(sum, -1 / pvy_dot(rows[0], first));
}

pvy_status pvy_from_opencv(pvy_camera *camera, const pvy_opencv_camera *given) {
    if (!camera || !given) {
        return PVY_INVALID;
    }
    const double *k = given->intrinsics;
    const pvy_vec3 rows[3] = {vector_at(given->rotation), vector_at(given->rotation + 3),
                              vector_at(given->rotation + 6)};
    pvy_camera changed = *camera;
    changed.orientation = orientation_from(pvy_scale(rows[1], -1), pvy_scale(rows[2], -1));
    changed.eye = eye_from(rows, given->translation);
    changed.width = given->width;
    changed.height = given->height;
    changed.lens.projection = PVY_PERSPECTIVE;
    changed.lens.left = -(k[2] + 0.5) / k[0];
    changed.lens.right = changed.lens.left + given->width / k[0];
    changed.lens.top = (k[5] + 0.5) / k[4];
    changed.lens.bottom = changed.lens.top - given->height / k[4];
    pvy_sanitize_planes(&changed.lens, changed.distance);
    bool is_pinhole = k[1] == 0 && k[3] == 0 && k[6] == 0 && k[7] == 0 && k[8] == 1;
    bool is_rotation = is_near(rows[0], pvy_right(&changed)) &&
                       is_near(pvy_scale(rows[1], -1), pvy_up(&changed)) &&
                       is_near(rows[2], pvy_forward(&changed));
    return is_pinhole && is_rotation ? pvy_commit(camera, &changed) : PVY_INVALID;
}

pvy_status pvy_to_gltf(const pvy_camera *camera, pvy_gltf_camera *converted) {
    if (!pvy_is_camera(camera) || !converted) {
        return PVY_INVALID;
    }
    const pvy_lens *lens = &camera->lens;
    pvy_vec2 size = pvy_xy(lens->right - lens->left, lens->top - lens->bottom);
    pvy_vec2 shift = pvy_lens_shift(camera);
    pvy_vec3 offset = pvy_xyz(0, 0, 0);
    pvy_gltf_camera result;
    memset(&result, 0, sizeof result);
    result.type = lens->projection;
    if (lens->projection == PVY_ORTHOGRAPHIC) {
        result.xmag = size.x / 2;
        result.ymag = size.y / 2;
        offset = pvy_xyz(shift.x * size.x, shift.y * size.y, pvy_max(-lens->near_plane, 0));
    } else if (hypot(shift.x, shift.y) < 1e-9) {
        result.yfov = pvy_field_of_view(camera);
        result.aspect_ratio = size.x / size.y;
    } else {
        return PVY_INVALID;
    }
    result.znear = lens->near_plane + offset.z;
    result.zfar = lens->far_plane + offset.z;
    pvy_camera node = *camera;
    node.eye = pvy_add(camera->eye, pvy_rotate(camera->orientation, offset));
    result.matrix = pvy_inverse_view_matrix(&node);
    *converted = result;
    return PVY_OK;
}

// Half the width and height that the lens must show, or NaN.
static pvy_vec2 half_size_of(const pvy_gltf_camera *given) {
    pvy_vec2 none = pvy_xy((double)NAN, (double)NAN);
    if (given->type == PVY_ORTHOGRAPHIC) {
        return given->xmag > 0 && given->ymag > 0 ? pvy_xy(given->xmag, given->ymag) : none;
    }
    double slope = tan(given->yfov / 2);
    return given->yfov > 0 && given->yfov < PVY_PI && given->aspect_ratio >= 0
               ? pvy_xy(slope * given->aspect_ratio, slope)
               : none;
}

pvy_status pvy_from_gltf(pvy_camera *camera, const pvy_gltf_camera *given) {
    if (!camera || !given) {
        return PVY_INVALID;
    }
    double aspect = camera->width / camera->height;
    pvy_vec2 half = half_size_of(given);
    double top = pvy_max(half.x / aspect, half.y);
    pvy_lens lens = {given->type, -top * aspect, top * aspect, -top,
                     top,         given->znear,  given->zfar};
    pvy_camera changed = *camera;
    changed.lens = lens;
    changed.orientation =
        orientation_from(vector_at(given->matrix.m + 4), vector_at(given->matrix.m + 8));
    changed.eye = vector_at(given->matrix.m + 12);
    return pvy_commit(camera, &changed);
}
