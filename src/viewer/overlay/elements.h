// The elements of the overlay, in the order they are laid down.
#ifndef VIEWER_OVERLAY_ELEMENTS_H
#define VIEWER_OVERLAY_ELEMENTS_H

#include "viewer/overlay/geometry.h"
#include "viewer/overlay/style.h"
#include "viewer/state.h"

// What the panels leave.
static inline area free_area(const viewer *state) {
    pvy_insets panels = viewer_panels(state);
    const pvy_camera *camera = viewer_camera(state);
    return (area){panels.left, 0, camera->width - panels.left - panels.right, camera->height};
}

// guides.c: in the model's space. There must be a model.
void overlay_grid(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);
void overlay_bounds(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);
double grid_spacing(const pvy_camera *camera);

// marks.c: on top of the model.
void overlay_pivot(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);
void overlay_measurement(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);
void overlay_gizmo(overlay_geometry *geometry, const viewer *state);

// Text on a rounded ground, centred on a place and no wider than `room`. Returns its height.
double overlay_label(overlay_geometry *geometry, const viewer *state, pvy_vec2 center,
                     const char *text, rgba8 color, double room);

// caption.c
void overlay_caption(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);

// help_panel.c. Returns the size of its text, which is the largest at which all of it fits.
double overlay_help(overlay_geometry *geometry, const viewer *state);

// part_panel.c
void overlay_part_tree(overlay_geometry *geometry, const viewer *state);

// panels.c
void overlay_panels(overlay_geometry *geometry, const viewer *state);

#endif
