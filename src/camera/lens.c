#include "pivotry/lens.h"

#include "checks.h"
#include "edges.h"

pvy_status pvy_set_viewport(pvy_camera *camera, double width, double height) {
    if (!camera) {
        return PVY_INVALID;
    }
    double widening = (width / height) / (camera->width / camera->height);
    pvy_camera changed = *camera;
    changed.width = width;
    changed.height = height;
    changed.lens.left *= widening;
    changed.lens.right *= widening;
    return pvy_commit(camera, &changed);
}

static pvy_status set_centered(pvy_camera *camera, pvy_projection projection, double top) {
    if (!camera) {
        return PVY_INVALID;
    }
    pvy_camera changed = *camera;
    changed.lens.projection = projection;
    changed.lens.top = top;
    changed.lens.bottom = -top;
    changed.lens.right = top * (camera->width / camera->height);
    changed.lens.left = -changed.lens.right;
    pvy_sanitize_planes(&changed.lens, camera->distance);
    return pvy_commit(camera, &changed);
}

pvy_status pvy_set_perspective(pvy_camera *camera, double field_of_view) {
    if (!(field_of_view > 0 && field_of_view < PVY_PI)) {
        return PVY_INVALID;
    }
    return set_centered(camera, PVY_PERSPECTIVE, tan(field_of_view / 2));
}

pvy_status pvy_set_orthographic(pvy_camera *camera, double height) {
    return set_centered(camera, PVY_ORTHOGRAPHIC, height / 2);
}

pvy_status pvy_set_frustum(pvy_camera *camera, double left, double right, double bottom, double top,
                           double near_plane, double far_plane) {
    if (!camera) {
        return PVY_INVALID;
    }
    pvy_lens lens = {PVY_PERSPECTIVE, left, right, bottom, top, near_plane, far_plane};
    pvy_scale_edges(&lens, 1 / near_plane);
    pvy_camera changed = *camera;
    changed.lens = lens;
    return pvy_commit(camera, &changed);
}

double pvy_field_of_view(const pvy_camera *camera) {
    const pvy_lens *lens = &camera->lens;
    return lens->projection == PVY_PERSPECTIVE ? atan(lens->top) - atan(lens->bottom) : 0;
}

pvy_vec2 pvy_lens_shift(const pvy_camera *camera) {
    const pvy_lens *lens = &camera->lens;
    return pvy_xy((lens->right + lens->left) / (lens->right - lens->left) / 2,
                  (lens->top + lens->bottom) / pvy_lens_height(lens) / 2);
}

pvy_status pvy_set_lens_shift(pvy_camera *camera, pvy_vec2 shift) {
    if (!camera) {
        return PVY_INVALID;
    }
    double width = camera->lens.right - camera->lens.left;
    double height = pvy_lens_height(&camera->lens);
    pvy_camera changed = *camera;
    changed.lens.left = (shift.x - 0.5) * width;
    changed.lens.right = (shift.x + 0.5) * width;
    changed.lens.bottom = (shift.y - 0.5) * height;
    changed.lens.top = (shift.y + 0.5) * height;
    return pvy_commit(camera, &changed);
}
