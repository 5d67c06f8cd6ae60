// The parts of the overlay, in the order they are laid down.
#ifndef VIEWER_OVERLAY_PARTS_H
#define VIEWER_OVERLAY_PARTS_H

#include "viewer/overlay/sketch.h"
#include "viewer/overlay/style.h"
#include "viewer/state.h"

// guides.c: in the model's space. There must be a model.
void sketch_grid(sketch *sheet, const viewer *state, const pvy_camera *camera);
void sketch_bounds(sketch *sheet, const viewer *state, const pvy_camera *camera);
double grid_spacing(const pvy_camera *camera);

// marks.c: on top of the model.
void sketch_pivot(sketch *sheet, const viewer *state, const pvy_camera *camera);
void sketch_measurement(sketch *sheet, const viewer *state, const pvy_camera *camera);
void sketch_gizmo(sketch *sheet, const viewer *state);

// Text on a rounded ground, centred on a place and no wider than `room`. Returns its height.
double sketch_label(sketch *sheet, const viewer *state, pvy_vec2 center, const char *text,
                    rgba8 color, double room);

// panels.c
void sketch_panels(sketch *sheet, const viewer *state);

#endif
