// The viewer from start to end, as the window drives it. It needs no window itself.
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "viewer/events.h"
#include "viewer/state.h"

// Begins to load the first file.
void viewer_start(viewer *state, const options *chosen, wake_function *wake);
void viewer_free(viewer *state);

void viewer_handle(viewer *state, const window_event *event);

// Seconds until the viewer wants an EVENT_WAKE, which may be infinite.
double viewer_patience(const viewer *state, double now);

// Moves on to the time of a frame that is about to be drawn, and returns its camera.
pvy_camera viewer_next_frame(viewer *state, double time);

#endif
