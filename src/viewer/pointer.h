// What clicks do besides dragging the camera: the gizmo, selecting, measuring, the double click.
#ifndef VIEWER_POINTER_H
#define VIEWER_POINTER_H

#include "viewer/events.h"
#include "viewer/state.h"

// Sees every input before the controller does. True if the controller is not to get it.
bool take_press(viewer *state, const window_event *event);

// After the controller has had an event: acts on the click that it completed. True if it did.
bool take_click(viewer *state, uint32_t modifiers);

#endif
