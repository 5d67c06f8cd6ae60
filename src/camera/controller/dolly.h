// Changing a camera's projection while the picture keeps its scale and position at one depth.
#ifndef PIVOTRY_DOLLY_H
#define PIVOTRY_DOLLY_H

#include "pivotry/controller_state.h"

// Switches the camera to the other projection, within the limits.
void pvy_switch_projection(pvy_controller_state *state, pvy_camera *camera, double depth);

// The strength of the shown camera's perspective, from 0 for orthographic to 1 for full.
double pvy_dolly_strength(const pvy_controller_state *state);

// Applies pvy_dolly_strength to a copy of the state's camera. False if no dolly zoom is in
// progress.
bool pvy_show_dolly(const pvy_controller_state *state, pvy_camera *camera);

// Makes a dolly zoom in progress end within `duration`.
void pvy_shorten_dolly(pvy_controller_state *state, double duration);

#endif
