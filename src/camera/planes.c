#include "planes.h"

#include "checks.h"
#include "pivotry/fit.h"

void pvy_place_planes(pvy_camera *camera, double nearest, double farthest, double size) {
    // The padding keeps a flat model that faces the camera off both planes. The second term does
    // the same for a tiny, distant model, even after the matrices are rounded to float.
    double padding = pvy_max(0.01 * size, 1e-5 * pvy_max(fabs(farthest), camera->distance));
    pvy_lens *lens = &camera->lens;
    lens->near_plane = nearest - padding;
    lens->far_plane = farthest + padding;
    if (lens->projection == PVY_ORTHOGRAPHIC) {
        return;
    }
    if (lens->far_plane <= 0) {
        lens->far_plane = camera->distance;
    }
    double from_inside = 1e-4 * pvy_min(camera->distance, lens->far_plane);
    lens->near_plane = nearest > 0
                           ? pvy_max(lens->near_plane, pvy_max(nearest / 2, 1e-3 * from_inside))
                           : from_inside;
}

// For bounds that extend `reach` in front of and behind their centre.
static pvy_status fit_planes(pvy_camera *camera, pvy_vec3 center, double reach, double size) {
    pvy_camera changed = *camera;
    double depth = pvy_depth_of(camera, center);
    pvy_place_planes(&changed, depth - reach, depth + reach, size);
    return pvy_commit(camera, &changed);
}

pvy_status pvy_fit_planes_to_box(pvy_camera *camera, pvy_box box) {
    if (!camera || !pvy_is_box(box)) {
        return PVY_INVALID;
    }
    pvy_vec3 forward = pvy_forward(camera);
    pvy_vec3 absolute_forward = pvy_xyz(fabs(forward.x), fabs(forward.y), fabs(forward.z));
    double reach = pvy_dot(absolute_forward, pvy_subtract(box.max, box.min)) / 2;
    return fit_planes(camera, pvy_box_center(box), reach, pvy_box_diagonal(box));
}

pvy_status pvy_fit_planes_to_sphere(pvy_camera *camera, pvy_sphere sphere) {
    if (!camera || !pvy_is_sphere(sphere)) {
        return PVY_INVALID;
    }
    return fit_planes(camera, sphere.center, sphere.radius, 2 * sphere.radius);
}
