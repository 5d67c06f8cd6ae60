// Everything that the window shows besides the model.
#ifndef VIEWER_OVERLAY_OVERLAY_H
#define VIEWER_OVERLAY_OVERLAY_H

#include "viewer/overlay/geometry.h"
#include "viewer/state.h"

// Replaces what `geometry` holds. `camera` is the frame's.
void build_overlay(overlay_geometry *geometry, const viewer *state, const pvy_camera *camera);

#endif
