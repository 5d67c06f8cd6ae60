#include "pivotry/moves.h"

#include "checks.h"
#include "edges.h"
#include "rotation.h"

pvy_status pvy_zoom_toward(pvy_camera *camera, pvy_vec3 point, double factor, double min_distance,
                           double max_distance) {
    if (!camera || !pvy_is_positive(factor) || !(min_distance <= max_distance)) {
        return PVY_INVALID;
    }
    pvy_camera changed = *camera;
    changed.distance = pvy_clamp(camera->distance * factor, min_distance, max_distance);
    double applied = changed.distance / camera->distance;
    if (camera->lens.projection == PVY_ORTHOGRAPHIC) {
        // Any point on the ray gives the same picture. Take the one at the target's depth, so that
        // the target moves only sideways.
        point = pvy_add_scaled(point, pvy_forward(camera),
                               camera->distance - pvy_depth_of(camera, point));
        pvy_scale_edges(&changed.lens, applied);
    }
    changed.eye = pvy_add_scaled(camera->eye, pvy_subtract(point, camera->eye), 1 - applied);
    return pvy_commit(camera, &changed);
}

pvy_status pvy_zoom(pvy_camera *camera, double factor, double min_distance, double max_distance) {
    if (!camera) {
        return PVY_INVALID;
    }
    return pvy_zoom_toward(camera, pvy_target(camera), factor, min_distance, max_distance);
}

pvy_status pvy_pan(pvy_camera *camera, double right, double up) {
    if (!camera) {
        return PVY_INVALID;
    }
    pvy_camera changed = *camera;
    changed.eye = pvy_add(camera->eye, pvy_rotated(camera->orientation, pvy_xyz(right, up, 0)));
    return pvy_commit(camera, &changed);
}

pvy_status pvy_pan_to_pixel(pvy_camera *camera, pvy_vec3 point, pvy_vec2 pixel) {
    pvy_vec2 now;
    pvy_status status = pvy_project(camera, point, &now);
    if (status != PVY_OK) {
        return status;
    }
    pvy_vec3 gap = pvy_subtract(point, pvy_unproject(camera, pixel, pvy_depth_of(camera, point)));
    return pvy_pan(camera, pvy_dot(gap, pvy_right(camera)), pvy_dot(gap, pvy_up(camera)));
}

static pvy_status turn_about(pvy_camera *camera, const pvy_vec3 *pivot, pvy_quat turn) {
    pvy_vec3 center = pivot ? *pivot : pvy_target(camera);
    pvy_camera changed = *camera;
    changed.orientation = pvy_quat_product(turn, camera->orientation);
    changed.eye = pvy_add(center, pvy_rotated(turn, pvy_subtract(camera->eye, center)));
    return pvy_commit(camera, &changed);
}

pvy_status pvy_orbit(pvy_camera *camera, const pvy_vec3 *pivot, double yaw, double pitch,
                     pvy_orbit_style style) {
    if (!camera || !isfinite(yaw) || !isfinite(pitch)) {
        return PVY_INVALID;
    }
    if (style == PVY_ORBIT_TURNTABLE) {
        pvy_quat turn = pvy_quat_product(pvy_quat_about(camera->world_up, yaw),
                                         pvy_quat_about(pvy_right(camera), -pitch));
        return turn_about(camera, pivot, turn);
    }
    if (style != PVY_ORBIT_FREE) {
        return PVY_INVALID;
    }
    // One turn about one axis, so that a straight drag gives the same result in any number of
    // steps.
    pvy_vec3 axis = pvy_rotated(camera->orientation, pvy_xyz(-pitch, yaw, 0));
    return turn_about(camera, pivot, pvy_quat_about(axis, hypot(yaw, pitch)));
}

pvy_status pvy_roll(pvy_camera *camera, const pvy_vec3 *pivot, double angle) {
    if (!camera) {
        return PVY_INVALID;
    }
    return turn_about(camera, pivot, pvy_quat_about(pvy_forward(camera), -angle));
}
