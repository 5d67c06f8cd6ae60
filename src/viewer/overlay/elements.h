// The elements of the overlay, in the order they are laid down.
#ifndef VIEWER_OVERLAY_ELEMENTS_H
#define VIEWER_OVERLAY_ELEMENTS_H

#include "viewer/numbers.h"
#include "viewer/overlay/geometry.h"
#include "viewer/overlay/style.h"
#include "viewer/state.h"

// guides.c: in the model's space. There must be a model.
void overlay_grid(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);
void overlay_bounds(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);
double grid_spacing(const pvy_camera *camera);

// marks.c: on top of the model.
void overlay_pivot(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);
void overlay_dot(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera,
                 pvy_vec3 point, rgba8 color);
void overlay_gizmo(overlay_geometry *geometry, const viewer *state);

// Text on a rounded ground, centred on a place and no wider than `room`. Returns its height.
double overlay_label(overlay_geometry *geometry, const viewer *state, pvy_vec2 center,
                     const char *text, rgba8 color, double room);

// inspection.c. There must be a model, and for the first two a section. The bar returns its place.
void overlay_section_frame(overlay_geometry *geometry, const viewer *state,
                           const pvy_camera *camera);
area overlay_section_bar(overlay_geometry *geometry, const viewer *state);
void overlay_faults(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);
phrase say_faults(const viewer *state);

// readings.c
void overlay_measurement(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);
void overlay_readings(overlay_geometry *geometry, const viewer *state);

// caption.c
void overlay_caption(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);

// help_panel.c. Returns the size of its text, which is the largest at which all of it fits.
double overlay_help(overlay_geometry *geometry, const viewer *state);

// part_panel.c
void overlay_part_tree(overlay_geometry *geometry, const viewer *state);

// panels.c
void overlay_panels(overlay_geometry *geometry, const viewer *state);

#endif
