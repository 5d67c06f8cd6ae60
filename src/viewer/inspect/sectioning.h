// Starting and moving a section. While it moves the window draws a preview, and the model is cut in
// earnest once it rests.
#ifndef VIEWER_INSPECT_SECTIONING_H
#define VIEWER_INSPECT_SECTIONING_H

#include "viewer/state.h"

static inline bool is_sectioned(const viewer *state) {
    return state->shown && has_section(viewer_scene(state)->section);
}

// What the plane moves through: the uncut model, without outliers if fits ignore them.
pvy_box sectioning_range(const viewer *state);

// Starts one through the middle, on the axis nearest the view and facing the camera, or ends it.
void sectioning_toggle(viewer *state);

// With no section, each of these starts one instead. The axis is 0, 1 or 2, and the way 1 or -1.
void sectioning_choose_axis(viewer *state, int axis);
void sectioning_next_axis(viewer *state);
void sectioning_flip(viewer *state);
void sectioning_step(viewer *state, int way);

// There must be a section. It keeps to the range.
void sectioning_move(viewer *state, double at);

// Before a frame: makes the preview if the plane has moved.
void sectioning_preview(viewer *state);

// Cuts the model if the plane has moved, so that picks and fits see it.
void sectioning_settle(viewer *state);

#endif
