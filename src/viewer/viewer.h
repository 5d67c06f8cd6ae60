// The viewer's state, and what events do to it. It needs no window.
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "app/options.h"
#include "pivotry/controller.h"
#include "viewer/events.h"
#include "viewer/pick.h"

// It points into itself, so it stays where it was started.
typedef struct viewer {
    picker finder;
    pvy_controller controller;
    bool needs_drawing, quitting;
} viewer;

// The scene must outlast the viewer, which must be freed either way.
bool viewer_start(viewer *state, const options *chosen, const scene *model,
                  const pvy_camera *camera, failure *why);
void viewer_free(viewer *state);

void viewer_handle(viewer *state, const window_event *event);

// Moves on to the time of a frame that is about to be drawn, and returns its camera.
const pvy_camera *viewer_next_frame(viewer *state, double time);

#endif
