// Keeping a camera inside the controller's limits.
#ifndef PIVOTRY_LIMITS_H
#define PIVOTRY_LIMITS_H

#include "pivotry/controller_state.h"

// As (least, greatest).
pvy_vec2 pvy_distance_range(const pvy_controller_state *state);

bool pvy_limits_angles(const pvy_limits *limits);
bool pvy_limits_target(const pvy_limits *limits);

// The style that the limits allow.
pvy_orbit_style pvy_style_in_use(const pvy_controller_state *state);

// As much of a turn, (yaw, pitch), as the limits let this camera make.
pvy_vec2 pvy_allowed_turn(const pvy_controller_state *state, const pvy_camera *camera,
                          pvy_vec2 turn);

// The turn from one level camera to another: the short way round, unless the limits bar it.
pvy_vec2 pvy_turn_between(const pvy_limits *limits, const pvy_camera *from, const pvy_camera *to);

// Each moves the camera as little as it can.
void pvy_confine_target(const pvy_limits *limits, pvy_camera *camera);
void pvy_confine(const pvy_controller_state *state, pvy_camera *camera);

#endif
