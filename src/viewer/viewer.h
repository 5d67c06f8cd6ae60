// The viewer's state, and what events do to it. It needs no window.
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "app/options.h"
#include "model/scene.h"
#include "viewer/events.h"

typedef struct viewer {
    const options *chosen;
    scene model;
    pvy_camera camera;
    mouse_button dragging;
    pvy_vec2 pointer;
    bool needs_drawing, quitting;
} viewer;

void viewer_handle(viewer *state, const window_event *event);

#endif
