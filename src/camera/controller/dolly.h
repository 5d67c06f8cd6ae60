// Changing a camera's projection while the picture keeps its scale and place at one depth.
#ifndef PIVOTRY_DOLLY_H
#define PIVOTRY_DOLLY_H

#include "pivotry/controller_state.h"

// To the other projection, within the limits.
void pvy_switch_projection(pvy_controller_state *state, pvy_camera *camera, double depth);

// How much of its perspective the shown camera has, from 0 to 1.
double pvy_dolly_strength(const pvy_controller_state *state);

// Gives a copy of the state's camera that much perspective. False when no dolly zoom is going on.
bool pvy_show_dolly(const pvy_controller_state *state, pvy_camera *camera);

// Makes a dolly zoom that is going on end within `duration`.
void pvy_shorten_dolly(pvy_controller_state *state, double duration);

#endif
