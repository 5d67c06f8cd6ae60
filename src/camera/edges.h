// Arithmetic on a lens's edges and planes, and on the eye's position.
#ifndef PIVOTRY_EDGES_H
#define PIVOTRY_EDGES_H

#include "pivotry/fit.h"

static inline void pvy_scale_edges(pvy_lens *lens, double factor) {
    lens->left *= factor;
    lens->right *= factor;
    lens->bottom *= factor;
    lens->top *= factor;
}

static inline double pvy_lens_height(const pvy_lens *lens) {
    return lens->top - lens->bottom;
}

// The view's height at a depth, in model units.
static inline double pvy_view_height(const pvy_camera *camera, double depth) {
    return pvy_lens_height(&camera->lens) *
           (camera->lens.projection == PVY_PERSPECTIVE ? depth : 1);
}

// Brings the near and far planes into range after a switch: values that suit one projection may be
// invalid in the other.
static inline void pvy_sanitize_planes(pvy_lens *lens, double distance) {
    if (lens->projection == PVY_PERSPECTIVE && lens->near_plane <= 0) {
        lens->far_plane = fmax(lens->far_plane, distance);
        lens->near_plane = 1e-4 * distance;
    } else if (lens->projection == PVY_ORTHOGRAPHIC && isinf(lens->far_plane)) {
        lens->far_plane = 1e4 * fmax(lens->near_plane, distance);
    }
}

// The middle of the part of the viewport that the insets do not cover.
static inline pvy_vec2 pvy_usable_center(const pvy_camera *camera, pvy_insets insets) {
    return pvy_xy((camera->width + insets.left - insets.right) / 2,
                  (camera->height + insets.top - insets.bottom) / 2);
}

// Moves the eye along the view axis, and leaves the target. In orthographic no pixel moves.
static inline void pvy_slide_eye(pvy_camera *camera, double distance) {
    camera->eye = pvy_add_scaled(camera->eye, pvy_forward(camera), camera->distance - distance);
    camera->distance = distance;
}

#endif
